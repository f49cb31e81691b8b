//! A study's SQLite file. Each call is one transaction, and is on the disk when it returns.

mod appending;
mod erasing;
mod file;
mod joining;
mod migration;
mod reading;
mod texts;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, bail, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior::Immediate, params};
use serde_json::json;
use tightrope_study::protocol::Protocol;

use self::{appending::Progress, erasing::Erasures};
pub use self::{
    erasing::{Reason, Withdrawal},
    file::{is_beside_database, is_database},
    joining::Joining,
    reading::Problem,
};
use super::{
    keys::{self, Key},
    refusal::Refusal,
};
use crate::keys::sha256;

const FORMAT: u32 = 2;

pub struct Database {
    connection: Connection,
    folder: PathBuf,
    identity: [Option<u64>; 2],
    /// The version that newcomers get.
    protocol: Arc<Protocol>,
    /// Every version that has been served, by hash.
    versions: BTreeMap<String, Arc<Protocol>>,
    person_key: Key,
    ticket_key: Key,
    /// By participant's number, so that an upload need not read the log before it.
    progress: BTreeMap<i64, Progress>,
    erasures: Erasures,
}

impl Database {
    pub fn open(folder: &Path, protocol: &Protocol) -> Result<Self> {
        let path = file::prepare(folder)
            .or_else(|error| bail!("the database cannot be opened ({error}); check the folder"))?;
        let mut connection = Connection::open(path).map_err(Refusal::from)?;
        set_up(&mut connection, protocol).map_err(|error| {
            match error.downcast::<rusqlite::Error>() {
                Ok(error) => Refusal::from(error).into(),
                Err(other) => other,
            }
        })?;
        let (person_key, ticket_key): (String, String) = connection
            .query_row("SELECT person_key, ticket_key FROM study", [], |row| row.try_into())
            .map_err(Refusal::from)?;
        let mut database = Self {
            versions: versions(&connection)?,
            connection,
            folder: folder.to_owned(),
            identity: file::identity(folder),
            protocol: Arc::new(protocol.clone()),
            person_key: Key::new(&person_key),
            ticket_key: Key::new(&ticket_key),
            progress: BTreeMap::new(),
            erasures: Erasures::left_in(folder),
        };
        _ = database.finish_erasures();
        Ok(database)
    }

    /// The other versions of the protocol that people have begun under, and how many have.
    pub fn earlier_versions(&self) -> Result<Vec<(&Protocol, u32)>, Refusal> {
        let mut query = self.connection.prepare(
            "SELECT protocol, count(*) FROM participants WHERE entries > 0 AND NOT simulated AND protocol != ? GROUP BY protocol",
        )?;
        let counts = query.query_map([&self.protocol.hash], |row| row.try_into())?;
        let counts: Vec<(String, u32)> = counts.collect::<Result<_, _>>()?;
        let known = |(hash, count): &(String, u32)| Some((&**self.versions.get(hash)?, *count));
        Ok(counts.iter().filter_map(known).collect())
    }

    pub fn has_people(&self) -> Result<bool, Refusal> {
        let query = "SELECT EXISTS (SELECT 1 FROM participants WHERE NOT simulated)";
        Ok(self.connection.query_row(query, [], |row| row.get(0))?)
    }

    /// Leaves everything in the one file. The error says why it could not.
    pub fn close(&mut self) -> Result<(), Refusal> {
        self.ensure_files_are_there()?;
        self.finish_erasures()?;
        self.empty_write_ahead_log()
    }

    fn number(&self, key: &str) -> Result<Option<i64>, Refusal> {
        let mut query =
            self.connection.prepare_cached("SELECT number FROM participants WHERE key = ?")?;
        Ok(query.query_row([sha256(key)], |row| row.get(0)).optional()?)
    }

    /// Call it before saying that anything is stored or erased.
    fn ensure_files_are_there(&self) -> Result<(), Refusal> {
        if file::identity(&self.folder) == self.identity {
            Ok(())
        } else {
            Err(Refusal::FolderGone)
        }
    }

    fn empty_write_ahead_log(&self) -> Result<(), Refusal> {
        let checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)";
        let is_blocked = self.connection.query_row(checkpoint, [], |row| row.get(0))?;
        if is_blocked { Err(Refusal::InUse) } else { Ok(()) }
    }

    /// The seconds of silence after which someone no longer holds their place.
    fn patience(&self) -> f64 {
        60.0 * self.protocol.design.abandoned_minutes
    }
}

/// Bots' ids are apart from people's.
fn person_hash(key: &Key, person: &str, simulated: bool) -> String {
    key.sign(&json!([person, simulated]))
}

fn set_up(connection: &mut Connection, protocol: &Protocol) -> Result<()> {
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;",
    )?;
    let opening = connection.transaction_with_behavior(Immediate)?;
    let format: u32 = opening.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(
        format <= FORMAT,
        "its database is in format {format} and this release reads format {FORMAT}; update Tightrope"
    );
    if format > 0 {
        let name: String = opening.query_row("SELECT name FROM study", [], |row| row.get(0))?;
        ensure!(
            name == protocol.name,
            "it holds the study `{name}`; give this one its own folder with --data"
        );
    }
    match format {
        0 => _ = create(&opening, protocol)?,
        1 => migration::from_format_1(&opening, protocol)?,
        _ => {}
    }
    add_version(&opening, protocol)?;
    opening.commit()?;
    // Waiting for another program's lock would hold up every participant.
    Ok(connection.busy_timeout(Duration::ZERO)?)
}

/// Makes the tables, and returns the key of people's hashes.
fn create(connection: &Connection, protocol: &Protocol) -> Result<Key> {
    let person_key = keys::fresh_secret()?;
    connection.execute_batch(include_str!("schema.sql"))?;
    connection.execute(
        "INSERT INTO study VALUES (?, ?, ?)",
        params![protocol.name, person_key, keys::ticket_secret()?],
    )?;
    connection.pragma_update(None, "user_version", FORMAT)?;
    Ok(Key::new(&person_key))
}

fn add_version(connection: &Connection, protocol: &Protocol) -> rusqlite::Result<()> {
    let row = [&protocol.hash, &json!(protocol).to_string()];
    connection.execute("INSERT OR IGNORE INTO protocols VALUES (?, ?)", row).map(drop)
}

fn versions(connection: &Connection) -> Result<BTreeMap<String, Arc<Protocol>>, Refusal> {
    let mut query = connection.prepare("SELECT hash, json FROM protocols")?;
    let version = |row: &rusqlite::Row| {
        let protocol = serde_json::from_str(&row.get::<_, String>(1)?).map_err(Refusal::damaged)?;
        Ok((row.get(0)?, Arc::new(protocol)))
    };
    query.query_and_then([], version)?.collect()
}
