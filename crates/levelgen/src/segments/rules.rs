use tightrope_determinism::Seed;

use super::Node;
use crate::heuristics::Heuristics;

/// Which way a level runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Slices are columns, bottom tile first.
    Horizontal,
    /// Slices are rows, the lowest first.
    Vertical,
}

/// One of the two measures that the archive is laid out by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// Its name in files and plots.
    pub name: &'static str,
    /// It runs from 0 to this.
    pub max: f64,
}

/// What a game's levels are made of, and how to grow them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The rules' name in files.
    pub name: &'static str,
    /// Which way levels run.
    pub orientation: Orientation,
    /// The fewest and most tiles in a slice, within 3 to 32.
    pub breadths: (usize, usize),
    /// Every tile that a level may hold, as ASCII.
    pub tiles: &'static str,
    /// Halves of structures. The first tile must be followed, in the next slice, by the second.
    ///
    /// Text may spell both halves with the first tile.
    pub joints: &'static [(u8, u8)],
    /// The n of the n-grams, from 2 to 4.
    pub order: usize,
    /// Slices in a segment, more than twice `order`.
    pub length: usize,
    /// The archive's measures.
    pub axes: [Axis; 2],
    /// Cells along each axis. A value at the very top gets one more.
    pub resolution: u32,
    /// The most fillers in one link.
    pub max_fillers: usize,
}

/// How a game judges levels.
pub trait Rules: Sync {
    /// Whatever the rules want to work out once about a slice.
    type Slice: Copy + Send + Sync;

    /// What levels are made of.
    const STYLE: Style;

    /// The same, for rules that learn some of it only when they are made.
    fn style(&self) -> Style {
        Self::STYLE
    }

    /// Digests a slice's tiles.
    fn read(&self, tiles: &[u8]) -> Self::Slice;

    /// A segment's value on each of the style's axes.
    fn measure(&self, slices: &[Self::Slice]) -> [f64; 2];

    /// How far a player can get, from 0 to 1. Only 1 means that the level can be finished.
    fn progress(&self, slices: &[Self::Slice]) -> f64;

    /// The slices that links may be made of, best first, given the corpus's whole slices with the
    /// commonest first.
    fn fillers(&self, common: &[&[u8]]) -> Vec<Vec<u8>>;

    /// Records what only the game can tell about a usable segment, such as how bots fare in it.
    fn appraise(&self, _node: &mut Node, _seed: Seed) {}

    /// An appraised segment's heuristics of difficulty, if the game has a solver to find them.
    fn heuristics(&self, _node: &Node) -> Option<Heuristics> {
        None
    }
}
