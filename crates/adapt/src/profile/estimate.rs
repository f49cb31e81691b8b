//! A normal belief about one player's skill, which each attempt updates by matching moments.

use tightrope_determinism::maths::{exp, ln};

use super::{Obstacle, SkillModel, readings::Reading};

/// The mean of `logistic(x)` for a normal x is near `logistic(mean / sqrt(1 + this × variance))`.
pub const SOFTENING: f64 = std::f64::consts::FRAC_PI_8;
/// Anyone can slip, and anyone can be lucky.
const LEAST_CHANCE: f64 = 0.001;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub variance: f64,
    attempts: f64,
}

impl Estimate {
    /// For anyone who has made this many attempts.
    pub fn of_stranger(skill: SkillModel, attempts: u32) -> Self {
        let attempts = f64::from(attempts);
        let variance = skill.spread * skill.spread + attempts * skill.drift * skill.drift;
        Self { mean: skill.learning * ln(1.0 + attempts), variance, attempts }
    }

    pub fn chance(&self, obstacle: &Obstacle) -> f64 {
        let log_odds = self.sharpness(obstacle) * (self.mean - obstacle.difficulty);
        (1.0 / (1.0 + exp(-log_odds))).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE)
    }

    /// Returns the log of the result's chance.
    pub(super) fn see_result(&mut self, obstacle: &Obstacle, won: bool) -> f64 {
        let (chance, step) = (self.chance(obstacle), self.variance * self.sharpness(obstacle));
        self.mean += step * (f64::from(won) - chance);
        self.variance -= step * step * chance * (1.0 - chance);
        ln(if won { chance } else { 1.0 - chance })
    }

    /// Returns the log of the reading's likelihood.
    pub(super) fn see_reading(&mut self, difficulty: f64, reading: Reading, value: f64) -> f64 {
        let (lead, pull) = (self.mean - difficulty, reading.base + reading.slope * value);
        let (surprise, narrowing) =
            (pull - reading.weight * lead, 1.0 + self.variance * reading.weight);
        self.variance /= narrowing;
        self.mean += self.variance * surprise;
        ((pull + surprise) * lead + surprise * surprise * self.variance - ln(narrowing)) / 2.0
    }

    pub(super) fn pass_time(&mut self, skill: SkillModel) {
        self.attempts += 1.0;
        self.mean += skill.learning * ln(1.0 + 1.0 / self.attempts);
        self.variance += skill.drift * skill.drift;
    }

    fn sharpness(&self, obstacle: &Obstacle) -> f64 {
        1.0 / (1.0 + SOFTENING * (self.variance + obstacle.variance)).sqrt()
    }
}
