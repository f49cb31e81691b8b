use serde::Serialize;
use tightrope_adapt::Difficulty;
use tightrope_determinism::{Seed, Stream};

use super::{
    library::{self, GRAPH, odds},
    tuning::{BEARABLE, HEART_STEPS, HEARTS, PACING, SEGMENTS, STRAIN},
};
use crate::curve::{place_of, through};

/// How many walks are sampled to find one that fits the scale.
const WALKS: usize = 40;
/// How many candidates compete to open a walk, and for each later place in it.
const CANDIDATES: [usize; 2] = [24, 6];
/// A level's total matters this many times more than its pacing.
const TOTAL_WEIGHT: f64 = 3.0;
const REPEAT_WEIGHT: f64 = 0.6;

/// What level to play.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plan {
    /// Where it lies on the scale, which also sets its scenery.
    pub(super) difficulty: Difficulty,
    /// How many mishaps end it.
    pub(super) hearts: u8,
    /// Its nodes in the shipped graph. Without them, the round's seed picks some that fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    segments: Option<Vec<u32>>,
}

impl Plan {
    /// The level made of these nodes of [`graph`](super::graph), if they are one to five that link.
    pub fn through(segments: &[u32]) -> Option<Self> {
        let is_walk = (1..=SEGMENTS).contains(&segments.len())
            && segments.iter().all(|segment| (*segment as usize) < GRAPH.nodes.len())
            && segments.windows(2).all(|pair| library::link(pair[0], pair[1]).is_some());
        is_walk.then(|| Self::of_walk(segments.to_vec()))
    }

    pub(super) fn of_walk(segments: Vec<u32>) -> Self {
        let mean = segments.iter().copied().map(odds).sum::<f64>() / segments.len() as f64;
        let strain = mean / BEARABLE[usize::from(HEARTS) - 1];
        let difficulty = Difficulty::nearest(place_of(&STRAIN, strain));
        Self { difficulty, hearts: HEARTS, segments: Some(segments) }
    }

    pub(super) fn at(difficulty: Difficulty) -> Self {
        let taken = HEART_STEPS.partition_point(|step| *step <= difficulty.get());
        Self { difficulty, hearts: (BEARABLE.len() - taken) as u8, segments: None }
    }

    pub(super) fn segments(&self, seed: Seed) -> Vec<u32> {
        self.segments.clone().unwrap_or_else(|| {
            let strain = through(&STRAIN, self.difficulty.get());
            let mean = strain * BEARABLE[usize::from(self.hearts) - 1];
            let (targets, mut stream) = (PACING.map(|it| it * mean), seed.stream("walk", 0));
            let walks = (0..WALKS).map(|_| sample_walk(&targets, &mut stream));
            least(walks, |walk| misfit(walk, &targets)).unwrap_or_default()
        })
    }
}

/// A walk that leans towards the `targets` for its segments' odds of failure.
fn sample_walk(targets: &[f64], stream: &mut Stream) -> Vec<u32> {
    let mut walk: Vec<u32> = Vec::new();
    for target in targets {
        let candidate = |_| match walk.last().map(|last| library::exits(*last)) {
            Some(exits) => exits.get(stream.index(exits.len())).map(|edge| edge.1),
            None => Some(stream.below(GRAPH.nodes.len() as u32)),
        };
        let candidates = (0..CANDIDATES[walk.len().min(1)]).filter_map(candidate);
        let fresh = candidates.filter(|segment| !walk.contains(segment));
        let Some(next) = least(fresh, |segment| (odds(*segment) - target).abs()) else { break };
        walk.push(next);
    }
    walk
}

/// Counts against a walk: ending early, missing its targets, and staying in one cell, whose
/// segments are much alike.
fn misfit(walk: &[u32], targets: &[f64]) -> f64 {
    let errors = || walk.iter().zip(targets).map(|(segment, target)| odds(*segment) - target);
    let cell = |segment: u32| GRAPH.nodes[segment as usize].cell;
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
