//! A participant's log. Its doc comments are the descriptions in the published schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tightrope_determinism::Seed;
use tightrope_log::{Block, Log, StudyRound, whole_sessions};

use crate::{device::Device, protocol::Protocol};

/// The record of one participant in a study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StudyLog {
    /// The version of this format.
    #[schemars(extend("const" = Log::FORMAT))]
    pub format: u32,
    /// The same in every copy of this log. It says nothing of the person.
    pub id: String,
    /// When they consented by their own clock, as ISO 8601 in UTC. A pilot records no time.
    pub started_at: Option<String>,
    /// Whether a bot played.
    pub simulated: bool,
    /// How it ended, once it has.
    pub finish: Option<Finish>,
    /// The recruiter's parameters, such as `PROLIFIC_PID`. These identify a person.
    pub identifiers: BTreeMap<String, String>,
    /// What they took part on. A pilot has none, nor has an earlier log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<Device>,
    /// What they were given.
    pub assignment: Assignment,
    /// The protocol as it was run, with its `name`, its `hash` and its instruments.
    #[schemars(with = "BTreeMap<String, Value>")]
    pub protocol: Protocol,
    /// Each page that was read or answered, in order.
    pub pages: Vec<Page>,
    /// Each block that was begun, in order. Practice and checkpoints are blocks too.
    pub blocks: Vec<Block>,
    /// A log for each director's run, less its rounds. With memory carried over, blocks share one.
    pub sessions: Vec<Log>,
    /// The rounds of all blocks, in order.
    pub rounds: Vec<StudyRound>,
    /// Each time that the page was loaded again.
    pub reloads: Vec<Reload>,
}

/// How a participant's run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    /// Every step was done.
    Finished,
    /// They ran out of tries at a checkpoint, or failed too many attention checks.
    ScreenedOut,
}

/// What a participant was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Assignment {
    /// Their place among the design's conditions or orders, from 0.
    pub place: u32,
    /// What picked it: `server`, `jatos`, `datapipe`, `chance`, `pilot` or `rehearsal`.
    pub by: String,
    /// Their conditions, in order.
    pub conditions: Vec<String>,
    /// The source of their randomness.
    #[schemars(with = "String")]
    pub seed: Seed,
}

/// A page that was read or answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Page {
    /// The `id` of the protocol's step.
    pub step: String,
    /// The condition that it belongs to, if it is repeated for each.
    pub condition: Option<String>,
    /// For a rating, the index in `rounds` of the round that was rated.
    pub round: Option<u32>,
    /// When it was left, in milliseconds since `started_at`.
    pub at_ms: u64,
    /// The answers, in the order of the step's items.
    pub answers: Vec<Answer>,
    /// The items' ids in the order shown, if they were shuffled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<String>,
}

/// The answer to one item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    /// The item's `id`.
    pub item: String,
    /// A number as given and never reversed, a label or a list of them, a condition's name, text, whether
    /// a box was ticked, or null if skipped.
    pub value: Value,
    /// Whether an attention check was passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    /// Its options in the order shown, if they were shuffled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<String>,
}

/// The page was loaded again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reload {
    /// The `id` of the step that was showing.
    pub step: String,
    /// Milliseconds since `started_at`.
    pub at_ms: u64,
}

impl StudyLog {
    /// Each of its sessions as a whole log, which can be replayed.
    ///
    /// The error names the first round that is missing or out of place.
    pub fn logs(&self) -> Result<Vec<Log>, String> {
        whole_sessions(self.sessions.clone(), &self.blocks, &self.rounds)
    }

    /// The log as a JSON file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("logs have string keys only") + "\n"
    }

    /// The JSON Schema of a study's log.
    pub fn schema() -> Value {
        schemars::schema_for!(StudyLog).to_value()
    }
}
