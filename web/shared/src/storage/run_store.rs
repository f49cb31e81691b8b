//! A participant's run in storage.
//!
//! Under `tightrope:study:NAME` is its *label*. Each entry is written once, under `…:N`, and
//! `…:draft` holds whatever is not an entry yet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tightrope_log::Log;
use tightrope_study::entry::Entry;

use super::{
    Receipt, Store, Unavailable,
    packing::{pack, unpack},
};

const PREFIX: &str = "tightrope:study:";

pub struct RunStore<S> {
    store: S,
    key: String,
    /// How many entries are stored.
    written: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// What our server knows this browser by.
    pub secret: String,
    /// Those of earlier copies of the log, which a withdrawal deletes too.
    pub former_secrets: Vec<String>,
    pub person: Option<String>,
    /// How many entries the collector has acknowledged.
    pub delivered: usize,
    pub is_debriefed: bool,
    pub is_downloaded: bool,
    /// The entries are gone, and the server has yet to confirm that its own are.
    pub is_withdrawn: bool,
    /// The server's proof of their place.
    #[serde(default)]
    pub ticket: Option<String>,
    /// They have agreed, and the server has yet to answer.
    #[serde(default)]
    pub is_joining: bool,
    /// The researcher has deleted the log, so no more is sent.
    #[serde(default)]
    pub is_deleted: bool,
    /// Some of the log has been downloaded or copied.
    #[serde(default)]
    pub has_copy: bool,
    /// They had failed or finished something when they withdrew.
    #[serde(default)]
    pub bars_a_retake: bool,
    /// With this, there are no entries.
    #[serde(default)]
    pub receipt: Option<Receipt>,
}

impl Label {
    /// Whether the run has ended, and the collector has all of it.
    pub fn has_delivered(&self, entries: &[Entry]) -> bool {
        self.delivered >= entries.len() && entries.iter().any(|it| matches!(it, Entry::Ended(_)))
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Draft {
    /// The session under way, less its finished rounds.
    pub session: Option<Log>,
    /// The form being filled in, and how many pages came before it.
    pub form: (usize, BTreeMap<String, String>),
    /// How many blocks had begun when the participant last left a recap.
    #[serde(default)]
    pub recapped: usize,
}

impl<S: Store> RunStore<S> {
    pub fn new(store: S, name: &str) -> Self {
        Self { store, key: format!("{PREFIX}{name}"), written: 0 }
    }

    /// The runs whose names begin with `start`.
    pub fn names(store: &S, start: &str) -> Vec<String> {
        let keys = store.keys().unwrap_or_default();
        let names = keys.iter().filter_map(|key| key.strip_prefix(PREFIX));
        names
            .filter(|name| name.starts_with(start) && !name.contains(':'))
            .map(str::to_owned)
            .collect()
    }

    /// Entries stop before any that is damaged.
    pub fn open(&mut self) -> Option<(Label, Vec<Entry>, Draft)> {
        let (label, entries) = (self.read("")?, self.entries());
        let draft = self.read(":draft").unwrap_or_default();
        // What lies past a damaged entry must not join up with the entries that replace it.
        for at in entries.len().. {
            let Ok(Some(stray)) = self.store.get(&format!("{}:{at}", self.key)) else { break };
            self.store.remove(&format!("{}:{at}", self.key));
            _ = self.store.set(&format!("{}:stray-{at}", self.key), &stray);
        }
        self.written = entries.len();
        Some((label, entries, draft))
    }

    /// [`Label::has_delivered`], for a run that another tab may have open: it changes nothing.
    pub fn is_delivered(&self) -> bool {
        let (Some(label), entries) = (self.read::<Label>(""), self.entries()) else { return false };
        label.has_delivered(&entries)
    }

    pub fn save(
        &mut self,
        label: &Label,
        entries: &[Entry],
        draft: &Draft,
    ) -> Result<(), Unavailable> {
        self.store.set(&self.key, &pack(label))?;
        for entry in entries.iter().skip(self.written) {
            self.store.set(&format!("{}:{}", self.key, self.written), &pack(entry))?;
            self.written += 1;
        }
        self.store.set(&format!("{}:draft", self.key), &pack(draft))
    }

    pub fn delete(&mut self) {
        let is_ours =
            |key: &&String| **key == self.key || key.starts_with(&format!("{}:", self.key));
        self.store
            .keys()
            .unwrap_or_default()
            .iter()
            .filter(is_ours)
            .for_each(|key| self.store.remove(key));
        self.written = 0;
    }

    fn entries(&self) -> Vec<Entry> {
        (0..).map_while(|at: usize| self.read(&format!(":{at}"))).collect()
    }

    fn read<T: DeserializeOwned>(&self, part: &str) -> Option<T> {
        unpack(&self.store.get(&format!("{}{part}", self.key)).ok()??)
    }
}
