use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Log;

/// What a log means where it names no version.
pub(crate) const FIRST: u32 = 1;

/// The versions of the game and of the director that played a round.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Versions {
    /// The game's.
    pub game: u32,
    /// The director's.
    pub director: u32,
}

impl Log {
    /// Those that the session began under.
    pub fn first_versions(&self) -> Versions {
        let game = self.rules.get(&self.setup.game).copied().unwrap_or(FIRST);
        Versions { game, director: self.director_version }
    }

    /// Those of a round, given its own `versions`.
    pub fn versions_of(&self, own: Option<Versions>) -> Versions {
        own.unwrap_or_else(|| self.first_versions())
    }
}

pub(crate) fn first() -> u32 {
    FIRST
}

pub(crate) fn is_first(version: &u32) -> bool {
    *version == FIRST
}
