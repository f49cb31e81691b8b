use serde::{Deserialize, Serialize};

use super::{Kind, reason};
use crate::{Decision, Difficulty, Director, Outcome, Settings};

pub(super) const KIND: Kind = Kind {
    name: "fixed",
    version: 1,
    summary: "The same difficulty every round.",
    build: |settings| Ok(Box::new(settings.resolve::<Fixed>()?)),
    warm_start: None,
};

/// Serves one `difficulty` (0.4 by default) whatever happens: a study's control condition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixed {
    difficulty: Difficulty,
}

impl Fixed {
    /// Always serves `difficulty`.
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty }
    }
}

impl Default for Fixed {
    fn default() -> Self {
        Self::new(Difficulty::nearest(0.4))
    }
}

impl Director for Fixed {
    fn decide(&mut self, _choice: Option<Difficulty>) -> Decision {
        Decision::new(self.difficulty, reason("reason-fixed"))
    }

    fn observe(&mut self, _outcome: &Outcome) {}

    fn save(&self) -> Settings {
        Settings::of(self)
    }
}
