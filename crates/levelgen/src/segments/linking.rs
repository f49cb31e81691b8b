use std::collections::{BTreeMap, BTreeSet};

use super::{Corpus, Rules, SliceId, corpus::text};

/// The search is exponential in a link's length, so each length gets only this many tries.
const TRIES_PER_LENGTH: usize = 2500;
/// The most slices that completing a structure may add.
const LONGEST_STRUCTURE: usize = 8;

/// Joins segments so that no structure is cut and the whole can be finished
/// (Biemer and Cooper, 2022).
///
/// A structure that is cut at the seam is first completed as the corpus completes it. Then fillers
/// go between, the fewest first.
pub struct Linker<'a, R: Rules> {
    rules: &'a R,
    /// The corpus's slices, then the fillers.
    tiles: Vec<Vec<u8>>,
    slices: Vec<R::Slice>,
    first_filler: usize,
    /// What can follow a slice that leaves a structure open.
    tails: Completions,
    /// What can come before one that begins inside a structure.
    heads: Completions,
}

type Completions = BTreeMap<SliceId, BTreeSet<Vec<usize>>>;

/// The result of trying to join two segments.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether the two can be finished with nothing between, whatever that does to structures.
    pub plain_join_works: bool,
    /// The slices to put between them, if any will do.
    pub link: Option<Vec<String>>,
}

impl<'a, R: Rules> Linker<'a, R> {
    /// Learns the structures of `corpus`.
    pub fn new(rules: &'a R, corpus: &Corpus) -> Self {
        let has = |id: SliceId, half: fn(&(u8, u8)) -> u8| {
            (rules.style().joints)
                .iter()
                .any(|joint| corpus.slices()[usize::from(id)].contains(&half(joint)))
        };
        let (opens, closes) = (|id| has(id, |joint| joint.0), |id| has(id, |joint| joint.1));
        let (mut tails, mut heads) = (Completions::new(), Completions::new());
        let mut counts: BTreeMap<SliceId, usize> = BTreeMap::new();
        for level in corpus.levels() {
            for (at, &id) in level.iter().enumerate() {
                if opens(id) {
                    tails.entry(id).or_default().extend(completion(level[at + 1..].iter(), opens));
                }
                if closes(id) {
                    let backwards = completion(level[..at].iter().rev(), closes);
                    heads
                        .entry(id)
                        .or_default()
                        .extend(backwards.map(|it| it.into_iter().rev().collect()));
                }
                if !opens(id) && !closes(id) {
                    *counts.entry(id).or_default() += 1;
                }
            }
        }
        let mut whole: Vec<SliceId> = counts.keys().copied().collect();
        whole.sort_by_key(|id| std::cmp::Reverse(counts[id]));
        let common: Vec<&[u8]> =
            whole.iter().map(|id| &corpus.slices()[usize::from(*id)][..]).collect();
        let tiles = [corpus.slices(), &rules.fillers(&common)].concat();
        let slices = tiles.iter().map(|tiles| rules.read(tiles)).collect();
        Self { rules, tiles, slices, first_filler: corpus.slices().len(), tails, heads }
    }

    /// Looks for a link from one segment to another.
    pub fn link(&self, from: &[SliceId], to: &[SliceId]) -> Attempt {
        let works = |between: &[usize]| {
            let [from, to] = [from, to].map(|segment| segment.iter().map(|id| usize::from(*id)));
            let ids = from.chain(between.iter().copied()).chain(to);
            self.rules.progress(&ids.map(|id| self.slices[id]).collect::<Vec<_>>()) == 1.0
        };
        let plain_join_works = works(&[]);
        let link = from.last().zip(to.first()).and_then(|(last, first)| {
            if plain_join_works && self.fits(*last, *first) {
                return Some(Vec::new());
            }
            self.candidates(*last, *first).find(|between| works(between))
        });
        let spell = |ids: Vec<usize>| ids.into_iter().map(|id| text(&self.tiles[id])).collect();
        Attempt { plain_join_works, link: link.map(spell) }
    }

    fn fits(&self, last: SliceId, first: SliceId) -> bool {
        let mut seam = self.tiles[usize::from(last)].iter().zip(&self.tiles[usize::from(first)]);
        seam.all(|(before, after)| {
            self.rules
                .style()
                .joints
                .iter()
                .all(|joint| (*before == joint.0) == (*after == joint.1))
        })
    }

    /// Every tail, fillers and head, with the fewest fillers first.
    fn candidates(&self, last: SliceId, first: SliceId) -> impl Iterator<Item = Vec<usize>> {
        let options = |completions: &Completions, id: SliceId| -> Vec<Vec<usize>> {
            completions.get(&id).map_or(vec![Vec::new()], |known| known.iter().cloned().collect())
        };
        let (tails, heads) = (options(&self.tails, last), options(&self.heads, first));
        let (ends, kinds) = (tails.len() * heads.len(), self.tiles.len() - self.first_filler);
        let tries = move |length: u32| kinds.saturating_pow(length).min(TRIES_PER_LENGTH) * ends;
        let numbers = (0..=self.rules.style().max_fillers as u32)
            .flat_map(move |length| (0..tries(length)).map(move |it| (length, it)));
        // A candidate's number is read as digits: its tail, its head, then each filler.
        numbers.map(move |(length, mut number)| {
            let mut digit = |base: usize| {
                let digit = number % base;
                number /= base;
                digit
            };
            let (mut between, head) =
                (tails[digit(tails.len())].clone(), &heads[digit(heads.len())]);
            between.extend((0..length).map(|_| self.first_filler + digit(kinds)));
            between.extend(head);
            between
        })
    }
}

/// The slices up to and including the first that is no longer `unfinished`.
fn completion<'a>(
    onward: impl Iterator<Item = &'a SliceId>,
    unfinished: impl Fn(SliceId) -> bool,
) -> Option<Vec<usize>> {
    let onward: Vec<SliceId> = onward.take(LONGEST_STRUCTURE).copied().collect();
    let end = onward.iter().position(|id| !unfinished(*id))?;
    Some(onward[..=end].iter().map(|id| usize::from(*id)).collect())
}
