//! How likely a round's result is, given the player's odds of winning it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::{exp, ln};

use super::tuning::*;
use crate::{
    Difficulty, Margin, Outcome,
    network::logistic,
    profile::readings::{self, Readings},
};

/// Margins are binned by `atanh |margin|`, so that whole numbers of lives and a flat 1 have a
/// probability like any other. The last bin has no end.
pub const BINS: usize = 32;
const BIN_WIDTH: f64 = 0.125;

/// Difficulty, whether it was won, the margin, challenges passed and failed, and any readings. It is
/// a tuple because a save holds it as a list.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round(
    Difficulty,
    bool,
    Margin,
    u16,
    u16,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")] BTreeMap<String, f64>,
);

impl Round {
    pub fn of(difficulty: Difficulty, outcome: &Outcome) -> Self {
        let [passed, failed] = [true, false].map(|won| {
            let count = outcome.challenges.iter().filter(|challenge| challenge.won == won).count();
            u16::try_from(count).unwrap_or(u16::MAX)
        });
        Self(difficulty, outcome.won, outcome.margin, passed, failed, outcome.readings.clone())
    }

    pub fn difficulty(&self) -> Difficulty {
        self.0
    }

    pub fn won(&self) -> bool {
        self.1
    }

    pub fn has_challenges(&self) -> bool {
        self.3 > 0 || self.4 > 0
    }

    /// With those of the game's `own` that have these names.
    pub fn readings(&self, own: &[String]) -> Readings {
        let Self(_, won, margin, passed, failed, ref given) = *self;
        let all = u32::from(passed) + u32::from(failed);
        let mut readings = Readings::new(won, margin.get(), passed.into(), all);
        for (slot, name) in readings.own.iter_mut().zip(own) {
            let value = given.get(name).filter(|value| readings::is_allowed(name, **value));
            *slot = value.map_or(f32::NAN, |value| *value as f32);
        }
        readings
    }

    pub fn message_id(&self) -> &'static str {
        match (self.won(), self.size()) {
            (true, Some(0.6..)) => "reason-won-easily",
            (true, Some(..0.25)) => "reason-won-narrowly",
            (true, _) => "reason-won",
            (false, Some(0.6..)) => "reason-lost-early",
            (false, Some(..0.25)) => "reason-lost-narrowly",
            (false, _) => "reason-lost",
        }
    }

    /// The margin's bin, unless the round is ungraded or its margin contradicts its result.
    pub fn bin(&self) -> Option<usize> {
        let stretched = |size: f64| ln((1.0 + size) / (1.0 - size)) / 2.0;
        self.size().map(|size| ((stretched(size) / BIN_WIDTH) as usize).min(BINS - 1))
    }

    pub fn result_likelihood(&self, odds: f64) -> f64 {
        if self.won() { chance(odds) } else { 1.0 - chance(odds) }
    }

    /// A round draws its log odds plus logistic noise, is won if that is positive, and shows its
    /// size as the margin. This gives the chance of `bin`, given the result, for any odds.
    pub fn margin_likelihood(&self, bin: usize, stretch: f64, floor: f64) -> impl Fn(f64) -> f64 {
        let [first, low, high] = [0, bin, bin + 1].map(|edge| match edge {
            BINS => f64::INFINITY,
            _ => exp(stretch * BIN_WIDTH * edge as f64 - floor),
        });
        let (won, anyhow) = (self.won(), FREAK_MARGINS * even_share(bin));
        move |odds| {
            let odds = if won { odds } else { 1.0 / odds };
            (1.0 - FREAK_MARGINS)
                * (1.0 / (odds + low) - 1.0 / (odds + high)).max(0.0)
                * (odds + first)
                + anyhow
        }
    }

    /// Challenges overlap with each other and with the margin, so together they count for less.
    pub fn challenge_likelihood(&self, odds: f64, ease: f64) -> f64 {
        let Self(.., passed, failed, _) = *self;
        let [passed, failed] = [passed, failed].map(f64::from);
        if passed + failed == 0.0 {
            return 1.0;
        }
        let chance = 0.02 + 0.96 * logistic(ease + CHALLENGE_SLOPE * ln(odds));
        let worth = CHALLENGES_WORTH / (passed + failed + 4.0);
        exp(worth * (passed * ln(chance) + failed * ln(1.0 - chance)))
    }

    fn size(&self) -> Option<f64> {
        let Self(_, won, margin, ..) = *self;
        Some(if won { margin.get() } else { -margin.get() }).filter(|size| *size > 0.0)
    }
}

/// The chance of winning. Anyone can slip, and anyone can be lucky.
pub fn chance(odds: f64) -> f64 {
    LUCK + (1.0 - LUCK - LAPSE) * odds / (1.0 + odds)
}

/// The share of evenly spread margins that fall in `bin`.
pub fn even_share(bin: usize) -> f64 {
    let below = |edge: usize| match edge {
        BINS => 1.0,
        _ => 2.0 * logistic(2.0 * BIN_WIDTH * edge as f64) - 1.0,
    };
    below(bin + 1) - below(bin)
}
