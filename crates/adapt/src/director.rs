use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Difficulty, Margin, Message, Reason, Settings, SettingsError, directors::Target};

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

    /// Learns of a round that it did not decide, such as one that an earlier version of it did.
    fn recall(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.decide(Some(difficulty));
        self.observe(outcome);
    }

    /// Learns how the round went, when it was played at another difficulty than the one decided.
    /// A director that has no model of the levels takes only the outcome.
    fn observe_at(&mut self, _difficulty: Difficulty, outcome: &Outcome) {
        self.observe(outcome);
    }

    /// The player's chance of winning a round of this difficulty, if the director has a model of it.
    fn chance(&self, _difficulty: Difficulty) -> Option<f64> {
        None
    }

    /// Says which of the `offered` difficulties, in rising order, best meets `target`. It changes
    /// nothing. `None` if none is offered, or if the director cannot weigh them.
    fn decide_among(&self, _offered: &[Difficulty], _target: Target) -> Option<Decision> {
        None
    }

    /// Settings that build this director again, with all that it has learnt.
    fn save(&self) -> Settings;
}

/// A line in a registry of directors of type `D`.
#[derive(Debug)]
pub struct DirectorKind<D: ?Sized> {
    /// Its name in addresses, commands and logs.
    pub name: &'static str,
    /// Raised whenever the same settings and outcomes would give other decisions. Wording does not count.
    pub version: u32,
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
    /// The same, a message for each sentence, for showing it in another language.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sentences: Vec<Message>,
    /// The difficulty at which the director believes that the player wins at its target rate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Difficulty>,
    /// The 90% credible interval of that estimate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<[Difficulty; 2]>,
    /// The director's chance, from 0 to 1, that the player wins this round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub predicted: Option<f64>,
    /// The classes, rules or values that the method used.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub evidence: Map<String, Value>,
}

impl Decision {
    /// A decision with no evidence yet.
    pub fn new(difficulty: Difficulty, reason: impl Into<Reason>) -> Self {
        let (Reason { english: reason, sentences }, evidence) = (reason.into(), Map::new());
        Self {
            difficulty,
            reason,
            sentences,
            estimate: None,
            interval: None,
            predicted: None,
            evidence,
        }
    }

    /// Adds to the end of its reason.
    pub fn add_reason(&mut self, Reason { english, sentences }: Reason) {
        self.reason = format!("{} {english}", self.reason);
        self.sentences.extend(sentences);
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
    /// By how much. Exactly 0 means that the round was not graded.
    pub margin: Margin,
    /// Each challenge that the player met, in order.
    pub challenges: Vec<Challenge>,
    /// Whatever else the game counted, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub measures: BTreeMap<String, f64>,
    /// The game's own signs of skill, by name, such as the share of attacks dodged. `flow` uses those
    /// that its profile has found to predict wins.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub readings: BTreeMap<String, f64>,
}

impl Outcome {
    /// An outcome with no challenges listed.
    pub fn new(won: bool, margin: Margin) -> Self {
        let (challenges, measures, readings) = Default::default();
        Self { won, margin, challenges, measures, readings }
    }

    /// A bare win or loss.
    pub fn ungraded(won: bool) -> Self {
        Self::new(won, Margin::nearest(0.0))
    }

    /// Takes the numbers among a JSON object's fields as its measures, and those in its field
    /// `readings` as its readings.
    #[must_use]
    pub fn with_measures(self, object: &Value) -> Self {
        let [measures, readings] = [object, &object["readings"]].map(|object| {
            let fields = object.as_object().into_iter().flatten();
            // `collect` would add a sort to each game's download.
            let mut numbers = BTreeMap::new();
            numbers
                .extend(fields.filter_map(|(name, value)| Some((name.clone(), value.as_f64()?))));
            numbers
        });
        Self { measures, readings, ..self }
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
