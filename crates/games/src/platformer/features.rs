//! What a model of preference is told of a round.

use serde_json::Value;
use tightrope_adapt::Difficulty;
use tightrope_determinism::maths::ln;
use tightrope_levelgen::segments::Graph;
use tightrope_log::RoundRecord;

use super::{
    library::{self, GRAPH},
    rules::level::Piece,
};

/// Those of the level come first, since a director can set them.
pub const FEATURES: [&str; 14] = [
    "difficulty",
    "gaps",
    "gap_width",
    "gap_entropy",
    "enemies",
    "spikes",
    "coins",
    "won",
    "pieces_crossed",
    "hearts_lost",
    "falls",
    "jumps",
    "stomps",
    "coins_taken",
];
/// How many of the [`FEATURES`] are the level's.
pub const LEVEL_FEATURES: usize = 7;

/// Each of the [`FEATURES`], if the round's level was a walk through this version's graph.
pub fn features(round: &RoundRecord) -> Option<Vec<f64>> {
    let nodes =
        round.measures["segments"].as_array()?.iter().map(|it| it.as_u64()?.try_into().ok());
    let segments: Vec<u32> = nodes.collect::<Option<_>>()?;
    (!segments.is_empty() && round.plan.get("own").is_none() && library::is_walk(&GRAPH, &segments))
        .then(|| {
            let level = of_level(&GRAPH, &segments, Difficulty::nearest(round.difficulty));
            [level, of_play(round.won, &round.measures)].concat()
        })
}

pub(super) fn of_level(
    graph: &Graph,
    segments: &[u32],
    difficulty: Difficulty,
) -> [f64; LEVEL_FEATURES] {
    let (mut gaps_by_piece, mut gap_columns, mut counts) = (Vec::new(), 0.0, [0; 3]);
    let mut was_gap = false;
    for Piece::Segment(columns) | Piece::Link(columns) | Piece::Room(columns) in
        library::pieces(graph, segments)
    {
        let mut gaps = 0.0;
        for column in columns {
            let is_gap = column.footing & 1 == 0;
            (gaps, gap_columns) =
                (gaps + f64::from(is_gap && !was_gap), gap_columns + f64::from(is_gap));
            was_gap = is_gap;
            for (count, letters) in counts.iter_mut().zip(["bhwfC", "^v", "o"]) {
                *count += column.mask(letters.as_bytes()).count_ones();
            }
        }
        gaps_by_piece.push(gaps);
    }
    let (gaps, [enemies, spikes, coins]) =
        (gaps_by_piece.iter().sum::<f64>(), counts.map(f64::from));
    let entropy =
        gaps_by_piece.iter().filter(|it| **it > 0.0).map(|it| it / gaps * ln(gaps / it)).sum();
    [difficulty.get(), gaps, gap_columns / gaps.max(1.0), entropy, enemies, spikes, coins]
}

pub(super) fn of_play(won: bool, measures: &Value) -> [f64; FEATURES.len() - LEVEL_FEATURES] {
    let list = |name: &str| measures[name].as_array().into_iter().flatten();
    let [jumps, stomps, coins] =
        ["jumps", "stomps", "coins"].map(|it| measures[it].as_f64().unwrap_or_default());
    let crossed = list("completed").filter_map(Value::as_f64).sum();
    let falls = list("harms").filter(|it| it[0] == "pit").count();
    [won.into(), crossed, list("harms").count() as f64, falls as f64, jumps, stomps, coins]
}
