//! Takes logs out of every file. What cannot be erased at once is hidden, and tried again.

use std::{
    collections::{BTreeMap, VecDeque},
    fs,
    path::{Path, PathBuf},
};

use rusqlite::{OptionalExtension, params};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Database, texts};
use crate::{keys::sha256, refusal::Refusal};

/// A withdrawal can overtake its own joining, by seconds at most.
const RECENT_STRANGERS: usize = 4096;

#[derive(Deserialize)]
pub struct Withdrawal {
    pub key: String,
    /// Declining takes back one joining, and leaves the person's other logs.
    #[serde(default)]
    pub only_this: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// By the researcher.
    Deleted,
    Withdrawn,
    /// Withdrawn after failing or finishing, so the person may not start again.
    TurnedAway,
    /// Withdrawn by someone who has another log, which has ended and so stays.
    WithdrawnRepeat,
}

pub struct Erasures {
    /// Logs that are still in the tables. Each also has an empty file, which a full disk has room for.
    waiting: BTreeMap<i64, Reason>,
    /// Whether erased bytes may still be in the files, until SQLite's log is emptied.
    needs_checkpoint: bool,
    /// Hashes of keys that withdrew without having joined.
    strangers: VecDeque<String>,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::Deleted => "deleted",
            Self::Withdrawn => "withdrawn",
            Self::TurnedAway => "turned-away",
            Self::WithdrawnRepeat => "withdrawn-repeat",
        }
    }

    fn named(name: &str) -> Option<Self> {
        [Self::Deleted, Self::Withdrawn, Self::TurnedAway, Self::WithdrawnRepeat]
            .into_iter()
            .find(|it| it.name() == name)
    }
}

impl Erasures {
    /// Whatever an earlier run of the server did not finish.
    pub fn left_in(folder: &Path) -> Self {
        let waiting = |file: fs::DirEntry| {
            let name = file.file_name();
            let (number, reason) = name.to_str()?.strip_prefix("erase-")?.split_once('-')?;
            Some((number.parse().ok()?, Reason::named(reason)?))
        };
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        Self {
            waiting: files.filter_map(waiting).collect(),
            needs_checkpoint: true,
            strangers: VecDeque::new(),
        }
    }

    pub fn hides(&self, number: i64) -> bool {
        self.waiting.contains_key(&number)
    }

    /// How many logs are hidden and not yet erased. After a restart it is known only that some may be.
    pub fn count(&self) -> usize {
        self.waiting.len().max(self.needs_checkpoint.into())
    }
}

impl Database {
    /// Erases this key's log, and its person's other unfinished ones.
    pub fn withdraw(
        &mut self,
        Withdrawal { key, only_this }: &Withdrawal,
    ) -> Result<Value, Refusal> {
        self.ensure_files_are_there()?;
        match self.number(key)? {
            Some(own) if self.erasures.hides(own) => {}
            Some(own) => {
                let (mut numbers, mut has_ended_log) = (vec![own], false);
                for (other, has_ended) in self.other_logs(own)?.into_iter().filter(|_| !only_this) {
                    has_ended_log |= has_ended;
                    numbers.extend((!has_ended).then_some(other));
                }
                let reason = if has_ended_log {
                    Reason::WithdrawnRepeat
                } else if numbers.iter().any(|number| self.bars_a_retake(*number)) {
                    Reason::TurnedAway
                } else {
                    Reason::Withdrawn
                };
                self.erasures.waiting.extend(numbers.into_iter().map(|number| (number, reason)));
            }
            None => {
                let strangers = &mut self.erasures.strangers;
                strangers.truncate(RECENT_STRANGERS);
                strangers.push_front(sha256(key));
            }
        }
        let is_done = self.finish_erasures().is_ok();
        Ok(json!({ "withdrawn": is_done, "erased": self.erasure_of(key)?.map(Reason::name) }))
    }

    /// Hides the log, for [`Self::finish_erasures`] to erase.
    pub fn delete(&mut self, number: i64) -> Result<(), Refusal> {
        self.ensure_files_are_there()?;
        if !self
            .connection
            .prepare("SELECT 1 FROM participants WHERE number = ?")?
            .exists([number])?
        {
            return Err(Refusal::Unknown);
        }
        self.erasures.waiting.entry(number).or_insert(Reason::Deleted);
        Ok(())
    }

