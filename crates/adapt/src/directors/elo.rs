use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_determinism::maths::round_to;

use super::{Kind, Levels, Target, reason};
use crate::network::logistic;
use crate::{Decision, Difficulty, Director, Message, Outcome, Settings};

pub(super) const KIND: Kind = Kind {
    name: "elo",
    version: 1,
    summary: "Rates you like a chess player, on wins and losses alone.",
    build: |settings| Ok(Box::new(settings.resolve::<Elo>()?)),
    warm_start: None,
};

/// The span of the scale over which the odds of winning are taken to change by a factor of e.
const SPREAD: f64 = 0.08;

/// Elo's rating with a K that decays. The rating, `difficulty` (0.4), is where the player is
/// thought to win at the `target` rate, and it moves by `K × (won − predicted)`.
///
/// After `rounds` rounds, K is `first_k / (1 + rounds / halving)`, and at least `least_k`. These
/// are 0.35, 5 and 0.11 by default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Elo {
    target: Target,
    levels: Levels,
    difficulty: Difficulty,
    first_k: Difficulty,
    least_k: Difficulty,
    halving: std::num::NonZeroU32,
    rounds: u32,
}

impl Default for Elo {
    fn default() -> Self {
        let [difficulty, first_k, least_k] = [0.4, 0.35, 0.11].map(Difficulty::nearest);
        let (target, levels) = (Target::default(), Levels::default());
        let halving = std::num::NonZeroU32::MIN.saturating_add(4);
        Self { target, levels, difficulty, first_k, least_k, halving, rounds: 0 }
    }
}

impl Elo {
    /// A player's rating under one target, as it would be under another.
    pub(crate) fn rating_for(rating: f64, before: Target, after: Target) -> Difficulty {
        Difficulty::nearest(rating + SPREAD * (before.log_odds() - after.log_odds()))
    }

    fn served(&self) -> Difficulty {
        self.levels.snap(self.difficulty.get())
    }

    fn predicted(&self, difficulty: Difficulty) -> f64 {
        logistic(self.target.log_odds() + (self.difficulty.get() - difficulty.get()) / SPREAD)
    }

    fn k(&self) -> f64 {
        let decay = 1.0 + f64::from(self.rounds) / f64::from(self.halving.get());
        (self.first_k.get() / decay).max(self.least_k.get())
    }
}

impl Director for Elo {
    fn decide(&mut self, _choice: Option<Difficulty>) -> Decision {
        let rating = (100.0 * self.difficulty.get()).round_ties_even() as u32;
        let reason = reason(Message::new("reason-rating").with("rating", rating));
        Decision {
            estimate: Some(self.difficulty),
            predicted: Some(round_to(self.predicted(self.served()), 3)),
            ..Decision::new(self.served(), reason).citing("k", json!(round_to(self.k(), 3)))
        }
    }

    fn observe(&mut self, outcome: &Outcome) {
        self.observe_at(self.served(), outcome);
    }

    fn chance(&self, difficulty: Difficulty) -> Option<f64> {
        Some(self.predicted(difficulty))
    }

    fn observe_at(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        let change = self.k() * (f64::from(outcome.won) - self.predicted(difficulty));
        self.difficulty = Difficulty::nearest(self.difficulty.get() + change);
        self.rounds = self.rounds.saturating_add(1);
    }

    fn save(&self) -> Settings {
        Settings::of(self)
    }
}
