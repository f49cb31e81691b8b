//! What the researcher may read. A damaged part of the database is named, and the rest is given.

use rusqlite::{OptionalExtension, params};
use serde::Serialize;
use serde_json::{Value, json};
use tightrope_study::{StudyLog, entry::Entry};

use super::{Database, texts};
use crate::refusal::Refusal;

/// A row of the researcher's list.
#[derive(Serialize)]
struct Participant {
    number: i64,
    person: Option<String>,
    /// None if the protocol no longer has their conditions.
    place: Option<u32>,
    conditions: Vec<String>,
    simulated: bool,
    /// `finished`, `screened-out`, `active` or `abandoned`.
    status: String,
    /// Why the protocol's rules leave their finished log out.
    excluded: Option<String>,
    rounds: u32,
    entries: u32,
}

#[derive(Serialize)]
pub struct Problem {
    number: i64,
    message: String,
}

pub struct ReadLog {
    /// As far as it can be read.
    pub log: Option<StudyLog>,
    pub problem: Option<Problem>,
}

impl Database {
    /// Every number that has been given, whether or not it still has a log.
    pub fn numbers(&self) -> Result<std::ops::RangeInclusive<i64>, Refusal> {
        let last =
            |query: &str| self.connection.query_row(query, [], |row| row.get::<_, Option<i64>>(0));
        let last = last("SELECT max(number) FROM participants")
            .or_else(|_| last("SELECT max(seq) FROM sqlite_sequence"))?;
        Ok(1..=last.unwrap_or(0))
    }

    pub fn participants(&self) -> Result<Value, Refusal> {
        let (mut participants, mut problems) = (Vec::new(), Vec::new());
        // One at a time, since a scan would end at the first damaged page.
        for number in self.numbers()?.filter(|number| !self.erasures.hides(*number)) {
            match self.participant(number) {
                Ok(participant) => participants.extend(participant),
                Err(error) => problems.push(Problem { number, message: error.to_string() }),
            }
        }
        let erasing = self.erasures.count();
        Ok(json!({ "participants": participants, "problems": problems, "erasing": erasing }))
    }

    pub fn log(&self, number: i64) -> ReadLog {
        let mut entries = Vec::new();
        let read = if self.erasures.hides(number) {
            Ok(())
        } else {
            self.read_entries(number, &mut entries)
        };
        let problem = read.err().map(|error| {
            let part = if entries.is_empty() { "none of it" } else { "only its first part" };
            Problem { number, message: format!("{part} can be read, as {error}") }
        });
        ReadLog { log: Entry::sum(entries), problem }
    }

    pub(super) fn entry(&self, number: i64, position: u32) -> Result<Entry, Refusal> {
        let mut query = self
            .connection
            .prepare_cached("SELECT json FROM entries WHERE participant = ? AND position = ?")?;
        self.entry_in(query.query_row(params![number, position], |row| row.get(0))?)
    }

    fn read_entries(&self, number: i64, entries: &mut Vec<Entry>) -> Result<(), Refusal> {
        let mut query = self
            .connection
            .prepare_cached("SELECT json FROM entries WHERE participant = ? ORDER BY position")?;
        for text in query.query_map([number], |row| row.get(0))? {
            entries.push(self.entry_in(text?)?);
        }
        Ok(())
    }

    fn entry_in(&self, text: i64) -> Result<Entry, Refusal> {
        // The parser's own message could quote a participant.
        serde_json::from_str(&texts::get(&self.connection, text)?)
            .or(Err(Refusal::damaged("an entry is not whole")))
    }

    fn participant(&self, number: i64) -> Result<Option<Participant>, Refusal> {
        let mut query = self.connection.prepare_cached(
            "SELECT *, coalesce(finish, iif(heard_at > unixepoch('subsec') - ?, 'active', 'abandoned')) AS status
             FROM participants WHERE number = ?",
        )?;
        let participant = |row: &rusqlite::Row| {
            let conditions: Vec<String> =
                serde_json::from_str(&row.get::<_, String>("conditions")?).unwrap_or_default();
            let person = row.get::<_, Option<i64>>("person")?;
            Ok(Participant {
                number,
                person: person.map(|id| texts::get(&self.connection, id)).transpose()?,
                place: if self.protocol.places() > 1 {
                    self.place_of(&conditions)
                } else {
                    Some(0)
                },
                conditions,
                simulated: row.get("simulated")?,
                status: row.get("status")?,
                excluded: row.get("excluded")?,
                rounds: row.get("rounds")?,
                entries: row.get("entries")?,
            })
        };
        Ok(query.query_row(params![self.patience(), number], participant).optional()?)
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Unreadable(problem.message)
    }
}
