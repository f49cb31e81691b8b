//! The log's types. Their doc comments are the descriptions in the published schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tightrope_adapt::{Challenge, Decision, Difficulty, Margin, Outcome};

use crate::{Frames, Inputs, Setup, Versions, versions};

/// The record of one session of Tightrope.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Log {
    /// The version of this format.
    #[schemars(extend("const" = Log::FORMAT))]
    pub format: u32,
    /// The release of Tightrope that began it.
    pub release: String,
    /// A checksum of that build's games and directors.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
    /// The version of the game when the session began, by the game's name. Absent means 1.
    #[serde(default)]
    pub rules: BTreeMap<String, u32>,
    /// The version of the director then. Absent means 1.
    #[serde(default = "versions::first", skip_serializing_if = "versions::is_first")]
    pub director_version: u32,
    /// The same in every copy of this log: random in a browser, made from the setup otherwise.
    pub id: String,
    /// When play began by the player's clock, as ISO 8601 in UTC. Only browsers record it.
    pub started_at: Option<String>,
    /// Whether a bot played.
    pub simulated: bool,
    /// Whether and how the session ended.
    pub status: Status,
    /// What was played.
    pub setup: Setup,
    /// The rounds that were played to their end.
    pub rounds: Vec<RoundRecord>,
    /// The round that was under way, if any.
    pub unfinished: Option<Unfinished>,
    /// Pauses, losses of focus and reloads, in order.
    pub interruptions: Vec<Interruption>,
    /// Frame times. Only browsers record them.
    pub frames: Option<Frames>,
    /// The player's settings when play began, then after each change. Only browsers record them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub player_settings: Vec<SettingsChange>,
}

impl Log {
    /// The format that this release writes.
    pub const FORMAT: u32 = 1;

    /// A copy with no finished rounds, whose cost does not grow with their number.
    #[must_use]
    pub fn without_rounds(&self) -> Self {
        Self {
            release: self.release.clone(),
            build: self.build.clone(),
            rules: self.rules.clone(),
            id: self.id.clone(),
            started_at: self.started_at.clone(),
            setup: self.setup.clone(),
            rounds: Vec::new(),
            unfinished: self.unfinished.clone(),
            interruptions: self.interruptions.clone(),
            frames: self.frames.clone(),
            player_settings: self.player_settings.clone(),
            ..*self
        }
    }

    /// The points of all finished rounds.
    pub fn score(&self) -> u64 {
        self.rounds.iter().map(|round| u64::from(round.score)).sum()
    }

    /// The latest `at_ms` in it, before which nothing new may be dated.
    pub fn latest_ms(&self) -> u64 {
        let interruptions = self.interruptions.iter().map(|it| it.at_ms);
        interruptions.chain(self.player_settings.iter().map(|it| it.at_ms)).max().unwrap_or(0)
    }

    /// The ticks of all rounds, finished or not.
    pub fn ticks(&self) -> u64 {
        let finished = self.rounds.iter().map(|round| round.ticks);
        finished.chain(self.unfinished.as_ref().map(|round| round.ticks)).map(u64::from).sum()
    }
}

/// Whether and how a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It can be carried on.
    Open,
    /// Every round was played.
    Completed,
    /// The player chose to finish.
    Stopped,
}

/// A round that was played to its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoundRecord {
    /// Its place in the session, from 1.
    pub number: u32,
    /// The game's name.
    pub game: String,
    /// The director's name.
    pub director: String,
    /// The versions that played it, if they are not those that the session began under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub versions: Option<Versions>,
    /// How hard it was on the game's scale.
    #[schemars(range(min = 0, max = 1))]
    pub difficulty: f64,
    /// Whether the player won.
    pub won: bool,
    /// From -1 (lost at once) to 1 (won with ease).
    #[schemars(range(min = -1, max = 1))]
    pub margin: f64,
    /// Why it ended, in the game's words.
    pub cause: String,
    /// Whether it brought a journey to its ending.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ends_journey: bool,
    /// The points scored in it.
    pub score: u32,
    /// Each challenge that the player met, in order.
    pub challenges: Vec<Challenge>,
    /// The difficulty that the player asked for, if the director asked.
    pub choice: Option<Difficulty>,
    /// The player's thumbs up (true) or down (false) after it, if they gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub liked: Option<bool>,
    /// What the director decided before it, and why.
    pub decision: Decision,
    /// The game's attributes for it.
    pub plan: Value,
    /// What the game measured in it.
    pub measures: Value,
    /// What a researcher's own game said had happened in it. Our games' events come from replay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Value>,
    /// Its length, at 60 ticks a second. Pauses are not counted.
    pub ticks: u32,
    /// Runs of `buttons:ticks`. Buttons add up: up 1, down 2, left 4, right 8, A 16, B 32,
    /// items 64 to 512, C 1024. A third number is a reading of the player's body, in thousandths.
    #[schemars(with = "String")]
    pub inputs: Inputs,
    /// Fingerprints of the game's state after every 1,800 ticks, and after the last.
    pub checksums: Vec<String>,
}

impl RoundRecord {
    /// How it went, as a general director is told.
    pub fn outcome(&self) -> Outcome {
        let outcome = Outcome::new(self.won, Margin::nearest(self.margin));
        outcome.with_challenges(self.challenges.clone()).with_measures(&self.measures)
    }
}

/// A round that was under way. Its fields mean the same as a finished round's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Unfinished {
    /// Its place in the session, from 1.
    pub number: u32,
    /// The versions that played it, if they are not those that the session began under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub versions: Option<Versions>,
    /// The difficulty that the player asked for, if the director asked.
    pub choice: Option<Difficulty>,
    /// What the director decided before it, and why.
    pub decision: Decision,
    /// The game's attributes for it.
    pub plan: Value,
    /// Its length so far.
    pub ticks: u32,
    /// The buttons so far.
    #[schemars(with = "String")]
    pub inputs: Inputs,
    /// The fingerprints so far.
    pub checksums: Vec<String>,
}

/// Something that broke into play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Interruption {
    /// What it was.
    pub kind: InterruptionKind,
    /// The round that was under way or came next.
    pub round: u32,
    /// Ticks into that round.
    pub tick: u32,
    /// Milliseconds since `started_at`.
    pub at_ms: u64,
}

/// What broke into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum InterruptionKind {
    /// The game stopped, for any reason.
    Paused,
    /// It carried on.
    Resumed,
    /// The page lost the keyboard or was hidden.
    FocusLost,
    /// The page was loaded again and picked the session up.
    Reloaded,
}

/// The player's settings from some moment on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SettingsChange {
    /// The round that was under way or came next.
    pub round: u32,
    /// Ticks into that round.
    pub tick: u32,
    /// Milliseconds since `started_at`.
    pub at_ms: u64,
    /// What was in use.
    pub settings: PlayerSettings,
}

/// How a game looked, sounded and was controlled. None of it reaches the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PlayerSettings {
    /// In percent, and 0 with the sound off.
    #[schemars(range(max = 100))]
    pub volume: u8,
    /// The same for the music. Absent where the games had none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 100))]
    pub music: Option<u8>,
    /// Whether shake, flashes and moving scenery were off, by the player's choice or the system's.
    pub reduced_motion: bool,
    /// Whether contrast was raised, by the player's choice or the system's.
    pub high_contrast: bool,
    /// Whether the page filled the screen.
    pub fullscreen: bool,
    /// The keys that the player had chosen: a `KeyboardEvent.code`, and its button as in `inputs`.
    pub keys: BTreeMap<String, u16>,
    /// What they were playing with: `keyboard`, `touch` or `gamepad`. Earlier logs do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}
