//! From example levels to a graph of segments: search, appraise, reward, then link.

pub mod classics;
#[cfg(test)]
mod reference_tests;
mod reward;

use rayon::prelude::*;
use tightrope_determinism::Seed;
use tightrope_levelgen::segments::{Archive, Attempt, Edge, Elite, Graph, Linker, Rules, Search};

pub use self::reward::Reward;
use crate::Progress;

/// Iterations that breed from one state of the archive. It must not depend on the threads.
const BATCH: u32 = 256;

/// Fills an empty `search`.
pub fn search<R: Rules>(search: &mut Search<R>, iterations: u32, progress: &dyn Progress) {
    // An iteration judges two segments.
    progress.begin("Searching", (Search::<R>::SAMPLES + 2 * iterations) as usize);
    let samples = (0..Search::<R>::SAMPLES).into_par_iter().map(|index| search.initial(index));
    let samples: Vec<Elite> = samples.inspect(|_| progress.advance(1)).collect();
    search.keep(samples);
    for first in (0..iterations).step_by(BATCH as usize) {
        let batch = first..iterations.min(first + BATCH);
        let children = batch.into_par_iter().map(|it| search.iterate(it));
        let children: Vec<Vec<Elite>> = children.inspect(|_| progress.advance(2)).collect();
        search.keep(children.into_iter().flatten());
    }
}

/// Has the game's bots, if it has any, try every segment.
pub fn appraise(rules: &impl Rules, graph: &mut Graph, seed: Seed, progress: &dyn Progress) {
    progress.begin("Appraising", graph.nodes.len());
    graph.nodes.par_iter_mut().enumerate().for_each(|(index, node)| {
        rules.appraise(node, seed.derive("appraisal", index as u32));
        progress.advance(1);
    });
}

/// Tries every pair of neighbours, and gives the graph an edge for each that links.
pub fn link<R: Rules>(
    linker: &Linker<R>,
    archive: &Archive,
    graph: &mut Graph,
    progress: &dyn Progress,
) -> Vec<Attempt> {
    let segments: Vec<&Elite> = archive.usable().flat_map(|(_, elites)| elites).collect();
    let pairs = graph.neighbours();
    let attempt = |(from, to): &(u32, u32)| {
        linker.link(&segments[*from as usize].slices, &segments[*to as usize].slices)
    };
    progress.begin("Linking", pairs.len());
    let attempts: Vec<Attempt> =
        pairs.par_iter().map(attempt).inspect(|_| progress.advance(1)).collect();
    let edge = |((from, to), attempt): (&(u32, u32), &Attempt)| {
        Some(Edge(*from, *to, attempt.link.clone()?))
    };
    graph.edges = pairs.iter().zip(&attempts).filter_map(edge).collect();
    attempts
}
