//! A participant's run in storage.
//!
//! Under `tightrope:study:NAME` is its *label*. Each entry is written once, under `…:N`, and
//! `…:draft` holds whatever is not an entry yet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tightrope_session::{Log, study::entry::Entry};

use super::{
    Store, Unavailable,
    packing::{pack, unpack},
};

const PREFIX: &str = "tightrope:study:";

pub struct Journal<S> {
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

impl<S: Store> Journal<S> {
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
        let read = |part: &str| self.store.get(&format!("{}{part}", self.key)).ok()?;
        let label = unpack(&read("")?)?;
        let entries: Vec<Entry> =
            (0..).map_while(|at: usize| unpack(&read(&format!(":{at}"))?)).collect();
        let draft = read(":draft").and_then(|it| unpack(&it)).unwrap_or_default();
        // What lies past a damaged entry must not join up with the entries that replace it.
        for at in entries.len().. {
            let Some(stray) = read(&format!(":{at}")) else { break };
            self.store.remove(&format!("{}:{at}", self.key));
            _ = self.store.set(&format!("{}:stray-{at}", self.key), &stray);
        }
        self.written = entries.len();
        Some((label, entries, draft))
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
}
