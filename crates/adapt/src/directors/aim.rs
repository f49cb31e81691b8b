//! The two settings of every director that aims at a success rate.

use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::ln;

use crate::{Difficulty, SettingsError};

/// The share of rounds that the player should win: 0.05 to 0.95, and 0.7 by default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Target(f64);

/// How many evenly spaced difficulties the game has: 1 to 10,000, and 101 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Levels(u32);

impl Target {
    /// Accepts a rate from 0.05 to 0.95.
    pub fn new(rate: f64) -> Result<Self, SettingsError> {
        Self::try_from(rate).map_err(|problem| SettingsError::new("target", problem))
    }

    /// The plain number.
    pub const fn get(self) -> f64 {
        self.0
    }

    pub(super) fn log_odds(self) -> f64 {
        ln(self.0 / (1.0 - self.0))
    }
}

impl Levels {
    /// Accepts a count from 1 to 10,000.
    pub fn new(count: u32) -> Result<Self, SettingsError> {
        Self::try_from(count).map_err(|problem| SettingsError::new("levels", problem))
    }

    /// The plain number.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The level nearest to `difficulty`, counted from 0.
    pub fn level(self, difficulty: Difficulty) -> u32 {
        (difficulty.get() * f64::from(self.0 - 1)).round() as u32
    }

    /// Where a level lies on the scale.
    pub fn difficulty(self, level: u32) -> Difficulty {
        Difficulty::nearest(f64::from(level) / f64::from((self.0 - 1).max(1)))
    }

    pub(super) fn snap(self, value: f64) -> Difficulty {
        self.difficulty(self.level(Difficulty::nearest(value)))
    }
}

impl Default for Target {
    fn default() -> Self {
        Self(0.7)
    }
}

impl Default for Levels {
    fn default() -> Self {
        Self(101)
    }
}

impl TryFrom<f64> for Target {
    type Error = &'static str;

    fn try_from(rate: f64) -> Result<Self, Self::Error> {
        let cure = "a target is a success rate from 0.05 to 0.95, such as 0.7";
        (0.05..=0.95).contains(&rate).then_some(Self(rate)).ok_or(cure)
    }
}

impl TryFrom<u32> for Levels {
    type Error = &'static str;

    fn try_from(count: u32) -> Result<Self, Self::Error> {
        let cure = "the number of levels is a whole number from 1 to 10000";
        (1..=10_000).contains(&count).then_some(Self(count)).ok_or(cure)
    }
}
