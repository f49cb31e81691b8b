//! Follows one player through a profiled game, allowing that someone else may take over.

use tightrope_determinism::maths::{exp, ln};

use super::{Estimate, Obstacle, Profile, estimate::Doubt, readings::Readings};

/// The chance, in each round, that someone else takes over.
const SWITCH: f64 = 0.005;
/// How many guesses at who is playing are kept.
const GUESSES: usize = 6;
/// People are not bots. Under a profile of bots, a newcomer may be of either kind, with its share.
const UNLIKE_BOTS: [(f64, Doubt); 2] =
    [(0.85, Doubt { style: 0.25, drift: 0.0 }), (0.15, Doubt { style: 1.5, drift: 0.25 })];

/// Estimates that begin at different rounds or with different doubts, each with its weight.
#[derive(Clone, Debug)]
pub struct Tracker(Vec<(f64, Estimate)>);

impl Tracker {
    /// For a player who has made this many attempts, of which nothing is known.
    pub fn new(profile: &Profile, attempts: u32) -> Self {
        Self(strangers(profile, 1.0, attempts).collect())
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
        let mut best = f64::MIN;
        for (weight, estimate) in &mut self.0 {
            *weight = ln(*weight) + profile.learn(estimate, obstacle, won, readings);
            best = best.max(*weight);
        }
        while self.0.len() >= GUESSES {
            let worst = (0..self.0.len()).min_by(|a, b| self.0[*a].0.total_cmp(&self.0[*b].0));
            self.0.swap_remove(worst.unwrap_or(0));
        }
        self.0.iter_mut().for_each(|(weight, _)| *weight = exp(*weight - best));
        let scale = (1.0 - SWITCH) / self.0.iter().map(|(weight, _)| weight).sum::<f64>();
        self.0.iter_mut().for_each(|(weight, _)| *weight *= scale);
        self.0.extend(strangers(profile, SWITCH, 0));
    }
}

/// Each kind of player that nothing is known of. Their weights add up to `weight`.
fn strangers(
    profile: &Profile,
    weight: f64,
    attempts: u32,
) -> impl Iterator<Item = (f64, Estimate)> {
    const AS_FITTED: [(f64, Doubt); 1] = [(1.0, Doubt { style: 0.0, drift: 0.0 })];
    let kinds: &[_] = if profile.is_simulated() { &UNLIKE_BOTS } else { &AS_FITTED };
    kinds.iter().map(move |(share, doubt)| {
        (weight * share, Estimate::of_stranger(profile.skill, *doubt, attempts))
    })
}
