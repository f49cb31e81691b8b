//! Adds entries to a log, once each has been checked against the log's protocol.

use std::sync::Arc;

use rusqlite::params;
use serde_json::{json, value::RawValue};
use tightrope_analysis::results::exclusion_of;
use tightrope_log::Log;
use tightrope_study::{Finish, StudyLog, entry::Entry, position::Position, protocol::Protocol};

use super::{Database, add_version, person_hash, texts};
use crate::{limits, refusal::Refusal};

/// How many participants' progress is kept in memory. Any other's is read again from their log.
const REMEMBERED: usize = 10_000;
const LONGEST_PERSON: usize = 256;

#[derive(Clone)]
pub struct Progress {
    pub protocol: Arc<Protocol>,
    pub position: Position,
    entries: u32,
}

impl Database {
    /// Whose log `key` opens.
    pub fn uploader(&self, key: &str) -> Result<i64, Refusal> {
        self.ensure_files_are_there()?;
        self.unerased_number(key)?.ok_or(Refusal::Unknown)
    }

    /// Stores those of `entries` that are new, and returns how many the log now has.
    pub fn append(
        &mut self,
        number: i64,
        from: u32,
        entries: &[&RawValue],
    ) -> Result<u32, Refusal> {
        let change = self.connection.unchecked_transaction()?;
        let (stored, mut bytes): (u32, i64) = change.query_row(
            "SELECT entries, bytes FROM participants WHERE number = ?",
            [number],
            |row| row.try_into(),
        )?;
        if from > stored {
            return Ok(stored);
        }
        let mut progress = self.progress_of(number, stored)?;
        for (position, json) in (from..).zip(entries) {
            let (entry, weight) = limits::read_entry(json.get())?;
            if position >= stored {
                bytes += weight as i64;
                limits::ensure_log_fits(bytes)?;
                progress = Some(self.store(number, progress, &entry)?);
            } else if self.entry(number, position)? != entry {
                return Err(Refusal::Diverged);
            }
        }
        let count = progress.as_ref().map_or(0, |it| it.entries);
        change.execute(
            "UPDATE participants SET entries = ?, bytes = ?, heard_at = unixepoch('subsec') WHERE number = ?",
            params![count, bytes, number],
        )?;
        change.commit()?;
        self.ensure_files_are_there()?;
        if let Some(progress) = progress {
            self.remember(number, progress);
        }
        Ok(count)
    }

    /// How far a log of this many entries has come, if it has begun.
    pub(super) fn progress_of(
        &self,
        number: i64,
        entries: u32,
    ) -> Result<Option<Progress>, Refusal> {
        if let Some(known) = self.progress.get(&number).filter(|it| it.entries == entries) {
            return Ok(Some(known.clone()));
        }
        if entries == 0 {
            return Ok(None);
        }
        let Entry::Began(log) = self.entry(number, 0)? else {
            return Err(Refusal::damaged("a log has no beginning"));
        };
        let (mut position, protocol) = (Position::new(&log), self.shared(&log.protocol));
        for at in 1..entries {
            position.advance(&protocol, &self.entry(number, at)?);
        }
        Ok(Some(Progress { protocol, position, entries }))
    }

    fn store(
        &self,
        number: i64,
        before: Option<Progress>,
        entry: &Entry,
    ) -> Result<Progress, Refusal> {
        let mut progress = match (before, entry) {
            (None, Entry::Began(log)) => self.begin(number, log)?,
            (None, _) | (_, Entry::Began(_)) => return Err(Refusal::Malformed),
            (Some(mut progress), _) => {
                progress.position.accept(&progress.protocol, entry)?;
                progress
            }
        };
        let json = serde_json::to_string(entry).or(Err(Refusal::Malformed))?;
        let row = params![number, progress.entries, texts::add(&self.connection, &json)?];
        self.connection.prepare_cached("INSERT INTO entries VALUES (?, ?, ?)")?.execute(row)?;
        progress.entries += 1;
        match entry {
            Entry::Round { .. } => {
                let count = "UPDATE participants SET rounds = rounds + 1 WHERE number = ?";
                self.connection.prepare_cached(count)?.execute([number])?;
            }
            Entry::Ended(finish) => self.end(number, *finish)?,
            _ => {}
        }
        Ok(progress)
    }

    fn begin(&self, number: i64, log: &StudyLog) -> Result<Progress, Refusal> {
        let (version, conditions, simulated, has_person): (String, String, bool, bool) =
            self.connection.query_row(
                "SELECT protocol, conditions, simulated, person IS NOT NULL FROM participants WHERE number = ?",
                [number],
                |row| row.try_into(),
            )?;
        let protocol = &log.protocol;
        let is_served = protocol.hash == version || self.versions.contains_key(&protocol.hash);
        if protocol.name != self.protocol.name || !is_served {
            return Err(Refusal::OtherStudy);
        }
        let position = Position::checked(log)?;
        let lengths = [
            log.pages.len(),
            log.blocks.len(),
            log.sessions.len(),
            log.rounds.len(),
            log.reloads.len(),
        ];
        if log.format != Log::FORMAT || log.finish.is_some() || lengths != [0; 5] {
            return Err(Refusal::Malformed);
        }
        let own_conditions = json!(log.assignment.conditions).to_string();
        // Bots are not analysed with people, so their places cannot upset the design.
        if !log.simulated && (simulated || protocol.places() > 1 && own_conditions != conditions) {
            return Err(Refusal::OtherPlace);
        }
        if let Some(person) =
            protocol.recruitment.person_in(&log.identifiers).filter(|_| !has_person)
        {
            self.name(number, person, simulated)?;
        }
        add_version(&self.connection, protocol)?;
        self.connection.execute(
            "UPDATE participants SET protocol = ?, conditions = ? WHERE number = ?",
            params![protocol.hash, own_conditions, number],
        )?;
        Ok(Progress { protocol: self.shared(protocol), position, entries: 0 })
    }

    /// For a log that names a person whom the joining did not.
    fn name(&self, number: i64, person: &str, simulated: bool) -> Result<(), Refusal> {
        let hash = person_hash(&self.person_key, person, simulated);
        if person.len() > LONGEST_PERSON || self.earlier_ending(Some(&hash))?.is_some() {
            return Err(Refusal::OtherPlace);
        }
        let row = params![texts::add(&self.connection, person)?, hash, number];
        self.connection
            .execute("UPDATE participants SET person = ?, person_hash = ? WHERE number = ?", row)?;
        Ok(())
    }

    fn end(&self, number: i64, finish: Finish) -> Result<(), Refusal> {
        let excluded = self.log(number).log.as_ref().and_then(exclusion_of);
        self.connection.execute(
            "UPDATE participants SET finish = ?, excluded = ? WHERE number = ?",
            params![json!(finish).as_str(), excluded, number],
        )?;
        Ok(())
    }

    fn shared(&self, protocol: &Protocol) -> Arc<Protocol> {
        self.versions.get(&protocol.hash).cloned().unwrap_or_else(|| Arc::new(protocol.clone()))
    }

    fn remember(&mut self, number: i64, progress: Progress) {
        self.progress.insert(number, progress);
        if self.progress.len() > REMEMBERED {
            self.progress.pop_first();
        }
    }
}
