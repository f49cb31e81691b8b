//! From a budget to a chance of winning, and back.

use serde::Serialize;
use serde_json::Value;
use tightrope_determinism::{Seed, maths::ln};

use crate::{
    directors::Target,
    network::{Descent, Network, logistic},
};

const FIT: Descent = Descent::new(60_000, 0.05, 0.0);
/// Logarithms are divided by this, which keeps the fit's inputs near 1.
const LOG_SCALE: f64 = 4.0;
/// What a wholly unexpected result does to a player's log odds: at first, and at least.
const GAIN: (f64, f64) = (2.4, 0.6);
/// The first gain is halved after so many rounds.
const HALVING_ROUNDS: f64 = 4.0;
/// So that someone who is beyond every budget is soon noticed to have changed.
const LARGEST_LEAD: f64 = 6.0;

/// A usual player's log odds of winning, as a cubic in the logarithm of the budget.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Curve(Network);

/// Picks budgets for one player, by how far their results lie above the curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Pacer {
    curve: Curve,
    lead: f64,
    rounds: f64,
}

impl Curve {
    /// By logistic regression on budgets, each with the share of rounds that players won against it.
    pub fn fit(shares: &[(u32, f64)]) -> Self {
        let mut network = Network::random(&[3, 1], &mut Seed::new(0).stream("curve", 0));
        network.descend(FIT, |_, slopes| {
            for (budget, share) in shares {
                slopes.add(&terms(*budget), |output| output[0] = logistic(output[0]) - share);
            }
        });
        Self(network)
    }

    /// Reads what serde wrote.
    pub fn read(json: &Value) -> Option<Self> {
        Network::read(json).map(Self)
    }
}

fn terms(budget: u32) -> [f64; 3] {
    let size = ln(budget.max(1).into()) / LOG_SCALE;
    [size, size * size, size * size * size]
}

impl Pacer {
    /// For a player who is taken to be usual.
    pub fn new(curve: Curve) -> Self {
        Self { curve, lead: 0.0, rounds: 0.0 }
    }

    /// The player's chance against this budget.
    pub fn chance(&self, budget: u32) -> f64 {
        logistic(self.curve.0.outputs(&terms(budget))[0] + self.lead)
    }

    /// The one of `budgets` that gives the chance nearest to `target`.
    pub fn pick(&self, budgets: impl Iterator<Item = u32>, target: Target) -> Option<u32> {
        let miss = |budget: &u32| (self.chance(*budget) - target.get()).abs();
        budgets.min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    /// Learns from a round against this budget.
    pub fn observe(&mut self, budget: u32, won: bool) {
        let gain = (GAIN.0 / (1.0 + self.rounds / HALVING_ROUNDS)).max(GAIN.1);
        let lead = self.lead + gain * (f64::from(won) - self.chance(budget));
        (self.lead, self.rounds) = (lead.clamp(-LARGEST_LEAD, LARGEST_LEAD), self.rounds + 1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_predicts_budgets_between_its_own_and_a_winner_gets_a_larger_one() {
        let truth = |budget: u32| logistic(2.0 - 0.9 * ln(budget.into()));
        let mut pacer = Pacer::new(Curve::fit(&[1, 4, 16, 64].map(|it| (it, truth(it)))));
        assert!([2, 8, 40].iter().all(|it| (pacer.chance(*it) - truth(*it)).abs() < 0.005));
        assert_eq!(pacer.pick(1..100, Target::new(0.5).unwrap()), Some(9));
        pacer.observe(9, true);
        assert!(pacer.pick(1..100, Target::new(0.5).unwrap()) > Some(20));
    }
}
