//! The shipped graph, and levels made from it.

use std::sync::LazyLock;

use tightrope_adapt::mdp::Map;
use tightrope_levelgen::segments::{Edge, Graph};

use super::rules::{
    column::{Column, columns_of},
    level::{Level, Piece},
};
use crate::assembly;

/// Made by the command in `docs/platformer.md`.
pub static GRAPH: LazyLock<Graph> =
    LazyLock::new(|| serde_json::from_str(include_str!("graph.json")).expect("`forge` wrote it"));

pub static MAP: LazyLock<Map> =
    LazyLock::new(|| assembly::map_of(&GRAPH).expect("the shipped graph is valid"));

/// The edges that leave a segment. `forge` sorts them.
pub fn exits(segment: u32) -> &'static [Edge] {
    let first = |segment: u32| GRAPH.edges.partition_point(|edge| edge.0 < segment);
    &GRAPH.edges[first(segment)..first(segment + 1)]
}

pub fn link(from: u32, to: u32) -> Option<&'static [String]> {
    exits(from).iter().find(|edge| edge.1 == to).map(|edge| &edge.2[..])
}

/// The odds that a bot fails a segment: the hearts that it loses there, on average.
pub fn odds(segment: u32) -> f64 {
    let failure = GRAPH.nodes[segment as usize].failure.unwrap_or_default();
    failure / (1.0 - failure).max(0.01)
}

/// `segments` must be a walk through the graph.
pub fn level(segments: &[u32]) -> Level {
    let mut pieces: Vec<(bool, Vec<Column>)> = Vec::new();
    for (place, &segment) in segments.iter().enumerate() {
        let before = place.checked_sub(1).and_then(|before| link(segments[before], segment));
        if let Some(slices) = before.filter(|slices| !slices.is_empty()) {
            pieces.push((false, slices.iter().map(|it| Column::new(it.as_bytes())).collect()));
        }
        pieces.push((true, columns_of(&GRAPH.nodes[segment as usize].rows)));
    }
    let pieces = pieces.iter().map(|(is_segment, columns)| match is_segment {
        true => Piece::Segment(columns),
        false => Piece::Link(columns),
    });
    Level::new(&pieces.collect::<Vec<_>>())
}
