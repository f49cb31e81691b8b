//! Follows one player through a profiled game, allowing that someone else may take over.

use tightrope_determinism::maths::{exp, ln};

use super::{Estimate, Obstacle, Profile, readings::Readings};

/// The chance, in each round, that someone else takes over.
const SWITCH: f64 = 0.005;
/// How many guesses at when they did are kept.
const GUESSES: usize = 6;

/// Estimates that begin at different rounds, each with its weight.
#[derive(Clone, Debug)]
pub struct Tracker(Vec<(f64, Estimate)>);

impl Tracker {
    /// For a player who has made this many attempts, of which nothing is known.
    pub fn new(profile: &Profile, attempts: u32) -> Self {
        Self(vec![(1.0, Estimate::of_stranger(profile.skill, attempts))])
    }

    pub fn chance(&self, obstacle: &Obstacle) -> f64 {
        self.0.iter().map(|(weight, estimate)| weight * estimate.chance(obstacle)).sum()
    }

    /// The mean and the standard deviation of their skill.
    pub fn skill(&self) -> (f64, f64) {
        let mean: f64 = self.0.iter().map(|(weight, it)| weight * it.mean).sum();
        let spread = |it: &Estimate| it.variance + (it.mean - mean) * (it.mean - mean);
        (mean, self.0.iter().map(|(weight, it)| weight * spread(it)).sum::<f64>().sqrt())
    }

    pub fn learn(&mut self, profile: &Profile, obstacle: &Obstacle, won: bool, readings: Readings) {
        // Weights are logs until the next loop, as a reading's likelihood has no bound.
        let (mut best, mut worst) = (f64::MIN, (f64::MAX, 0));
        for (at, (weight, estimate)) in self.0.iter_mut().enumerate() {
            *weight = ln(*weight) + profile.learn(estimate, obstacle, won, readings);
            best = best.max(*weight);
            if *weight < worst.0 {
                worst = (*weight, at);
            }
        }
        if self.0.len() == GUESSES {
            self.0.swap_remove(worst.1);
        }
        self.0.iter_mut().for_each(|(weight, _)| *weight = exp(*weight - best));
        let scale = (1.0 - SWITCH) / self.0.iter().map(|(weight, _)| weight).sum::<f64>();
        self.0.iter_mut().for_each(|(weight, _)| *weight *= scale);
        self.0.push((SWITCH, Estimate::of_stranger(profile.skill, 0)));
    }
}
