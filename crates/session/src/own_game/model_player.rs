//! Stands in for people where we have no bot. It knows nothing of the game but the difficulty.

use tightrope_adapt::{Difficulty, Margin, Skill};
use tightrope_determinism::{
    Seed,
    maths::{exp, lerp, ln},
};
use tightrope_log::TICKS_PER_SECOND;

use super::RoundResult;

/// Players of skill 0 and 1 win seven rounds in ten at these difficulties.
const MATCHED: (f64, f64) = (0.15, 0.85);
/// The span of the scale over which the odds of winning change by a factor of e.
const SLOPE: f64 = 0.1;
/// The least and the most that a round lasts.
const SECONDS: (f64, f64) = (20.0, 40.0);

/// The difficulty that it asks for, if it is asked.
pub fn choice(skill: Skill) -> Difficulty {
    Difficulty::nearest(lerp(MATCHED.0, MATCHED.1, skill.get()))
}

/// How a round goes, and its ticks.
pub fn play(skill: Skill, difficulty: Difficulty, round: Seed) -> (RoundResult, u32) {
    let mut stream = round.stream("model player", 0);
    let log_odds = |chance: f64| ln(chance / (1.0 - chance));
    let luck = log_odds(stream.between(0.001, 0.999));
    let lead = log_odds(0.7) + (choice(skill).get() - difficulty.get()) / SLOPE + luck;
    let margin = Margin::nearest(2.0 / (1.0 + exp(-lead / 2.0)) - 1.0);
    let ticks = stream.between(SECONDS.0, SECONDS.1) * f64::from(TICKS_PER_SECOND);
    (RoundResult::bare(lead > 0.0, margin), ticks as u32)
}
