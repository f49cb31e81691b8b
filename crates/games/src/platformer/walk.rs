//! Picks a walk through a graph whose segments are as hard as asked.

use tightrope_determinism::Stream;
use tightrope_levelgen::segments::Graph;

use super::library::exits;

/// How many walks are sampled to find one that fits the scale.
const WALKS: usize = 40;
/// How many candidates compete to open a walk, and for each later place in it.
const CANDIDATES: [usize; 2] = [24, 6];
/// A level's total matters this many times more than its pacing.
const TOTAL_WEIGHT: f64 = 3.0;
const REPEAT_WEIGHT: f64 = 0.6;

/// A walk with a segment for each of the `targets`. Those and the segments' `odds` are of failure.
pub fn fitting(graph: &Graph, odds: &[f64], targets: &[f64], stream: &mut Stream) -> Vec<u32> {
    let walks = (0..WALKS).map(|_| sample_walk(graph, odds, targets, stream));
    least(walks, |walk| misfit(graph, odds, walk, targets)).unwrap_or_default()
}

/// A walk that leans towards the `targets` for its segments' odds of failure.
fn sample_walk(graph: &Graph, odds: &[f64], targets: &[f64], stream: &mut Stream) -> Vec<u32> {
    let mut walk: Vec<u32> = Vec::new();
    for target in targets {
        let candidate = |_| match walk.last().map(|last| exits(graph, *last)) {
            Some(exits) => exits.get(stream.index(exits.len())).map(|edge| edge.1),
            None => Some(stream.below(graph.nodes.len() as u32)),
        };
        let candidates = (0..CANDIDATES[walk.len().min(1)]).filter_map(candidate);
        let fresh = candidates.filter(|segment| !walk.contains(segment));
        let Some(next) = least(fresh, |segment| (odds[*segment as usize] - target).abs()) else {
            break;
        };
        walk.push(next);
    }
    walk
}

/// Counts against a walk: ending early, missing its targets, and staying in one cell, whose
/// segments are much alike.
fn misfit(graph: &Graph, odds: &[f64], walk: &[u32], targets: &[f64]) -> f64 {
    let errors =
        || walk.iter().zip(targets).map(|(segment, target)| odds[*segment as usize] - target);
    let cell = |segment: u32| graph.nodes[segment as usize].cell;
    let repeats = walk.windows(2).filter(|pair| cell(pair[0]) == cell(pair[1])).count();
    100.0 * (targets.len() - walk.len()) as f64
        + TOTAL_WEIGHT * errors().sum::<f64>().abs()
        + errors().map(f64::abs).sum::<f64>()
        + REPEAT_WEIGHT * targets[0] * repeats as f64
}

fn least<T>(items: impl Iterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    let costed = items.map(|item| (cost(&item), item));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
