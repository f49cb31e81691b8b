use serde::{Deserialize, Serialize};

use super::{Kind, reason};
use crate::{Decision, Difficulty, Director, Outcome, Settings};

pub(super) const KIND: Kind = Kind {
    name: "chosen",
    version: 1,
    summary: "You choose the difficulty before each round.",
    build: |settings| Ok(Box::new(settings.resolve::<Chosen>()?)),
    warm_start: None,
};

/// Serves what the player asks for, and the easiest round if they gave no answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Chosen {}

impl Director for Chosen {
    fn asks_player(&self) -> bool {
        true
    }

    fn decide(&mut self, choice: Option<Difficulty>) -> Decision {
        match choice {
            Some(difficulty) => Decision::new(difficulty, reason("reason-chosen")),
            None => Decision::new(Difficulty::nearest(0.0), reason("reason-not-chosen")),
        }
    }

    fn observe(&mut self, _outcome: &Outcome) {}

    fn save(&self) -> Settings {
        Settings::of(self)
    }
}
