use std::collections::BTreeMap;

/// What a state stands for, as an index into the lists given to [`Map::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A segment.
    Segment(u32),
    /// The slices of a join.
    Link(u32),
}

/// A state of a [`Map`]. Giving it to another map, or to that map's assembler, may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(pub(super) u32);

/// Why there is no map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A join or the start names a segment that is not there.
    #[error("there is no segment {0}")]
    MissingSegment(u32),
    /// No level could go on for ever.
    #[error("every walk through the segments comes to a dead end; link more of them")]
    AllDeadEnds,
}

/// The states, and the moves between them. Dead ends are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pieces: Vec<Piece>,
    /// Each state's place along the two axes, from 0 to 1.
    traits: Vec<[f64; 2]>,
    /// The designer's reward for each state.
    rewards: Vec<f64>,
    /// State `s` leads to `targets[offsets[s]..offsets[s + 1]]`.
    offsets: Vec<u32>,
    targets: Vec<u32>,
    /// The cell of each segment's state, and the states in each cell.
    cells: Vec<[u32; 2]>,
    by_cell: BTreeMap<[u32; 2], Vec<u32>>,
    pub(super) first: u32,
}

impl Map {
    /// `cells` has each segment's place in its archive. A join is (from, to, whether it adds
    /// slices). A new player begins on segment `first`, or on the easiest if that is a dead end.
    pub fn new(
        cells: &[[u32; 2]],
        joins: &[(u32, u32, bool)],
        first: u32,
    ) -> Result<Self, MapError> {
        let mut named = joins.iter().flat_map(|join| [join.0, join.1]).chain([first]);
        if let Some(missing) = named.find(|segment| *segment as usize >= cells.len()) {
            return Err(MapError::MissingSegment(missing));
        }
        let segments = without_dead_ends(cells.len(), joins);
        let state_of = |segment: u32| segments.binary_search(&segment).ok();
        let largest =
            [0, 1].map(|axis| f64::from(cells.iter().fold(1, |most, cell| cell[axis].max(most))));
        let scaled = |segment: &u32| {
            [0, 1].map(|axis| f64::from(cells[*segment as usize][axis]) / largest[axis])
        };

        let mut pieces: Vec<Piece> = segments.iter().copied().map(Piece::Segment).collect();
        let mut traits: Vec<[f64; 2]> = segments.iter().map(scaled).collect();
        let mut exits: Vec<Vec<u32>> = vec![Vec::new(); segments.len()];
        for (index, &(from, to, adds_slices)) in (0..).zip(joins) {
            let Some((from, to)) = state_of(from).zip(state_of(to)) else { continue };
            exits[from].push(if adds_slices { pieces.len() } else { to } as u32);
            if adds_slices {
                pieces.push(Piece::Link(index));
                traits.push([0, 1].map(|axis| (traits[from][axis] + traits[to][axis]) / 2.0));
                exits.push(vec![to as u32]);
            }
        }
        let ends = exits.iter().scan(0, |end, exits| {
            *end += exits.len() as u32;
            Some(*end)
        });

        let mut by_cell: BTreeMap<[u32; 2], Vec<u32>> = BTreeMap::new();
        (0..)
            .zip(&segments)
            .for_each(|(state, it)| by_cell.entry(cells[*it as usize]).or_default().push(state));
        let sum = |state: &usize| traits[*state][0] + traits[*state][1];
        let easiest = || (0..segments.len()).min_by(|a, b| sum(a).total_cmp(&sum(b)));
        Ok(Self {
            first: state_of(first).or_else(easiest).ok_or(MapError::AllDeadEnds)? as u32,
            offsets: [0].into_iter().chain(ends).collect(),
            targets: exits.concat(),
            cells: segments.iter().map(|it| cells[*it as usize]).collect(),
            by_cell,
            pieces,
            rewards: traits.iter().map(|[a, b]| (a + b) / 2.0).collect(),
            traits,
        })
    }

