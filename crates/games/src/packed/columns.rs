//! A graph with each kind of value gathered together, which gzip packs into a third of the room
//! that its JSON takes. `build.rs` writes it, so it is no stored format.

use serde::{Deserialize, Serialize};

/// `forge` rounds every share to thousandths.
pub const WHOLE: f64 = 1000.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Columns {
    pub format: u32,
    pub game: String,
    pub vertical: bool,
    pub axes: [String; 2],
    pub start: u32,
    pub nodes: Vec<Outline>,
    /// Each node's, a column at a time, since neighbouring columns are more alike than rows.
    pub tiles: Vec<Vec<u8>>,
    /// The names of each node's ways.
    pub ways: Vec<Vec<String>>,
    /// For every way in turn.
    pub moves: Vec<String>,
    pub failures: Vec<u16>,
    /// How far each edge's ends are from those of the one before.
    pub edges: Vec<[i32; 2]>,
    pub links: Vec<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
pub struct Outline {
    pub cell: [u32; 2],
    pub height: usize,
    pub failure: Option<u16>,
    pub reward: Option<u16>,
}
