use tightrope_determinism::Stream;

use super::{SliceId, Style};

const ELITES_PER_CELL: usize = 4;

/// A place in the archive: an index along each axis.
pub type Cell = [u32; 2];

/// A segment and what is known of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Elite {
    /// The segment.
    pub slices: Vec<SliceId>,
    /// Its value on each axis.
    pub(super) measures: [f64; 2],
    /// Unknown n-grams, plus the share of it that cannot be reached. Lower is better.
    pub(super) flaws: f64,
}

impl Elite {
    /// Whether it is both in style and can be finished.
    fn is_usable(&self) -> bool {
        self.flaws == 0.0
    }
}

/// The best few segments found for each cell of a grid over two measures.
#[derive(Clone, Debug, PartialEq)]
pub struct Archive {
    style: Style,
    /// The elites of each cell, oldest first.
    cells: Vec<Vec<Elite>>,
    occupied: Vec<usize>,
}

impl Archive {
    pub(super) fn new(style: Style) -> Self {
        Self {
            style,
            cells: vec![Vec::new(); (style.resolution as usize + 1).pow(2)],
            occupied: Vec::new(),
        }
    }

    /// How many cells hold any segment.
    pub fn occupied_cells(&self) -> usize {
        self.occupied.len()
    }

    /// Each cell that holds usable segments, with those segments, in order.
    pub fn usable(&self) -> impl Iterator<Item = (Cell, Vec<&Elite>)> {
        let side = self.style.resolution + 1;
        (0..).zip(&self.cells).filter_map(move |(index, elites)| {
            let usable: Vec<&Elite> = elites.iter().filter(|elite| elite.is_usable()).collect();
            (!usable.is_empty()).then_some(([index / side, index % side], usable))
        })
    }

    /// A full cell drops its worst. A tie goes to the newcomer, which keeps the search moving.
    pub(super) fn offer(&mut self, elite: Elite) {
        let resolution = f64::from(self.style.resolution);
        let [first, second] = [0, 1].map(|axis| {
            (resolution * (elite.measures[axis] / self.style.axes[axis].max).min(1.0)) as usize
        });
        let index = first * (self.style.resolution as usize + 1) + second;
        let elites = &mut self.cells[index];
        if elites.is_empty() {
            self.occupied.push(index);
        }
        if elites.iter().any(|other| other.slices == elite.slices) {
            return;
        }
        elites.push(elite);
        if elites.len() > ELITES_PER_CELL {
            let worst =
                (0..elites.len()).min_by(|a, b| elites[*b].flaws.total_cmp(&elites[*a].flaws));
            elites.remove(worst.unwrap_or_default());
        }
    }

    /// An even pick of a cell, then of an elite in it.
    pub(super) fn pick(&self, stream: &mut Stream) -> Option<&Elite> {
        let elites = &self.cells[stream.pick(&self.occupied)?];
        elites.get(stream.index(elites.len()))
    }
}
