//! The shipped graphs, and levels made from them.

use std::sync::LazyLock;

use tightrope_levelgen::segments::{Edge, Graph};

use super::rules::{
    column::{Column, columns_of},
    level::{Level, Piece},
};
use crate::hazards::Corrections;

macro_rules! shipped {
    ($name:literal) => {
        LazyLock::new(|| {
            let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".graph"));
            super::packed::unpack(bytes).expect("`build.rs` packed it")
        })
    };
}

/// Made by the commands in `docs/platformer.md`.
pub static GRAPH: LazyLock<Graph> = shipped!("platformer");

/// One for each of a journey's worlds.
pub static WORLD_GRAPHS: [LazyLock<Graph>; 4] =
    [shipped!("meadow"), shipped!("canyon"), shipped!("snowfield"), shipped!("volcano")];

pub const CORRECTIONS: Corrections = Corrections { text: include_str!("hazards.txt"), floor: 0.03 };

/// For each segment of [`GRAPH`], its odds of failure in a level.
pub static ODDS: LazyLock<Vec<f64>> = LazyLock::new(|| corrected_odds(CORRECTIONS));

pub fn corrected_odds(corrections: Corrections) -> Vec<f64> {
    let forged = forged_odds(&GRAPH).into_iter().enumerate();
    forged.map(|(segment, odds)| corrections.apply(segment, odds)).collect()
}

/// The edges that leave a segment. `forge` sorts them.
pub fn exits(graph: &Graph, segment: u32) -> &[Edge] {
    let first = |segment: u32| graph.edges.partition_point(|edge| edge.0 < segment);
    &graph.edges[first(segment)..first(segment + 1)]
}

pub fn link(graph: &Graph, from: u32, to: u32) -> Option<&[String]> {
    exits(graph, from).iter().find(|edge| edge.1 == to).map(|edge| &edge.2[..])
}

/// The odds that a bot fails each segment by itself: the hearts that it loses there, on average.
pub fn forged_odds(graph: &Graph) -> Vec<f64> {
    let failures = graph.nodes.iter().map(|node| node.failure.unwrap_or_default());
    failures.map(|failure| failure / (1.0 - failure).max(0.01)).collect()
}

/// Whether `segments` are nodes of the graph, each linked to the next.
pub fn is_walk(graph: &Graph, segments: &[u32]) -> bool {
    segments.iter().all(|segment| (*segment as usize) < graph.nodes.len())
        && segments.windows(2).all(|pair| link(graph, pair[0], pair[1]).is_some())
}

/// `segments` must be a walk through the graph.
pub fn pieces(graph: &Graph, segments: &[u32]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (place, &segment) in segments.iter().enumerate() {
        let before = segments[..place].last().and_then(|before| link(graph, *before, segment));
        if let Some(slices) = before.filter(|slices| !slices.is_empty()) {
            pieces.push(Piece::Link(slices.iter().map(|it| Column::new(it.as_bytes())).collect()));
        }
        pieces.push(Piece::Segment(columns_of(&graph.nodes[segment as usize].rows)));
    }
    pieces
}

/// An independent round's level.
pub fn level(segments: &[u32]) -> Level {
    Level::new(&pieces(&GRAPH, segments))
}
