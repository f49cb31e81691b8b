use std::{collections::BTreeMap, sync::OnceLock};

use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use tightrope_determinism::Stream;

use super::{Corpus, SliceId};

/// Bridges take memory in proportion to the square of this.
const MAX_CONTEXTS: usize = 4000;
const UNREACHED: u16 = u16::MAX;

/// Which slices follow each *context* of n - 1 slices, and how often.
///
/// Only the largest set of contexts that all lead to one another is kept, so that sampling never
/// runs out and any two pieces can be bridged.
#[derive(Debug)]
pub struct Ngram {
    order: usize,
    /// Sorted by key.
    contexts: Vec<Context>,
}

#[derive(Debug)]
struct Context {
    key: u64,
    /// Each context that follows, and how often.
    next: Vec<(u16, u32)>,
    /// A search from here, made when first needed. See [`Ngram::search`].
    came_from: OnceLock<Vec<u16>>,
}

/// Why a corpus gives no model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NgramError {
    /// Nothing can be recombined.
    #[error(
        "the corpus is too small: its slices never repeat in more than one way; add longer or more varied levels"
    )]
    TooSmall,
    /// There are too many contexts.
    #[error("the corpus has {0} contexts, and the limit is {MAX_CONTEXTS}; use fewer levels")]
    TooLarge(usize),
    /// Runs of this length cannot be counted.
    #[error("an n-gram's order cannot be {0}; use 2, 3 or 4")]
    Order(usize),
}

impl Ngram {
    /// Counts the runs of `order` slices, from 2 to 4.
    pub fn new(corpus: &Corpus, order: usize) -> Result<Self, NgramError> {
        if !(2..=4).contains(&order) {
            return Err(NgramError::Order(order));
        }
        let mut counts: BTreeMap<(u64, u64), u32> = BTreeMap::new();
        for gram in corpus.levels().iter().flat_map(|level| level.windows(order)) {
            *counts.entry((key(&gram[..order - 1]), key(&gram[1..]))).or_default() += 1;
        }
        let keys = largest_component(counts.keys().copied());
        if keys.len() > MAX_CONTEXTS {
            return Err(NgramError::TooLarge(keys.len()));
        }
        let context = |&key: &u64| {
            let following = counts.range((key, 0)..=(key, u64::MAX));
            let next = following
                .filter_map(|((_, to), count)| Some((keys.binary_search(to).ok()? as u16, *count)));
            Context { key, next: next.collect(), came_from: OnceLock::new() }
        };
        let contexts: Vec<Context> = keys.iter().map(context).collect();
        let branches = contexts.iter().any(|context| context.next.len() > 1);
        branches.then_some(Self { order, contexts }).ok_or(NgramError::TooSmall)
    }

    /// Samples slices by their counts, from a context that is picked evenly and left out.
    pub fn sample(&self, length: usize, stream: &mut Stream) -> Vec<SliceId> {
        let mut context = stream.index(self.contexts.len());
        let step = |_| {
            context = self.follow(context, stream);
            self.contexts[context].key as SliceId
        };
        (0..length).map(step).collect()
    }

    /// Samples one slice to follow `before`, if that ends in a known context.
    pub(super) fn sample_after(&self, before: &[SliceId], stream: &mut Stream) -> Option<SliceId> {
        Some(self.contexts[self.follow(self.ending(before)?, stream)].key as SliceId)
    }

    /// How many runs of n slices the model does not know.
    pub(super) fn unknown(&self, slices: &[SliceId]) -> usize {
        let is_known = |gram: &[SliceId]| {
            let next =
                self.find(&gram[..self.order - 1]).map_or(&[][..], |at| &self.contexts[at].next);
            next.iter().any(|(to, _)| {
                self.contexts[usize::from(*to)].key as SliceId == gram[self.order - 1]
            })
        };
        slices.windows(self.order).filter(|gram| !is_known(gram)).count()
    }

    /// The fewest slices, and at least one, that lead legally from `before` to `after`.
    /// `None` if either's nearest context is unknown.
    pub fn bridge(&self, before: &[SliceId], after: &[SliceId]) -> Option<Vec<SliceId>> {
        let overlap = self.order - 1;
        let from = self.ending(before)?;
        let came_from = self.contexts[from].came_from.get_or_init(|| self.search(from));
        let mut state = overlap * self.contexts.len() + self.find(after.get(..overlap)?)?;
        let mut backwards = Vec::new();
        loop {
            backwards.push(self.contexts[state % self.contexts.len()].key as SliceId);
            if state < self.contexts.len() {
                return Some(backwards.drain(overlap..).rev().collect());
            }
            state = came_from[state].into();
        }
    }

    /// Breadth-first search over states of (steps taken - 1, context), where steps stop counting
    /// at n. Gives the state before each one.
    fn search(&self, from: usize) -> Vec<u16> {
        let count = self.contexts.len();
        let mut came_from = vec![UNREACHED; self.order * count];
        let mut queue: std::collections::VecDeque<u16> =
            self.contexts[from].next.iter().map(|it| it.0).collect();
        while let Some(state) = queue.pop_front() {
            let (layer, context) = (usize::from(state) / count, usize::from(state) % count);
            for (next, _) in &self.contexts[context].next {
                let next = (layer + 1).min(self.order - 1) * count + usize::from(*next);
                if came_from[next] == UNREACHED {
                    came_from[next] = state;
                    queue.push_back(next as u16);
                }
            }
        }
        came_from
    }

    fn follow(&self, context: usize, stream: &mut Stream) -> usize {
        let next = &self.contexts[context].next;
        let (roll, mut so_far) = (stream.below(next.iter().map(|(_, count)| count).sum()), 0);
        let chosen = next.iter().find(|(_, count)| {
            so_far += count;
            roll < so_far
        });
        chosen.map_or(context, |(to, _)| usize::from(*to))
    }

    fn ending(&self, slices: &[SliceId]) -> Option<usize> {
        self.find(slices.get(slices.len().checked_sub(self.order - 1)?..)?)
    }

    fn find(&self, context: &[SliceId]) -> Option<usize> {
        self.contexts.binary_search_by_key(&key(context), |context| context.key).ok()
    }
}

/// A context's slices packed together, with the newest in the lowest bits.
fn key(context: &[SliceId]) -> u64 {
    context.iter().fold(0, |key, slice| key << SliceId::BITS | u64::from(*slice))
}

/// The sorted nodes of the largest strongly connected component.
fn largest_component(edges: impl Iterator<Item = (u64, u64)>) -> Vec<u64> {
    let (mut graph, mut nodes) = (DiGraph::<u64, ()>::new(), BTreeMap::new());
    for edge in edges {
        let [from, to] =
            [edge.0, edge.1].map(|key| *nodes.entry(key).or_insert_with(|| graph.add_node(key)));
        graph.add_edge(from, to, ());
    }
    let components = kosaraju_scc(&graph).into_iter().map(|component| {
        let mut keys: Vec<u64> = component.into_iter().map(|node| graph[node]).collect();
        keys.sort_unstable();
        (keys.len(), keys)
    });
    components.max().unwrap_or_default().1
}
