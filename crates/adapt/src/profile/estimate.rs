//! A normal belief about one player's skill, which each attempt updates by matching moments.

use tightrope_determinism::maths::{exp, ln};

use super::{Obstacle, SkillModel, readings::Reading};

/// The mean of `logistic(x)` for a normal x is near `logistic(mean / sqrt(1 + this × variance))`.
pub const SOFTENING: f64 = std::f64::consts::FRAC_PI_8;
/// Anyone can slip, and anyone can be lucky.
const LEAST_CHANCE: f64 = 0.001;
/// A reading counts as no more than this many deviations from what was expected, since one that is
/// further off was probably sent in another unit.
const WILDEST: f64 = 10.0;

/// How a player may differ from those that a profile was fitted to. Both are standard deviations, in
/// log odds.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    /// Of their *style*: how much better than they are margins and other readings make them seem.
    pub style: f64,
    /// Of their skill's change in one attempt, beyond the profile's.
    pub drift: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub variance: f64,
    style: f64,
    style_variance: f64,
    covariance: f64,
    /// The variance that each attempt adds.
    drift: f64,
    attempts: f64,
}

impl Estimate {
    /// For anyone who has made this many attempts.
    pub fn of_stranger(skill: SkillModel, doubt: Doubt, attempts: u32) -> Self {
        let attempts = f64::from(attempts);
        let drift = skill.drift * skill.drift + doubt.drift * doubt.drift;
        Self {
            mean: skill.learning * ln(1.0 + attempts),
            variance: skill.spread * skill.spread + attempts * drift,
            style: 0.0,
            style_variance: doubt.style * doubt.style,
            covariance: 0.0,
            drift,
            attempts,
        }
    }

    pub fn chance(&self, obstacle: &Obstacle) -> f64 {
        let log_odds = self.sharpness(obstacle) * (self.mean - obstacle.difficulty);
        (1.0 / (1.0 + exp(-log_odds))).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE)
    }

    /// Returns the log of the result's chance.
    pub(super) fn see_result(&mut self, obstacle: &Obstacle, won: bool) -> f64 {
        let (chance, sharpness) = (self.chance(obstacle), self.sharpness(obstacle));
        let information = sharpness * sharpness * chance * (1.0 - chance);
        let surprise = sharpness * (f64::from(won) - chance);
        self.update([self.variance, self.covariance], surprise, information);
        ln(if won { chance } else { 1.0 - chance })
    }

    /// Returns the log of the reading's likelihood.
    pub(super) fn see_reading(&mut self, difficulty: f64, reading: Reading, value: f64) -> f64 {
        let with_skill = self.variance + self.covariance;
        let with_style = self.covariance + self.style_variance;
        let (lead, variance) = (self.mean + self.style - difficulty, with_skill + with_style);
        let (expected, narrowing) = (reading.weight * lead, 1.0 + variance * reading.weight);
        let most = WILDEST * (reading.weight * narrowing).sqrt();
        let surprise = (reading.base + reading.slope * value - expected).clamp(-most, most);
        let pull = expected + surprise;
        self.update([with_skill, with_style], surprise / narrowing, reading.weight / narrowing);
        ((pull + surprise) * lead + surprise * surprise * variance / narrowing - ln(narrowing))
            / 2.0
    }

    pub(super) fn pass_time(&mut self, skill: SkillModel) {
        self.attempts += 1.0;
        self.mean += skill.learning * ln(1.0 + 1.0 / self.attempts);
        self.variance += self.drift;
    }

    /// A Kalman step, for evidence that has these covariances with skill and with style.
    fn update(&mut self, [with_skill, with_style]: [f64; 2], surprise: f64, information: f64) {
        self.mean += with_skill * surprise;
        self.style += with_style * surprise;
        self.variance -= with_skill * with_skill * information;
        self.covariance -= with_skill * with_style * information;
        self.style_variance -= with_style * with_style * information;
    }

    fn sharpness(&self, obstacle: &Obstacle) -> f64 {
        1.0 / (1.0 + SOFTENING * (self.variance + obstacle.variance)).sqrt()
    }
}
