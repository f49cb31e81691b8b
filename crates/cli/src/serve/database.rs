//! A study's SQLite file. Each call is one transaction, and is on the disk when it returns.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior::Immediate, params};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tightrope_analysis::intake::MAX_LOG_BYTES;
use tightrope_determinism::Seed;
use tightrope_session::study::{StudyLog, entry::Entry, protocol::Protocol};

use super::refusal::Refusal;
use crate::hash::sha256;

const FORMAT: u32 = 1;
const FILE: &str = "study.sqlite";
const MAX_PARTICIPANTS: u32 = 100_000;

pub struct Database {
    connection: Connection,
    protocol: Protocol,
}

/// A request for a place.
#[derive(Deserialize)]
pub struct Joining {
    pub key: String,
    pub person: Option<String>,
    #[serde(default)]
    pub simulated: bool,
    /// The place of a run that is under way, whose log is to be sent afresh.
    pub place: Option<u32>,
}

/// A row of the researcher's list.
#[derive(Serialize)]
pub struct Participant {
    pub number: i64,
    person: Option<String>,
    place: u32,
    /// Empty where each participant's order is drawn at random.
    conditions: Vec<String>,
    simulated: bool,
    /// `finished`, `screened-out`, `active` or `abandoned`.
    status: String,
    rounds: u32,
    pub entries: u32,
}

