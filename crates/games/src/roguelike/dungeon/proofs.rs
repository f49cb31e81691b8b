//! The shipped rooms in full, with the moves that prove their ways. Play never reads them.

use std::sync::LazyLock;

use tightrope_levelgen::segments::{Graph, Node};

use super::route::Leg;
use crate::roguelike::Action;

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

pub fn moves(leg: &Leg) -> Vec<Action> {
    match leg {
        Leg::Step(direction, _) => vec![Action::Move(*direction)],
        Leg::Cross(entry, way) => {
            let node = nodes().nth(entry.node as usize);
            let crossing = node.and_then(|node| node.ways.get(&way.to_string()));
            crossing
                .into_iter()
                .flat_map(|it| it.0.chars())
                .filter_map(Action::from_letter)
                .collect()
        }
    }
}
