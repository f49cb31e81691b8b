use serde::{Deserialize, Serialize};

use super::{Kind, Levels, Target, reason};
use crate::{Decision, Difficulty, Director, Outcome, Settings};

pub(super) const KIND: Kind = Kind {
    name: "staircase",
    version: 1,
    summary: "A small step up after a win, and a larger one down after a loss.",
    build: |settings| Ok(Box::new(settings.resolve::<Staircase>()?)),
    warm_start: None,
};

/// The weighted up-down method. From `difficulty` (0.4), a win adds `step × (1 − target)` and a
/// loss takes away `step × target`, which balance at the target rate. `step` is 0.15 by default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Staircase {
    target: Target,
    levels: Levels,
    difficulty: Difficulty,
    step: Difficulty,
    last_won: Option<bool>,
}

impl Default for Staircase {
    fn default() -> Self {
        let [difficulty, step] = [0.4, 0.15].map(Difficulty::nearest);
        Self {
            target: Target::default(),
            levels: Levels::default(),
            difficulty,
            step,
            last_won: None,
        }
    }
}

impl Director for Staircase {
    fn decide(&mut self, _choice: Option<Difficulty>) -> Decision {
        let id = match self.last_won {
            None => "reason-stair-first",
            Some(true) => "reason-stair-up",
            Some(false) => "reason-stair-down",
        };
        Decision::new(self.levels.snap(self.difficulty.get()), reason(id))
    }

    fn observe(&mut self, outcome: &Outcome) {
        let change = self.step.get() * (f64::from(outcome.won) - self.target.get());
        self.difficulty = Difficulty::nearest(self.difficulty.get() + change);
        self.last_won = Some(outcome.won);
    }

    fn save(&self) -> Settings {
        Settings::of(self)
    }
}
