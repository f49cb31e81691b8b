//! Reads the data that is shipped inside the games.

mod columns;

use serde::de::DeserializeOwned;
use tightrope_levelgen::segments::{Crossing, Edge, Graph, Node};

use self::columns::{Columns, Outline, WHOLE};

/// Settings are read from a `Value` too, so this needs no second copy of each type's reader.
pub fn settings<T: DeserializeOwned>(json: &str) -> Option<T> {
    T::deserialize(&serde_json::from_str::<serde_json::Value>(json).ok()?).ok()
}

/// What `build.rs` made of a `graph.json`.
pub fn graph(packed: &[u8]) -> Graph {
    let columns: Columns = postcard::from_bytes(packed).expect("`build.rs` packed it");
    let share = |parts: u16| f64::from(parts) / WHOLE;
    let mut graph = Graph::default();
    (graph.format, graph.game, graph.vertical) = (columns.format, columns.game, columns.vertical);
    (graph.axes, graph.start) = (columns.axes, columns.start);

    let crossings = columns.moves.into_iter().zip(columns.failures);
    let mut crossings = crossings.map(|(moves, failure)| Crossing(moves, share(failure)));
    for ((outline, tiles), ways) in columns.nodes.into_iter().zip(columns.tiles).zip(columns.ways) {
        let Outline { cell, height, failure, reward } = outline;
        let row = |y: usize| tiles[y..].iter().step_by(height).copied().map(char::from).collect();
        let mut node = Node::default();
        (node.cell, node.rows) = (cell, (0..height).map(row).collect());
        (node.failure, node.reward) = (failure.map(share), reward.map(share));
        node.ways.extend(ways.into_iter().zip(&mut crossings));
        graph.nodes.push(node);
    }
    let [mut from, mut to] = [0, 0];
    for (step, link) in columns.edges.into_iter().zip(columns.links) {
        [from, to] = [from + step[0], to + step[1]];
        graph.edges.push(Edge(from as u32, to as u32, link));
    }
    graph
}

#[cfg(test)]
mod tests {
    use crate::{platformer, roguelike};

    #[test]
    fn the_shipped_graphs_are_exactly_what_was_forged() {
        let forged = |json| serde_json::from_str::<super::Graph>(json).unwrap();
        assert!(*platformer::graph() == forged(include_str!("../platformer/graph.json")));
        assert!(*roguelike::graph() == forged(include_str!("../roguelike/graph.json")));
    }
}