impl Database {
    pub fn open(folder: &Path, protocol: &Protocol) -> Result<Self> {
        const CURE: &str = "the database cannot be opened; check the folder and the disk's free space, or restore a back-up";
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).context(CURE)?;
        let mut connection = Connection::open(folder.join(FILE)).context(CURE)?;
        connection
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
            .context(CURE)?;
        let opening = connection.transaction_with_behavior(Immediate).context(CURE)?;
        match opening.pragma_query_value(None, "user_version", |row| row.get(0)).context(CURE)? {
            0 => {
                opening.execute_batch(include_str!("schema.sql")).context(CURE)?;
                opening.execute(
                    "INSERT INTO study VALUES (?, ?)",
                    params![protocol.name, protocol.places()],
                )?;
                opening.pragma_update(None, "user_version", FORMAT)?;
            }
            FORMAT => {}
            other => bail!(
                "its database is in format {other} and this release reads format {FORMAT}; update Tightrope"
            ),
        }
        let (name, places): (String, u32) = opening
            .query_row("SELECT name, places FROM study", [], |row| row.try_into())
            .context(CURE)?;
        ensure!(
            (&name, places) == (&protocol.name, protocol.places()),
            "it holds the study `{name}`, with {places} places to balance; give this one its own folder with --data"
        );
        opening.commit().context(CURE)?;
        Ok(Self { connection, protocol: protocol.clone() })
    }

    /// Gives a place. The same key, or the same person, gets the same one again.
    pub fn join(&mut self, joining: &Joining) -> Result<Value, Refusal> {
        let (key, places, patience) =
            (sha256(&joining.key), self.protocol.places(), self.patience());
        let change = self.connection.transaction_with_behavior(Immediate)?;
        let own = change.query_row("SELECT place FROM participants WHERE key = ?", [&key], |row| {
            row.get::<_, u32>(0)
        });
        if let Some(place) = own.optional()? {
            return Ok(json!({ "place": place }));
        }
        let earlier: Option<(u32, bool)> = change
            .query_row(
                "SELECT place, finish IS NOT NULL AS ended FROM participants WHERE person = ? AND simulated = ? ORDER BY ended DESC",
                params![joining.person, joining.simulated],
                |row| row.try_into(),
            )
            .optional()?;
        let place = match (joining.place, earlier) {
            (Some(kept), _) => kept % places,
            (None, Some((_, true))) => return Ok(json!({ "has_taken_part": true })),
            (None, Some((place, false))) => place,
            (None, None) => least_held(&change, places, joining.simulated, patience)?,
        };
        if change.query_row("SELECT count(*) FROM participants", [], |row| row.get::<_, u32>(0))?
            >= MAX_PARTICIPANTS
        {
            return Err(Refusal::Full);
        }
        change.execute(
            "INSERT INTO participants (key, person, place, simulated, heard_at) VALUES (?, ?, ?, ?, unixepoch('subsec'))",
            params![key, joining.person, place, joining.simulated],
        )?;
        change.commit()?;
        Ok(json!({ "place": place }))
    }

    pub fn number(&self, key: &str) -> Result<Option<i64>, Refusal> {
        let mut query =
            self.connection.prepare_cached("SELECT number FROM participants WHERE key = ?")?;
        Ok(query.query_row([sha256(key)], |row| row.get(0)).optional()?)
    }

    /// Stores those of `entries` that are new, and returns how many the log now has.
    pub fn append(&mut self, number: i64, from: u32, entries: &[Entry]) -> Result<u32, Refusal> {
        let change = self.connection.transaction_with_behavior(Immediate)?;
        let (mut stored, mut bytes): (u32, i64) = change.query_row(
            "SELECT entries, bytes FROM participants WHERE number = ?",
            [number],
            |row| row.try_into(),
        )?;
        if from > stored {
            return Ok(stored);
        }
        let (mut rounds, mut finish) = (0, None);
        for (position, entry) in (from..).zip(entries) {
            let json = json!(entry).to_string();
            if position < stored {
                let mut query = change.prepare_cached(
                    "SELECT json FROM entries WHERE participant = ? AND position = ?",
                )?;
                if query.query_row(params![number, position], |row| row.get::<_, String>(0))?
                    != json
                {
                    return Err(Refusal::Diverged);
                }
                continue;
            }
            (stored, bytes) = (stored + 1, bytes + json.len() as i64);
            match entry {
                _ if bytes > MAX_LOG_BYTES as i64 => return Err(Refusal::TooLarge),
                _ if matches!(entry, Entry::Began(_)) != (position == 0) => {
                    return Err(Refusal::Malformed);
                }
                Entry::Round { .. } => rounds += 1,
                Entry::Ended(how) => finish = json!(how).as_str().map(str::to_owned),
                _ => {}
            }
            change
                .prepare_cached("INSERT INTO entries VALUES (?, ?, ?)")?
                .execute(params![number, position, json])?;
        }
        change.execute(
            "UPDATE participants SET entries = ?, bytes = ?, rounds = rounds + ?, finish = coalesce(?, finish),
             heard_at = unixepoch('subsec') WHERE number = ?",
            params![stored, bytes, rounds, finish, number],
        )?;
        change.commit()?;
        Ok(stored)
    }

    /// Leaves nothing of the log in the database's files. Returns whether there was one.
    pub fn delete(&mut self, number: i64) -> Result<bool, Refusal> {
        let deleted =
            self.connection.execute("DELETE FROM participants WHERE number = ?", [number])?;
        self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        Ok(deleted > 0)
    }

    pub fn participants(&self) -> Result<Vec<Participant>, Refusal> {
        let mut query = self.connection.prepare(
            "SELECT number, person, place, simulated, rounds, entries,
             coalesce(finish, iif(heard_at > unixepoch('subsec') - ?, 'active', 'abandoned')) FROM participants ORDER BY number",
        )?;
        let is_placed = self.protocol.places() > 1;
        let rows = query.query_map([self.patience()], |row| {
            let (number, person, place, simulated, rounds, entries, status) = row.try_into()?;
            let conditions =
                if is_placed { self.protocol.order(place, Seed::new(0)) } else { Vec::new() };
            Ok(Participant {
                number,
                person,
                place,
                conditions,
                simulated,
                status,
                rounds,
                entries,
            })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn log(&self, number: i64) -> Result<Option<StudyLog>, Refusal> {
        let mut query = self
            .connection
            .prepare_cached("SELECT json FROM entries WHERE participant = ? ORDER BY position")?;
        let entry = |row: &rusqlite::Row| -> Result<Entry, Refusal> {
            serde_json::from_str(&row.get::<_, String>(0)?)
                .map_err(|error| Refusal::Storage(error.to_string()))
        };
        Ok(Entry::sum(query.query_and_then([number], entry)?.collect::<Result<Vec<_>, _>>()?))
    }

    fn patience(&self) -> f64 {
        60.0 * self.protocol.design.abandoned_minutes
    }
}

/// The first of the places that the fewest hold. Someone holds theirs if they finished, or were
/// heard from within `patience` seconds.
fn least_held(
    connection: &Connection,
    places: u32,
    simulated: bool,
    patience: f64,
) -> rusqlite::Result<u32> {
    let mut holders = connection.prepare_cached(
        "SELECT count(DISTINCT coalesce(person, number)) FROM participants WHERE simulated = ? AND place = ?
         AND (finish = 'finished' OR finish IS NULL AND heard_at > unixepoch('subsec') - ?)",
    )?;
    let count =
        |place: u32| holders.query_row(params![simulated, place, patience], |row| row.get(0));
    let counts: Vec<u32> = (0..places).map(count).collect::<rusqlite::Result<_>>()?;
    Ok((0..places).min_by_key(|place| counts[*place as usize]).unwrap_or(0))
}
