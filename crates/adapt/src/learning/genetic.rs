//! A steady-state genetic algorithm with model parents: Demasi and Cruz's online coevolution, as
//! Andrade and others (2006) describe it.
//!
//! Each founder is tried once. After that, each challenger is the child of a fit member and a
//! *model*, a genome that is known to be good. It replaces the weakest member if it scores higher.
//! With no models, members breed with each other, which is how models are made offline.
//!
//! ```
//! use tightrope_adapt::learning::genetic::{Breeding, Population};
//! use tightrope_determinism::Seed;
//!
//! let (founders, models) = (vec![vec![0; 20]; 3], vec![vec![1; 20]]);
//! let mut population = Population::new(founders, models, 2, Breeding::default());
//! let mut stream = Seed::new(1).stream("breeding", 0);
//! let ones = |genome: &[u8]| genome.iter().filter(|gene| **gene == 1).count();
//! for _ in 0..60 {
//!     let genome = population.challenger(&mut stream);
//!     let fitness = ones(&genome) as f64;
//!     population.score(genome, fitness);
//! }
//! assert!(population.members().all(|(genome, _)| ones(genome) >= 17));
//! ```

use serde::{Deserialize, Serialize};
use tightrope_determinism::Stream;

use crate::Share;

/// A fixed behaviour.
pub type Genome = Vec<u8>;

/// How a child is made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breeding {
    /// The chance that a gene comes from the model: 0.25 by default.
    pub crossover: Share,
    /// The chance that a gene is drawn afresh: 0.03 by default.
    pub mutation: Share,
}

/// Genomes and their scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Population {
    untried: Vec<Genome>,
    /// The fittest first.
    members: Vec<(Genome, f64)>,
    models: Vec<Genome>,
    alleles: u8,
    breeding: Breeding,
}

impl Default for Breeding {
    fn default() -> Self {
        Self { crossover: Share::nearest(0.25), mutation: Share::nearest(0.03) }
    }
}

impl Population {
    /// A population as large as its `founders`, whose genes are numbers below `alleles`.
    pub fn new(
        founders: Vec<Genome>,
        models: Vec<Genome>,
        alleles: u8,
        breeding: Breeding,
    ) -> Self {
        Self { untried: founders, members: Vec::new(), models, alleles, breeding }
    }

    /// Whether the next challenger is a founder.
    pub fn is_founding(&self) -> bool {
        !self.untried.is_empty()
    }

    /// Those that have been scored, the fittest first.
    pub fn members(&self) -> impl Iterator<Item = (&[u8], f64)> {
        self.members.iter().map(|(genome, fitness)| (genome.as_slice(), *fitness))
    }

    /// The genome to try next. It is empty if there were no founders.
    pub fn challenger(&self, stream: &mut Stream) -> Genome {
        if let Some(founder) = self.untried.last() {
            return founder.clone();
        }
        let parent = self.fitter_of_two(stream);
        let model = self.models.get(stream.index(self.models.len()));
        let mate = model.map_or_else(|| self.fitter_of_two(stream), Vec::as_slice);
        let gene = |(at, own): (usize, &u8)| match mate.get(at) {
            _ if stream.chance(self.breeding.mutation.get()) => {
                stream.below(self.alleles.into()) as u8
            }
            Some(other) if stream.chance(self.breeding.crossover.get()) => *other,
            _ => *own,
        };
        parent.iter().enumerate().map(gene).collect()
    }

    /// Records how the challenger did. A fitness that is not finite changes nothing.
    pub fn score(&mut self, genome: Genome, fitness: f64) {
        if !fitness.is_finite() {
            return;
        }
        let place = self.members.partition_point(|(_, other)| *other > fitness);
        self.members.insert(place, (genome, fitness));
        if self.untried.pop().is_none() {
            self.members.pop();
        }
    }

    fn fitter_of_two(&self, stream: &mut Stream) -> &[u8] {
        let [one, other] = [(); 2].map(|()| stream.index(self.members.len()));
        self.members.get(one.min(other)).map_or(&[], |(genome, _)| genome)
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;

    fn sum_after(generations: u32, models: Vec<Genome>) -> f64 {
        let mut population = Population::new(vec![vec![0; 30]; 4], models, 4, Breeding::default());
        let (mut stream, mut weakest) = (Seed::new(2).stream("test", 0), 0.0);
        for generation in 0..generations {
            let genome = population.challenger(&mut stream);
            let fitness = genome.iter().copied().map(f64::from).sum();
            population.score(genome, fitness);
            assert_eq!(population.members().count(), 4.min(generation as usize + 1));
            let least = population.members().map(|(_, it)| it).fold(f64::INFINITY, f64::min);
            assert!(least >= std::mem::replace(&mut weakest, least), "strength only rises");
        }
        weakest
    }

    #[test]
    fn models_speed_up_what_mutation_finds_in_the_end() {
        assert!(sum_after(30, vec![vec![3; 30]]) > 2.0 * sum_after(30, Vec::new()));
        assert!(sum_after(2000, Vec::new()) >= 88.0);
    }
}
