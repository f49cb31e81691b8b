//! Brings a database of an older format up to date, in the transaction that opens it.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::{Connection, params};
use serde_json::json;
use tightrope_analysis::results::exclusion_of;
use tightrope_determinism::Seed;
use tightrope_study::{entry::Entry, protocol::Protocol};

use super::{add_version, create, person_hash, texts};

/// Format 1 kept ids and entries in ordinary rows, and a place by its number.
pub fn from_format_1(connection: &Connection, protocol: &Protocol) -> Result<()> {
    connection.execute_batch(
        "ALTER TABLE participants RENAME TO old_participants; ALTER TABLE entries RENAME TO old_entries;
         DROP TABLE study; DROP INDEX by_person;",
    )?;
    let person_key = create(connection, protocol)?;
    let mut versions = BTreeSet::new();
    let mut old =
        connection.prepare("SELECT number, person, place, simulated FROM old_participants")?;
    for row in old.query_map([], |row| row.try_into())? {
        let (number, person, place, simulated): (i64, Option<String>, u32, bool) = row?;
        let log = Entry::sum(move_entries(connection, number)?);
        let version = log.as_ref().map_or(protocol, |log| &log.protocol);
        let is_new = versions.insert(version.hash.clone());
        if is_new && version.name == protocol.name && version.matches_its_hash() {
            add_version(connection, version)?;
        }
        let conditions = match &log {
            Some(log) => log.assignment.conditions.clone(),
            None => protocol.order(place, Seed::new(0)),
        };
        connection.execute(
            "INSERT INTO participants SELECT number, key, ?, ?, ?, ?, simulated, finish, ?, entries, rounds, bytes, heard_at
             FROM old_participants WHERE number = ?",
            params![
                person.as_ref().map(|it| texts::add(connection, it)).transpose()?,
                person.as_ref().map(|it| person_hash(&person_key, it, simulated)),
                version.hash,
                json!(conditions).to_string(),
                log.as_ref().and_then(exclusion_of),
                number
            ],
        )?;
    }
    drop(old);
    // The numbers of deleted logs are not given again.
    Ok(connection.execute_batch(
        "DELETE FROM sqlite_sequence WHERE name = 'participants';
         INSERT INTO sqlite_sequence SELECT 'participants', seq FROM sqlite_sequence WHERE name = 'old_participants';
         DROP TABLE old_entries; DROP TABLE old_participants;",
    )?)
}

/// Moves each one as it is, and returns those that can be read.
fn move_entries(connection: &Connection, number: i64) -> Result<Vec<Entry>> {
    let mut old = connection.prepare_cached(
        "SELECT position, json FROM old_entries WHERE participant = ? ORDER BY position",
    )?;
    let mut entries = Vec::new();
    for row in old.query_map([number], |row| row.try_into())? {
        let (position, json): (u32, String) = row?;
        let row = params![number, position, texts::add(connection, &json)?];
        connection.prepare_cached("INSERT INTO entries VALUES (?, ?, ?)")?.execute(row)?;
        entries.extend(serde_json::from_str(&json).ok());
    }
    Ok(entries)
}
