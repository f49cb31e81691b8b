//! Reads a graph that `build.rs` has packed, which keeps the game's download small.
//!
//! First comes a line of JSON with no tiles or edges, and a line with each kind of column, which a
//! byte stands for from there on. Then come each node's columns. Each edge follows as the change in
//! its two ends, the length of its link, and the link's columns.

use tightrope_levelgen::segments::{Edge, Graph};

use super::tuning::{ROWS, SEGMENT_COLUMNS};

pub fn unpack(bytes: &[u8]) -> Option<Graph> {
    let mut parts = bytes.splitn(3, |byte| *byte == b'\n');
    let mut graph: Graph = serde_json::from_str(str::from_utf8(parts.next()?).ok()?).ok()?;
    let (columns, mut bytes) = (str::from_utf8(parts.next()?).ok()?, parts.next()?);
    let column = |number: &u8| &columns[ROWS * usize::from(*number)..][..ROWS];
    for node in &mut graph.nodes {
        let own = bytes.split_off(..SEGMENT_COLUMNS)?;
        let row = |at: usize| own.iter().map(|number| &column(number)[at..=at]).collect();
        node.rows = (0..ROWS).map(row).collect();
    }
    let (mut from, mut to) = (0_u16, 0_u16);
    while let Some(&[from_low, from_high, to_low, to_high, length]) = bytes.split_off(..5) {
        from = from.wrapping_add(u16::from_le_bytes([from_low, from_high]));
        to = to.wrapping_add(u16::from_le_bytes([to_low, to_high]));
        let link = bytes.split_off(..usize::from(length))?.iter();
        graph.edges.push(Edge(from.into(), to.into(), link.map(|it| column(it).into()).collect()));
    }
    Some(graph)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::{graph, world_graphs};

    #[test]
    fn every_graph_is_just_as_it_was_forged() {
        let forged = [
            include_str!("worlds/meadow/graph.json"),
            include_str!("worlds/canyon/graph.json"),
            include_str!("worlds/snowfield/graph.json"),
            include_str!("worlds/volcano/graph.json"),
            include_str!("graph.json"),
        ];
        for (unpacked, json) in world_graphs().into_iter().chain([graph()]).zip(forged) {
            assert!(*unpacked == serde_json::from_str::<Graph>(json).unwrap());
        }
    }
}
