//! Where a log came from, and what was wrong with one that could not be read.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    /// Someone else chose this name, so it may hold a recruiter's id.
    pub file: String,
    /// Its number in a bundle, or on a server.
    pub log: Option<u64>,
}

/// A file, or a log in it, that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fault {
    pub source: Source,
    pub message: String,
    /// The recruiter's ids that could still be made out in it.
    pub identifiers: Vec<String>,
}

/// Something that the researcher should look into, as it is shown to them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Problem {
    pub source: String,
    pub message: String,
}

/// A part of its database that a study's server could not read.
#[derive(Clone, Debug, Deserialize)]
pub struct ServerProblem {
    pub number: Option<u64>,
    pub message: String,
}

impl Source {
    pub fn file(name: &str) -> Self {
        Self { file: name.to_owned(), log: None }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.log {
            Some(number) => write!(formatter, "{}, log {number}", self.file),
            None => formatter.write_str(&self.file),
        }
    }
}

impl Fault {
    pub fn new(source: Source, message: impl Into<String>) -> Self {
        Self { source, message: message.into(), identifiers: Vec::new() }
    }

    pub fn unreadable(name: &str, error: impl fmt::Display) -> Self {
        Self::new(Source::file(name), format!("cannot be read ({error}); check the path"))
    }

    /// A fault in `text`, which need not be whole.
    pub(super) fn in_text(source: Source, message: String, text: &str) -> Self {
        let read = || {
            let rest = text.split_once("\"identifiers\"")?.1.trim_start().strip_prefix(':')?;
            BTreeMap::<String, Value>::deserialize(&mut serde_json::Deserializer::from_str(rest))
                .ok()
        };
        let spell = |id: Value| id.as_str().map_or_else(|| id.to_string(), str::to_owned);
        let identifiers = read().unwrap_or_default().into_values().map(spell).collect();
        Self { source, message, identifiers }
    }
}

impl From<Problem> for Fault {
    fn from(Problem { source, message }: Problem) -> Self {
        Self::new(Source::file(&source), message)
    }
}

impl fmt::Display for ServerProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.number {
            Some(number) => write!(formatter, "the server could not read its log {number}: "),
            None => write!(formatter, "the server could not read all its logs: "),
        }?;
        write!(formatter, "{:.400}", self.message)
    }
}
