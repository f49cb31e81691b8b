//! Reads a graph that `build.rs` has packed, which keeps the game's download small.
//!
//! First comes a line of JSON with no tiles or edges, and then each node's tiles, column by column.
//! Each edge follows as the change in its two ends, the length of its link, and the link's tiles.

use tightrope_levelgen::segments::{Edge, Graph};

use super::tuning::{ROWS, SEGMENT_COLUMNS};

pub fn unpack(mut bytes: &[u8]) -> Option<Graph> {
    let line = bytes.split_off(..=bytes.iter().position(|byte| *byte == b'\n')?)?;
    let mut graph: Graph = serde_json::from_str(str::from_utf8(line).ok()?).ok()?;
    let text = |tiles: &[u8], step: usize| {
        String::from_iter(tiles.iter().step_by(step).map(|it| char::from(*it)))
    };
    for node in &mut graph.nodes {
        let tiles = bytes.split_off(..ROWS * SEGMENT_COLUMNS)?;
        node.rows = (0..ROWS).map(|row| text(&tiles[row..], ROWS)).collect();
    }
    let (mut from, mut to) = (0_u16, 0_u16);
    while let Some(&[from_low, from_high, to_low, to_high, length]) = bytes.split_off(..5) {
        from = from.wrapping_add(u16::from_le_bytes([from_low, from_high]));
        to = to.wrapping_add(u16::from_le_bytes([to_low, to_high]));
        let link = bytes.split_off(..ROWS * usize::from(length))?.chunks(ROWS);
        graph.edges.push(Edge(
            from.into(),
            to.into(),
            link.map(|column| text(column, 1)).collect(),
        ));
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
