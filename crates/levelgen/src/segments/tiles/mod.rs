//! Rules for any platformer whose tiles and jumps can be written down.

mod jumper;
mod set;

use std::collections::BTreeSet;

use self::jumper::{Place, Terrain};
pub use self::set::{TileSet, TileSetError};
use super::{Axis, Orientation, Rules, Style};

const MOST_KINDS_OF_FILLER: usize = 6;

/// [`Rules`] from a [`TileSet`].
///
/// Each segment has a *perch*, which is a place to stand near its middle. A segment must be crossed by
/// way of its perch, and a link from perch to perch, so every walk through the graph can be finished.
///
/// ```
/// use tightrope_levelgen::segments::{Rules, TileRules, TileSet};
///
/// let rules = TileRules::new(TileSet::new("-", "#", 2, 3))?;
/// let level = |floor: &str| Vec::from_iter(floor.bytes().map(|tile| rules.read(&[tile, b'-', b'-'])));
/// assert_eq!(rules.progress(&level("##---##")), 1.0);
/// assert!(rules.progress(&level("##----##")) < 1.0);
/// # Ok::<(), tightrope_levelgen::segments::TileSetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileRules {
    set: TileSet,
    style: Style,
}

/// One slice as [`TileRules`] see it: a bit for each tile of a kind.
#[derive(Clone, Copy, Debug)]
pub struct TileSlice {
    breadth: u32,
    solid: u32,
    platforms: u32,
    deadly: u32,
    enemies: u32,
}

impl TileRules {
    /// A [`Style`]'s texts last for ever, so the few bytes of this one's are never freed.
    pub fn new(set: TileSet) -> Result<Self, TileSetError> {
        let pairs = set.pairs.iter().map(|pair| (pair.as_bytes()[0], pair.as_bytes()[1]));
        let mut style = Style {
            tiles: set.check()?.leak(),
            name: set.name.clone().leak(),
            joints: Vec::from_iter(pairs).leak(),
            order: set.ngram as usize,
            length: set.segment_length as usize,
            ..Self::STYLE
        };
        if set.vertical {
            style.orientation = Orientation::Vertical;
            style.axes[1] = Axis { name: "bareness", max: 1.0 };
        }
        Ok(Self { set, style })
    }

    fn terrain<'a>(&'a self, slices: &'a [TileSlice]) -> Terrain<'a> {
        Terrain { set: &self.set, slices }
    }

    /// That of the segment which begins at slice `first`.
    fn perch(&self, slices: &[TileSlice], first: usize) -> Option<Place> {
        let segment = &slices[first..slices.len().min(first + self.style.length)];
        let footings =
            (0..segment.len()).filter_map(|at| Some((at, self.terrain(segment).footing(at)?)));
        let (_, (x, y)) = footings.min_by_key(|(at, _)| at.abs_diff(segment.len() / 2))?;
        Some(if self.set.vertical { (x, y + first as i32) } else { (x + first as i32, y) })
    }

    /// The error is the furthest slice that was reached.
    fn cross(&self, slices: &[TileSlice]) -> Result<(), usize> {
        let (terrain, perch) = (self.terrain(slices), self.perch(slices, 0).ok_or(0_usize)?);
        if slices.len() >= 2 * self.style.length {
            let next = self.perch(slices, slices.len() - self.style.length);
            return terrain.reaches(perch, |place| Some(place) == next);
        }
        let mut footings = (0..slices.len()).filter_map(|at| terrain.footing(at));
        let first = footings.next().unwrap_or(perch);
        let last = terrain.slice_and_tile(footings.next_back().unwrap_or(first)).0;
        terrain.reaches(first, |place| place == perch)?;
        terrain.reaches(perch, |place| terrain.slice_and_tile(place).0 == last)
    }
}

impl Rules for TileRules {
    type Slice = TileSlice;

    const STYLE: Style = Style {
        name: "",
        orientation: Orientation::Horizontal,
        breadths: (3, 32),
        tiles: "",
        joints: &[],
        order: 3,
        length: 20,
        axes: [Axis { name: "threats", max: 1.0 }, Axis { name: "ruggedness", max: 1.5 }],
        resolution: 16,
        max_fillers: 3,
    };

    fn style(&self) -> Style {
        self.style
    }

    fn read(&self, tiles: &[u8]) -> TileSlice {
        let TileSet { solid, platforms, deadly, enemies, .. } = &self.set;
        let [solid, platforms, deadly, enemies] = [solid, platforms, deadly, enemies].map(|kind| {
            let has = |tile: &u8| u32::from(kind.as_bytes().contains(tile));
            tiles.iter().rev().fold(0, |mask, tile| mask << 1 | has(tile))
        });
        TileSlice { breadth: tiles.len() as u32, solid, platforms, deadly, enemies }
    }

    /// Threats are the share of slices with an enemy, something deadly or a pit. Ruggedness is the mean
    /// step in the floor's height, and bareness the share of rows with nowhere to stand.
    fn measure(&self, slices: &[TileSlice]) -> [f64; 2] {
        let floors = Vec::from_iter((0..slices.len()).map(|at| self.terrain(slices).footing(at)));
        let is_threat = |(slice, floor): &(&TileSlice, &Option<Place>)| {
            slice.deadly | slice.enemies != 0 || floor.is_none() && !self.set.vertical
        };
        let heights = Vec::from_iter(floors.iter().flatten().map(|(_, y)| y));
        let second = match self.set.vertical {
            true => slices.len() - heights.len(),
            false => heights.windows(2).map(|it| it[0].abs_diff(*it[1]) as usize).sum(),
        };
        [slices.iter().zip(&floors).filter(is_threat).count(), second]
            .map(|count| count as f64 / slices.len() as f64)
    }

    fn progress(&self, slices: &[TileSlice]) -> f64 {
        self.cross(slices).map_or_else(|furthest| furthest as f64 / slices.len() as f64, |()| 1.0)
    }

    /// The commonest harmless slices, one of each shape.
    fn fillers(&self, common: &[&[u8]]) -> Vec<Vec<u8>> {
        let mut shapes = BTreeSet::new();
        let is_new = |tiles: &&&[u8]| {
            let slice = self.read(tiles);
            slice.deadly | slice.enemies == 0 && shapes.insert((slice.solid, slice.platforms))
        };
        common.iter().filter(is_new).take(MOST_KINDS_OF_FILLER).map(|it| it.to_vec()).collect()
    }
}
