//! Corrects the danger that `forge` gave each piece, by what the piece costs bots in whole rounds.
//!
//! `forge` tries a piece alone, a few times, with bots of every skill. Those who really meet it are
//! of about one skill, and come to it from another piece. A `hazards.txt` has a character for each
//! piece, which stands for the factor between the two.

use std::sync::LazyLock;

use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::{
    Seed,
    maths::{ln, pow},
};

/// The character for a factor of 1. Each one after it is the next step up.
const UNCHANGED: u8 = b'm';
const MOST_STEPS: f64 = 12.0;
const STEPS_TO_DOUBLE: f64 = 6.0;
/// Bots of skill 0 and 1 win about seven rounds in ten at these difficulties.
const MATCHED: (f64, f64) = (0.13, 0.78);
const SKILL_SPREAD: f64 = 0.1;

/// From `a` on.
static FACTORS: LazyLock<[f64; 25]> = LazyLock::new(|| {
    std::array::from_fn(|step| pow(2.0, (step as f64 - MOST_STEPS) / STEPS_TO_DOUBLE))
});

/// One game's factors.
#[derive(Clone, Copy)]
pub(crate) struct Corrections<'a> {
    pub text: &'a str,
    /// Added to a danger before it is multiplied, so that a piece that seemed harmless can rise.
    pub floor: f64,
}

impl Corrections<'_> {
    pub fn apply(&self, piece: usize, forged: f64) -> f64 {
        ((forged + self.floor) * factor(self.text, piece) - self.floor).max(0.0)
    }
}

/// It is 1 for a piece that `text` does not have.
pub fn factor(text: &str, piece: usize) -> f64 {
    let step = text.as_bytes().get(piece).and_then(|it| it.checked_sub(b'a'));
    step.and_then(|it| FACTORS.get(usize::from(it))).map_or(1.0, |it| *it)
}

/// The character that stands for `factor`, or for the nearest that has one.
pub fn character(factor: f64) -> char {
    let steps = (STEPS_TO_DOUBLE * ln(factor) / ln(2.0)).clamp(-MOST_STEPS, MOST_STEPS);
    char::from(UNCHANGED.saturating_add_signed(steps.round() as i8))
}

/// What one piece did to a bot in one round.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    /// Its place in `hazards.txt`.
    pub piece: usize,
    /// The hearts that it should have cost, by its forged danger and the floor.
    pub expected: f64,
    /// The hearts that it did cost.
    pub lost: f64,
}

/// A game whose pieces are corrected.
#[derive(Clone, Copy)]
pub struct Survey {
    /// How many characters its `hazards.txt` has.
    pub pieces: fn() -> usize,
    /// Has a bot play a round that was put together with this text for its `hazards.txt`.
    pub play: fn(&str, Difficulty, Seed) -> Vec<Exposure>,
}

/// The skill that this difficulty suits. Near the scale's ends, that is beyond any bot's.
pub(crate) fn matched_skill(difficulty: Difficulty) -> f64 {
    (difficulty.get() - MATCHED.0) / (MATCHED.1 - MATCHED.0)
}

/// The skill of someone who might be given a round that suits `matched`.
pub(crate) fn likely_skill(matched: f64, seed: Seed) -> Skill {
    Skill::nearest(matched + SKILL_SPREAD * seed.stream("skill", 0).noise())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_factor_comes_back_from_its_character_or_stops_at_four_times() {
        assert_eq!(String::from_iter([1.0, 2.0, 0.5, 99.0, 0.01].map(character)), "msgya");
        let corrections = Corrections { text: "msgya\n", floor: 0.0 };
        for (piece, factor) in [1.0, 2.0, 0.5, 4.0, 0.25, 1.0].into_iter().enumerate() {
            assert!((corrections.apply(piece, 1.0) - factor).abs() < 1e-9);
        }
    }
}
