//! The shipped rooms in full, with the moves that prove their ways. Play never reads them.

use std::sync::LazyLock;

use tightrope_levelgen::segments::{Graph, Node};

use super::Site;
use crate::roguelike::{Action, Way};

static GRAPH: LazyLock<Graph> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../graph.json")).expect("`forge` wrote it")
});
/// The lessons and then the lairs, which are drawn by hand and belong to no director's graph.
pub static SET_PIECES: LazyLock<Vec<Node>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../set-pieces.json")).expect("a test wrote it")
});

/// The rooms that floors are built from.
pub fn graph() -> &'static Graph {
    &GRAPH
}

/// Every room, in the order of their numbers in logs.
pub fn nodes() -> impl Iterator<Item = &'static Node> {
    GRAPH.nodes.iter().chain(&*SET_PIECES)
}

/// The stored moves of a way across one of our rooms.
pub fn moves(site: &Site, way: Way) -> Option<Vec<Action>> {
    let crossing = nodes().nth(site.node as usize)?.ways.get(&way.to_string())?;
    Some(crossing.0.chars().filter_map(Action::from_letter).collect())
}
