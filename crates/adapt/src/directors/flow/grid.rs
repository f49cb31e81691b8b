//! The kinds of player that `flow` tells apart: every pair of a slope and a skill.

use tightrope_determinism::maths::exp;

use super::tuning::*;
use crate::{Difficulty, directors::Target};

/// A number for each slope and skill.
pub type Sheet<T = f32> = [[T; SKILLS]; SLOPES.len()];

pub fn sheet(value: impl Fn(usize, f64) -> f64) -> Sheet {
    std::array::from_fn(|slope| std::array::from_fn(|step| value(slope, skill_at(step)) as f32))
}

pub fn skill_at(step: usize) -> f64 {
    LEAST_SKILL + SKILL_STEP * step as f64
}

/// Each player's odds of winning at `difficulty`.
pub fn odds(target: Target, difficulty: Difficulty) -> Sheet<f64> {
    SLOPES.map(|(slope, _)| {
        let ratio = exp(SKILL_STEP / slope);
        let mut odds = exp(target.log_odds() + (skill_at(0) - difficulty.get()) / slope) / ratio;
        std::array::from_fn(|_| {
            odds *= ratio;
            odds
        })
    })
}

pub fn of_odds(odds: &Sheet<f64>, value: impl Fn(f64) -> f64) -> Sheet {
    odds.map(|row| row.map(|odds| value(odds) as f32))
}
