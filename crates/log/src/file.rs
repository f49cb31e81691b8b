//! Logs as JSON text: one log, or a bundle of them.

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::Value;

use crate::{Block, Log, StudyRound, whole_sessions};

/// The most bytes that a file of logs may have. An hour's play takes 2 MB at most.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Why some text holds no logs that this release can read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// It is cut short, or was edited into another shape.
    #[error("{0}; this is not a whole Tightrope log, so download it again")]
    Damaged(String),
    /// A later release wrote it.
    #[error("it is in log format {0} and this release reads format {known}; update Tightrope", known = Log::FORMAT)]
    Format(u32),
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object with a `format`")]
struct Outline {
    format: u32,
    logs: Option<Vec<Kind>>,
    protocol: Option<IgnoredAny>,
}

/// Only a study's log has a protocol.
#[derive(Deserialize)]
#[serde(expecting = "a log")]
struct Kind {
    protocol: Option<IgnoredAny>,
}

/// The part of a study's log that can be replayed.
#[derive(Deserialize)]
struct Played {
    id: String,
    blocks: Vec<Block>,
    sessions: Vec<Log>,
    rounds: Vec<StudyRound>,
}

#[derive(Serialize, Deserialize)]
struct Bundle<L> {
    format: u32,
    logs: L,
}

/// Reads one log, or all those of a [`bundle`]. A study's log gives one for each of its sessions.
pub fn read_logs(text: &str) -> Result<Vec<Log>, FileError> {
    let outline: Outline = parse(text)?;
    if outline.format != Log::FORMAT {
        return Err(FileError::Format(outline.format));
    }
    let is_bundle = outline.logs.is_some();
    let first = outline.logs.into_iter().flatten().next();
    if first.map_or(outline.protocol, |first| first.protocol).is_none() {
        return read_all(text, is_bundle);
    }
    let sessions = |Played { id, blocks, sessions, rounds }| {
        whole_sessions(sessions, &blocks, &rounds)
            .map_err(|gap| FileError::Damaged(format!("in log {id:.40}, {gap}")))
    };
    let logs: Result<Vec<_>, _> = read_all(text, is_bundle)?.into_iter().map(sessions).collect();
    Ok(logs?.into_iter().flatten().collect())
}

fn read_all<L: DeserializeOwned>(text: &str, is_bundle: bool) -> Result<Vec<L>, FileError> {
    match is_bundle {
        true => parse(text).map(|it: Bundle<Vec<L>>| it.logs),
        false => parse(text).map(|log| vec![log]),
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    let mut json = serde_json::Deserializer::from_str(text);
    let read = serde_path_to_error::deserialize(&mut json).map_err(|error| error.to_string());
    read.and_then(|it| json.end().map(|()| it).map_err(|error| error.to_string()))
        .map_err(FileError::Damaged)
}

/// Several logs as one JSON file.
pub fn bundle(logs: &[Log]) -> String {
    pretty(&Bundle { format: Log::FORMAT, logs })
}

/// The JSON Schema of a log.
pub fn schema() -> Value {
    schemars::schema_for!(Log).to_value()
}

impl Log {
    /// The log as a JSON file.
    pub fn to_json(&self) -> String {
        pretty(self)
    }
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("logs have string keys only") + "\n"
}
