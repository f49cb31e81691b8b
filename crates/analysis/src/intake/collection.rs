//! The best copy of each log, in whatever order they come.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
};

use serde::{Deserialize, Serialize};
use tightrope_session::study::protocol::Protocol;

use super::{Examined, Record, Replay};

#[derive(Default)]
pub struct Collection {
    records: BTreeMap<String, Record>,
    /// By hash. Each is kept once, though every log holds one.
    protocols: BTreeMap<String, Protocol>,
    pub problems: BTreeSet<Problem>,
    /// How many logs were set aside for another with the same id.
    pub copies: usize,
}

/// A file, or a log in it, that cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Problem {
    pub source: String,
    pub message: String,
}

impl Collection {
    pub fn add(&mut self, examined: Result<Examined, Problem>) {
        let Examined { record, protocol } = match examined {
            Ok(examined) => examined,
            Err(problem) => {
                self.problems.insert(problem);
                return;
            }
        };
        if let Replay::Differs(how) = &record.replay {
            let message = format!("it does not replay: {how}; get an unedited copy");
            self.problems.insert(Problem { source: record.source.clone(), message });
        }
        if let Some(protocol) = protocol {
            self.protocols.entry(protocol.hash.clone()).or_insert(protocol);
        }
        match self.records.entry(record.id.clone()) {
            Entry::Vacant(place) => _ = place.insert(record),
            Entry::Occupied(mut place) => {
                self.copies += 1;
                if merit(&record) > merit(place.get()) {
                    place.insert(record);
                }
            }
        }
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = &Record> {
        self.records.values()
    }

    pub(crate) fn protocol_of(&self, record: &Record) -> Option<&Protocol> {
        self.protocols.get(record.protocol.as_ref()?)
    }
}

/// A copy that replays beats one that does not, and then the longer wins.
fn merit(record: &Record) -> impl Ord {
    let Record { replay, ticks, pages, blocks, ended, reloads, source, .. } = record;
    let thumbs = record.rounds().filter(|(_, round)| round.liked.is_some()).count();
    let length = (record.rounds().count(), pages.len(), *ticks, blocks.len(), thumbs);
    (!matches!(replay, Replay::Differs(_)), length, *ended, *reloads, Reverse(source.clone()))
}