    /// Gives each segment, by its index, another designer's reward. A link gets the mean of its
    /// ends. Rewards are kept within 0 to 1, and NaN counts as 0.
    #[must_use]
    pub fn with_rewards(mut self, reward: impl Fn(u32) -> f64) -> Self {
        for (slot, piece) in self.rewards.iter_mut().zip(&self.pieces) {
            if let Piece::Segment(segment) = piece {
                *slot = Some(reward(*segment)).filter(|it| *it > 0.0).map_or(0.0, |it| it.min(1.0));
            }
        }
        for from in 0..self.segment_count() {
            for link in self.exits(from).to_vec().into_iter().map(|exit| exit as usize) {
                if link >= self.segment_count() {
                    let to = self.exits(link)[0] as usize;
                    self.rewards[link] = (self.rewards[from] + self.rewards[to]) / 2.0;
                }
            }
        }
        self
    }

    /// How many states and moves there are, without `start` and death.
    pub fn size(&self) -> (usize, usize) {
        (self.pieces.len(), self.targets.len())
    }

    /// What `state` stands for.
    pub fn piece(&self, state: State) -> Piece {
        self.pieces[state.0 as usize]
    }

    /// Its place along the two axes, from 0 to 1. A link lies midway between its ends.
    pub fn traits(&self, state: State) -> [f64; 2] {
        self.traits[state.0 as usize]
    }

    /// The designer's reward: the mean of its traits, unless [`Self::with_rewards`] set another.
    pub fn difficulty(&self, state: State) -> f64 {
        self.rewards[state.0 as usize]
    }

    pub(super) fn exits(&self, state: usize) -> &[u32] {
        &self.targets[self.offsets[state] as usize..self.offsets[state + 1] as usize]
    }

    /// The segments' states among `from` that are `wanted`, or else those the fewest moves on.
    pub(super) fn nearest(&self, from: &[u32], wanted: impl Fn(State, u32) -> bool) -> Vec<u32> {
        let is_wanted = |state: &u32| match self.pieces[*state as usize] {
            Piece::Segment(segment) => wanted(State(*state), segment),
            Piece::Link(_) => false,
        };
        let (mut ring, mut reached) = (from.to_vec(), vec![false; self.pieces.len()]);
        while !ring.is_empty() && !ring.iter().any(is_wanted) {
            let onward = ring.iter().flat_map(|state| self.exits(*state as usize)).copied();
            ring =
                onward.filter(|it| !std::mem::replace(&mut reached[*it as usize], true)).collect();
        }
        ring.retain(is_wanted);
        ring
    }

    /// The segments' states that can follow a segment's, with or without a link between.
    pub(super) fn successors(&self, state: usize) -> impl Iterator<Item = usize> {
        self.exits(state).iter().map(|exit| match *exit as usize {
            link if link >= self.segment_count() => self.exits(link)[0] as usize,
            segment => segment,
        })
    }

    /// Segments' states come first. Every later state is a link, with one exit.
    pub(super) fn segment_count(&self) -> usize {
        self.cells.len()
    }

    /// Itself included; none for a link.
    pub(super) fn cell_mates(&self, state: usize) -> &[u32] {
        self.cells.get(state).map_or(&[], |cell| &self.by_cell[cell])
    }
}

/// The segments, in order, that are left once those with no exit have been removed over and over.
fn without_dead_ends(count: usize, joins: &[(u32, u32, bool)]) -> Vec<u32> {
    let (mut exits, mut entrances) = (vec![0_usize; count], vec![Vec::new(); count]);
    for &(from, to, _) in joins {
        exits[from as usize] += 1;
        entrances[to as usize].push(from as usize);
    }
    let mut dead: Vec<usize> = (0..count).filter(|segment| exits[*segment] == 0).collect();
    while let Some(segment) = dead.pop() {
        for &from in &entrances[segment] {
            exits[from] -= 1;
            dead.extend((exits[from] == 0).then_some(from));
        }
    }
    (0..count as u32).filter(|segment| exits[*segment as usize] > 0).collect()
}
