//! Follows one player through a profiled game, allowing that someone else may take over.

use tightrope_determinism::maths::exp;

use super::{Estimate, Obstacle, Profile, estimate::Doubt, readings::Readings};

/// The chance, in each round, that someone else takes over.
const SWITCH: f64 = 0.005;
/// How many guesses at who is playing are kept.
const GUESSES: usize = 6;
const KINDS: usize = 2;
/// One round is never proof: it counts for no more than this, in nats, against any guess.
const MOST_EVIDENCE: f64 = 4.0;
/// The kinds of newcomer, with their shares. For a few, readings mislead, and results must prevail.
const AFTER_PEOPLE: [(f64, Doubt); KINDS] =
    [(0.95, Doubt { style: 0.0, drift: 0.0 }), (0.05, Doubt { style: 1.5, drift: 0.0 })];
/// People are not bots, so a profile of bots is doubted more.
const AFTER_BOTS: [(f64, Doubt); KINDS] =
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
        let learn =
            |(_, estimate): &mut (f64, Estimate)| profile.learn(estimate, obstacle, won, readings);
        let fits = Vec::from_iter(self.0.iter_mut().map(learn));
        let best = fits.iter().copied().fold(f64::MIN, f64::max);
        for ((weight, _), fit) in self.0.iter_mut().zip(fits) {
            *weight *= exp((fit - best).max(-MOST_EVIDENCE));
        }
        // The first guesses are kept, so that a long run of surprises can still bring either back.
        while self.0.len() > GUESSES {
            let later = KINDS..self.0.len();
            let worst = later.min_by(|a, b| self.0[*a].0.total_cmp(&self.0[*b].0));
            self.0.swap_remove(worst.unwrap_or(KINDS));
        }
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
    let kinds = if profile.is_simulated() { &AFTER_BOTS } else { &AFTER_PEOPLE };
    kinds.iter().map(move |(share, doubt)| {
        (weight * share, Estimate::of_stranger(profile.skill, *doubt, attempts))
    })
}
