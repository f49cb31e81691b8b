use tightrope_determinism::{Seed, Stream};

use super::{Archive, Corpus, Elite, Ngram, NgramError, Rules, SliceId, Style};

const MUTATION_CHANCE: f64 = 0.02;
const ROTATION_CHANCE: f64 = 0.1;

/// How new segments are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// MAP-Elites whose crossover and mutation mend each cut with an n-gram bridge, so that every
    /// child is in style (Biemer, Hervella and Cooper, 2021).
    GramElites,
    /// A baseline: one-point crossover, and mutation to any known slice.
    MapElites,
    /// A baseline: one fresh sample of the n-gram an iteration.
    Sampling,
}

/// A quality-diversity search for segments.
///
/// Call [`Self::iterate`] for a batch of iteration numbers, on any threads, then
/// [`Self::keep`] the results in order.
pub struct Search<'a, R: Rules> {
    rules: &'a R,
    style: Style,
    slices: Vec<R::Slice>,
    ngram: Ngram,
    method: Method,
    seed: Seed,
    archive: Archive,
    evaluations: u64,
}

impl<'a, R: Rules> Search<'a, R> {
    /// How many samples of the n-gram an archive starts with.
    pub const SAMPLES: u32 = 500;

    /// A search whose archive starts with 500 samples of the n-gram.
    pub fn new(
        rules: &'a R,
        corpus: &Corpus,
        method: Method,
        seed: Seed,
    ) -> Result<Self, NgramError> {
        let mut search = Self::empty(rules, corpus, method, seed)?;
        search.keep(Vec::from_iter((0..Self::SAMPLES).map(|index| search.initial(index))));
        Ok(search)
    }

    /// One with nothing in its archive, for a caller that makes the [`initial`](Self::initial) samples
    /// on its own threads.
    pub fn empty(
        rules: &'a R,
        corpus: &Corpus,
        method: Method,
        seed: Seed,
    ) -> Result<Self, NgramError> {
        let style = rules.style();
        Ok(Self {
            slices: corpus.slices().iter().map(|tiles| rules.read(tiles)).collect(),
            ngram: Ngram::new(corpus, style.order)?,
            archive: Archive::new(style),
            evaluations: 0,
            rules,
            style,
            method,
            seed,
        })
    }

    /// Makes and judges one of the samples that an archive starts with.
    pub fn initial(&self, index: u32) -> Elite {
        self.sample(&mut self.seed.stream("initial", index))
    }

    /// Makes and judges one iteration's children.
    pub fn iterate(&self, iteration: u32) -> Vec<Elite> {
        let stream = &mut self.seed.stream("iteration", iteration);
        let parents = self.archive.pick(stream).zip(self.archive.pick(stream));
        let Some((mother, father)) = parents.filter(|_| self.method != Method::Sampling) else {
            return vec![self.sample(stream)];
        };
        let cut = cut_point(&self.style, stream);
        let child = |(first, second): (&Elite, &Elite)| {
            let mut slices = self.cross(&first.slices[..cut], &second.slices[cut..]);
            if stream.chance(MUTATION_CHANCE) {
                self.mutate(&mut slices, stream);
            }
            // Our addition. Bridges only ever push slices towards the end, where they drop off,
            // so without this the search runs short of ways to begin.
            if self.method == Method::GramElites && stream.chance(ROTATION_CHANCE) {
                let (front, back) = slices.split_at(cut_point(&self.style, stream));
                slices = self.cross(back, front);
            }
            self.judge(slices)
        };
        [(mother, father), (father, mother)].map(child).into()
    }

    /// Offers children to the archive.
    pub fn keep(&mut self, children: impl IntoIterator<Item = Elite>) {
        for child in children {
            self.evaluations += 1;
            self.archive.offer(child);
        }
    }

    /// How many segments have been judged and offered.
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    /// The best segments so far.
    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    fn sample(&self, stream: &mut Stream) -> Elite {
        self.judge(self.ngram.sample(self.style.length, stream))
    }

    fn cross(&self, before: &[SliceId], after: &[SliceId]) -> Vec<SliceId> {
        let (joined, overlap) = ([before, after].concat(), self.style.order - 1);
        let seam = &joined[before.len() - overlap..before.len() + overlap];
        if self.method == Method::GramElites && self.ngram.unknown(seam) > 0 {
            return self.bridged(before, after).unwrap_or(joined);
        }
        joined
    }

    fn mutate(&self, slices: &mut Vec<SliceId>, stream: &mut Stream) {
        if self.method == Method::GramElites {
            let at = cut_point(&self.style, stream);
            let mut before = slices[..at].to_vec();
            before.extend(self.ngram.sample_after(&before, stream));
            if let Some(mended) = self.bridged(&before, &slices[at + 1..]) {
                *slices = mended;
            }
        } else {
            slices[stream.index(self.style.length)] = stream.index(self.slices.len()) as SliceId;
        }
    }

    fn bridged(&self, before: &[SliceId], after: &[SliceId]) -> Option<Vec<SliceId>> {
        let mut slices = [before, &self.ngram.bridge(before, after)?, after].concat();
        slices.truncate(self.style.length);
        Some(slices)
    }

    fn judge(&self, slices: Vec<SliceId>) -> Elite {
        let level: Vec<R::Slice> = slices.iter().map(|id| self.slices[usize::from(*id)]).collect();
        // The other methods cannot make an unknown n-gram.
        let unknown =
            if self.method == Method::MapElites { self.ngram.unknown(&slices) } else { 0 };
        let flaws = unknown as f64 + 1.0 - self.rules.progress(&level);
        Elite { slices, measures: self.rules.measure(&level), flaws }
    }
}

/// Leaves a whole context on either side.
fn cut_point(style: &Style, stream: &mut Stream) -> usize {
    style.order - 1 + stream.index(style.length - 2 * style.order)
}