    /// The error says why something is not erased yet.
    pub fn finish_erasures(&mut self) -> Result<(), Refusal> {
        let mut outcome = Ok(());
        for (number, reason) in self.erasures.waiting.clone() {
            // Emptying SQLite's log may make the room that a full disk lacks.
            let erased = self.erase(number, reason).or_else(|error| {
                self.empty_write_ahead_log().or(Err(error))?;
                self.erase(number, reason)
            });
            if erased.is_ok() {
                self.erasures.needs_checkpoint = true;
                self.erasures.waiting.remove(&number);
                self.progress.remove(&number);
                _ = fs::remove_file(self.reminder(number, reason));
            } else {
                _ = fs::File::create(self.reminder(number, reason));
                outcome = erased;
            }
        }
        if self.erasures.needs_checkpoint {
            self.empty_write_ahead_log()?;
            self.erasures.needs_checkpoint = false;
        }
        outcome
    }

    /// The number of this key's log, if it has one. It is an error if it had one that was erased.
    pub(super) fn unerased_number(&self, key: &str) -> Result<Option<i64>, Refusal> {
        match self.number(key)? {
            Some(number) if !self.erasures.hides(number) => Ok(Some(number)),
            _ => self.erasure_of(key)?.map_or(Ok(None), |reason| Err(Refusal::Erased(reason))),
        }
    }

    fn erasure_of(&self, key: &str) -> Result<Option<Reason>, Refusal> {
        if let Some(number) = self.number(key)? {
            return Ok(self.erasures.waiting.get(&number).copied());
        }
        let hash = sha256(key);
        let mut query =
            self.connection.prepare_cached("SELECT reason FROM erased_keys WHERE key = ?")?;
        let reason = query.query_row([&hash], |row| row.get::<_, String>(0)).optional()?;
        let is_stranger = self.erasures.strangers.contains(&hash);
        Ok(reason.and_then(|it| Reason::named(&it)).or(is_stranger.then_some(Reason::Withdrawn)))
    }

    /// The same person's, each with whether it has ended.
    fn other_logs(&self, number: i64) -> Result<Vec<(i64, bool)>, Refusal> {
        let mut query = self.connection.prepare(
            "SELECT number, finish IS NOT NULL FROM participants
             WHERE number != ?1 AND person_hash = (SELECT person_hash FROM participants WHERE number = ?1)",
        )?;
        Ok(query.query_map([number], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// A log that cannot be read bars nobody.
    fn bars_a_retake(&self, number: i64) -> bool {
        let count = "SELECT entries FROM participants WHERE number = ? AND person_hash IS NOT NULL";
        let entries = self.connection.query_row(count, [number], |row| row.get(0));
        let progress = entries.ok().and_then(|entries| self.progress_of(number, entries).ok()?);
        progress.is_some_and(|it| it.position.bars_a_retake(&it.protocol))
    }

    fn erase(&self, number: i64, reason: Reason) -> Result<(), Refusal> {
        let change = self.connection.unchecked_transaction()?;
        let mut owned = self.connection.prepare_cached(
            "SELECT json FROM entries WHERE participant = ?1
             UNION ALL SELECT person FROM participants WHERE number = ?1 AND person IS NOT NULL",
        )?;
        let ids: Vec<i64> =
            owned.query_map([number], |row| row.get(0))?.collect::<Result<_, _>>()?;
        ids.into_iter().try_for_each(|id| texts::erase(&change, id))?;
        if reason == Reason::TurnedAway {
            change.execute(
                "INSERT OR IGNORE INTO turned_away SELECT person_hash FROM participants WHERE number = ?",
                [number],
            )?;
        }
        change.execute(
            "INSERT OR REPLACE INTO erased_keys SELECT key, ? FROM participants WHERE number = ?",
            params![reason.name(), number],
        )?;
        change.execute("DELETE FROM entries WHERE participant = ?", [number])?;
        change.execute("DELETE FROM participants WHERE number = ?", [number])?;
        Ok(change.commit()?)
    }

    fn reminder(&self, number: i64, reason: Reason) -> PathBuf {
        self.folder.join(format!("erase-{number}-{}", reason.name()))
    }
}
