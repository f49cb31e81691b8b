use serde::Serialize;
use tightrope_adapt::Difficulty;
use tightrope_determinism::Checksum;

use super::{
    opponent::{
        Mind,
        hunches::Hunches,
        scale::{self, Handicap},
    },
    tuning::{EVALUATOR_POWER, USUAL_REACTION},
};

/// Who the opponent is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Character {
    /// The player's equal in everything but its mind.
    Wolf,
    /// The evaluator, whose blows do more damage.
    Bull,
}

/// Whom to fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plan {
    pub(super) difficulty: Difficulty,
    pub(super) character: Character,
    /// How many ticks late it sees the player.
    pub(super) reaction: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    handicap: Option<Handicap>,
    /// A checksum of the mind, which is too large to log. Replay rebuilds the mind itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    memory: Option<String>,
    #[serde(skip)]
    pub(super) mind: Mind,
}

impl Character {
    pub(super) fn power(self) -> i32 {
        if self == Self::Bull { EVALUATOR_POWER } else { 100 }
    }
}

impl Plan {
    pub(super) fn at(difficulty: Difficulty) -> Self {
        let handicap = Handicap::at(difficulty);
        Self {
            difficulty,
            character: Character::Wolf,
            reaction: scale::reaction(difficulty),
            handicap: Some(handicap),
            memory: None,
            mind: Mind::Scaled(handicap, Hunches::default()),
        }
    }

    pub(super) fn against(character: Character, mind: Mind) -> Self {
        Self::placed(mind.nominal_difficulty(), character, mind)
    }

    pub(super) fn placed(difficulty: Difficulty, character: Character, mind: Mind) -> Self {
        Self {
            difficulty,
            character,
            reaction: USUAL_REACTION,
            handicap: None,
            memory: Some(Checksum::of(&mind).to_string()),
            mind,
        }
    }
}
