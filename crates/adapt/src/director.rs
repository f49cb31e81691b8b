use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Difficulty, Margin, Settings, SettingsError};

/// Sets the difficulty of each round. Calls alternate: decide, then observe.
pub trait Director {
    /// Whether the player should be asked for a difficulty before each round.
    fn asks_player(&self) -> bool {
        false
    }

    /// Says what comes next and why. `choice` is the player's answer, if they were asked.
    fn decide(&mut self, choice: Option<Difficulty>) -> Decision;

    /// Learns how the round went.
    fn observe(&mut self, outcome: &Outcome);
}

/// A line in a registry of directors of type `D`.
#[derive(Debug)]
pub struct DirectorKind<D: ?Sized> {
    /// Its name in addresses, commands and logs.
    pub name: &'static str,
    /// What it does, in a sentence for players.
    pub summary: &'static str,
    /// Makes one, and fills in the settings that were left out.
    pub build: fn(&mut Settings) -> Result<Box<D>, SettingsError>,
}

/// What comes next, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Decision {
    /// How hard the round will be.
    pub difficulty: Difficulty,
    /// Why, in plain words.
    pub reason: String,
    /// The classes, rules or values that the method used.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub evidence: Map<String, Value>,
}

impl Decision {
    /// A decision with no evidence yet.
    pub fn new(difficulty: Difficulty, reason: impl Into<String>) -> Self {
        Self { difficulty, reason: reason.into(), evidence: Map::new() }
    }

    /// Adds one named piece of evidence.
    #[must_use]
    pub fn citing(mut self, name: &str, value: Value) -> Self {
        self.evidence.insert(name.to_owned(), value);
        self
    }
}

/// How a round went, in terms that every game shares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the player won.
    pub won: bool,
    /// By how much.
    pub margin: Margin,
    /// Each challenge that the player met, in order.
    pub challenges: Vec<Challenge>,
}

impl Outcome {
    /// An outcome with no challenges listed.
    pub fn new(won: bool, margin: Margin) -> Self {
        Self { won, margin, challenges: Vec::new() }
    }

    /// Lists the round's challenges.
    #[must_use]
    pub fn with_challenges(self, challenges: impl IntoIterator<Item = Challenge>) -> Self {
        Self { challenges: challenges.into_iter().collect(), ..self }
    }
}

/// One test within a round, such as an enemy, a room or a wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Challenge {
    /// Whether the player passed it.
    pub won: bool,
}

impl Challenge {
    /// A challenge that was passed or failed.
    pub fn new(won: bool) -> Self {
        Self { won }
    }
}
