//! Logs in storage.
//!
//! A log has a *head* under `tightrope:log:NAME`, and a *page* under `tightrope:log:NAME:N` for
//! each full batch of rounds. Pages are written once and before the head that counts them, so a
//! save costs the same however long the session, and a failed one leaves the last one whole.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tightrope_log::{Log, RoundRecord};

use super::{
    Store, Unavailable,
    packing::{pack, unpack},
};

const PREFIX: &str = "tightrope:log:";
const ROUNDS_PER_PAGE: usize = 24;

pub struct LogStore<S>(pub S);

/// Where one log is being saved.
#[derive(Debug, PartialEq)]
pub struct Slot {
    name: String,
    pages: usize,
    /// The head as this tab last saw it. If storage holds anything else, it is not ours to replace.
    head: Option<String>,
    /// How much play that head held.
    ticks: u64,
}

impl Slot {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), pages: 0, head: None, ticks: 0 }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    /// The query of the address that carries the session on.
    pub address: String,
    /// The log, with only the rounds that come after the pages.
    pub log: Log,
    pages: usize,
}

impl Head {
    /// Orders logs by when they began, and copies of one log by how far they got.
    pub fn recency(&self) -> impl Ord + use<> {
        (self.log.started_at.clone(), self.pages, self.log.ticks())
    }
}

impl<S: Store> LogStore<S> {
    /// If another tab has carried the log on or deleted it, that stands. Play that would then be
    /// lost moves to a new slot, as it does if the slot is damaged.
    pub fn save(&self, slot: &mut Slot, address: &str, log: &Log) -> Result<(), Unavailable> {
        let stored = self.0.get(&key(&slot.name))?;
        if stored != slot.head {
            if log.ticks() == slot.ticks && stored.is_none_or(|it| unpack::<Head>(&it).is_some()) {
                return Ok(());
            }
            let names = self.names()?;
            let mut copies = (2..=names.len() + 2).map(|copy| format!("{}-{copy}", log.id));
            *slot = Slot::new(&copies.find(|name| !names.contains(name)).ok_or(Unavailable)?);
        }
        // The last round stays in the head, since the player may yet rate it.
        let settled = &log.rounds[..log.rounds.len().saturating_sub(1)];
        for page in settled.as_chunks::<ROUNDS_PER_PAGE>().0.iter().skip(slot.pages) {
            self.0.set(&page_key(&slot.name, slot.pages), &pack(&page.as_slice()))?;
            slot.pages += 1;
        }
        let mut head =
            Head { address: address.to_owned(), log: log.without_rounds(), pages: slot.pages };
        head.log.rounds = log.rounds[slot.pages * ROUNDS_PER_PAGE..].to_vec();
        let packed = pack(&head);
        self.0.set(&key(&slot.name), &packed)?;
        (slot.head, slot.ticks) = (Some(packed), log.ticks());
        Ok(())
    }

    /// Whether another tab has carried the log on, and this one has nothing to add.
    pub fn is_superseded(&self, slot: &Slot, log: &Log) -> bool {
        let has_changed = self.0.get(&key(&slot.name)).is_ok_and(|stored| stored != slot.head);
        has_changed && log.ticks() == slot.ticks && self.head(&slot.name).is_some()
    }

    /// The name of every stored log, whole or damaged.
    pub fn names(&self) -> Result<BTreeSet<String>, Unavailable> {
        // `collect` would add a sort to the download.
        let mut names = BTreeSet::new();
        names.extend(self.0.keys()?.iter().filter_map(|key| owner(key)).map(str::to_owned));
        Ok(names)
    }

    /// A quick look at a log, without its pages. `None` if it is damaged or missing.
    pub fn head(&self, name: &str) -> Option<Head> {
        unpack(&self.0.get(&key(name)).ok()??)
    }

    /// Those that can be read.
    pub fn heads(&self) -> impl Iterator<Item = Head> {
        self.names().into_iter().flatten().filter_map(|name| self.head(&name))
    }

    /// A whole log, and the slot to go on saving it in. `None` if any part is damaged or missing.
    pub fn open(&self, name: &str) -> Option<(Head, Slot)> {
        let packed = self.0.get(&key(name)).ok()??;
        let mut head: Head = unpack(&packed)?;
        let page = |number: usize| unpack(&self.0.get(&page_key(name, number)).ok()??);
        let pages: Vec<Vec<RoundRecord>> = (0..head.pages).map(page).collect::<Option<_>>()?;
        if pages.iter().any(|page| page.len() != ROUNDS_PER_PAGE) {
            return None;
        }
        head.log.rounds.splice(..0, pages.into_iter().flatten());
        let slot = Slot {
            name: name.to_owned(),
            pages: head.pages,
            head: Some(packed),
            ticks: head.log.ticks(),
        };
        Some((head, slot))
    }

    /// A log's keys and values exactly as stored, for someone to salvage.
    pub fn raw(&self, name: &str) -> BTreeMap<String, String> {
        let keys = self.0.keys().into_iter().flatten().filter(|key| owner(key) == Some(name));
        keys.filter_map(|key| Some((key.clone(), self.0.get(&key).ok()??))).collect()
    }

    pub fn delete(&self, name: &str) {
        self.raw(name).keys().for_each(|key| self.0.remove(key));
    }
}

fn key(name: &str) -> String {
    format!("{PREFIX}{name}")
}

fn page_key(name: &str, number: usize) -> String {
    format!("{PREFIX}{name}:{number}")
}

fn owner(key: &str) -> Option<&str> {
    key.strip_prefix(PREFIX)?.split(':').next()
}
