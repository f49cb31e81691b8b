//! Opponents that evolve by how the player reacts, after Ebrahimi and Akbarzadeh-T, "Dynamic Difficulty
//! Adjustment in Games by Using an Interactive Self-Organizing Architecture" (2014). Their networks,
//! fitness and operators are unknown to us, so this follows their idea and is no reproduction.
//!
//! Each opponent has a small [`Network`]. A round gives each one that was met a *strain*: how much the
//! player reacted to it. Together they aim for the strain of a reference player, so an opponent is as
//! fit as it drew their mean towards that.
//!
//! ```
//! use tightrope_adapt::self_organising::{Colony, fitness};
//! use tightrope_determinism::Seed;
//!
//! let mut stream = Seed::new(1).stream("breeding", 0);
//! let mut colony = Colony::new(8, &[1, 1], &mut stream);
//! let strains = |colony: &Colony| Vec::from_iter(colony.members().iter().map(|it| Some(it.outputs(&[1.0])[0])));
//! for _ in 0..40 {
//!     colony.breed(&fitness(&strains(&colony), 5.0), 0.2, &mut stream);
//! }
//! assert!(strains(&colony).iter().flatten().all(|strain| (strain - 5.0).abs() < 1.5));
//! ```

use tightrope_determinism::Stream;

use crate::network::Network;

/// One in so many of those that were met lives on, and breeds.
const PARENTS_IN: usize = 3;
/// So that a colony that has gone far one way can soon come back.
const LARGEST_WEIGHT: f64 = 3.0;

/// The opponents' networks.
#[derive(Clone, Debug, PartialEq)]
pub struct Colony(Vec<Network>);

impl Colony {
    /// `count` networks, as [`Network::random`] makes them.
    pub fn new(count: usize, sizes: &[usize], stream: &mut Stream) -> Self {
        Self((0..count).map(|_| Network::random(sizes, stream)).collect())
    }

    /// Each keeps its place for as long as it lives.
    pub fn members(&self) -> &[Network] {
        &self.0
    }

    /// The fittest third of those with a `fitness` live on. The rest become their children, by uniform
    /// crossover, with noise of deviation `mutation` on every weight.
    pub fn breed(&mut self, fitness: &[Option<f64>], mutation: f64, stream: &mut Stream) {
        let scored = fitness.iter().take(self.0.len()).enumerate();
        let mut scored = Vec::from_iter(scored.filter_map(|(at, it)| Some((at, (*it)?))));
        stream.shuffle(&mut scored);
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let parents =
            Vec::from_iter(scored[..scored.len().div_ceil(PARENTS_IN)].iter().map(|it| it.0));
        for child in (0..self.0.len()).filter(|it| !parents.contains(it)) {
            let [Some(one), Some(other)] = [(); 2].map(|()| stream.pick(&parents)) else { return };
            self.0[child] = self.0[one].mapped(|at, own| {
                let weight = if stream.chance(0.5) { own } else { self.0[other].weights()[at] };
                (weight + mutation * stream.noise()).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)
            });
        }
    }
}

/// Each one's strain above the mean, times the mean's shortfall from the `reference`.
pub fn fitness(strains: &[Option<f64>], reference: f64) -> Vec<Option<f64>> {
    let mean = strains.iter().flatten().sum::<f64>() / strains.iter().flatten().count() as f64;
    strains.iter().map(|it| it.map(|strain| (strain - mean) * (reference - mean))).collect()
}
