//! One record for each log, in whatever order their copies come.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::Serialize;
use tightrope_study::protocol::Protocol;

use super::{
    Examined, Fault, Mask, Problem, Record, Replay, Source,
    copies::{Copies, disagreement},
    fields::FieldNames,
};

#[derive(Default)]
pub struct Collection {
    /// By id.
    logs: BTreeMap<String, Copies>,
    /// By hash. Each is kept once, though every log holds one.
    protocols: BTreeMap<String, Protocol>,
    field_names: BTreeSet<Arc<FieldNames>>,
    faults: BTreeSet<Fault>,
    identifiers: BTreeSet<String>,
}

/// A copy that was set aside for another with the same id.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Duplicate {
    pub source: String,
    pub participant: String,
    /// The copy that stands for it.
    pub kept: String,
}

impl Collection {
    pub fn add(&mut self, examined: Result<Examined, Problem>) {
        self.take(examined.map_err(Fault::from));
    }

    pub fn take(&mut self, examined: Result<Examined, Fault>) {
        let Examined { mut record, protocol } = match examined {
            Ok(examined) => examined,
            Err(fault) => {
                self.identifiers.extend(fault.identifiers.iter().cloned());
                self.faults.insert(fault);
                return;
            }
        };
        self.identifiers.extend(record.identifiers.values().cloned());
        if let Some(why) = record.replay.objection() {
            let message = format!("{why}; get an unedited copy");
            self.faults.insert(Fault::new(record.source.clone(), message));
        }
        if let Some(protocol) = protocol {
            self.protocols.entry(protocol.hash.clone()).or_insert(protocol);
        }
        for block in &mut record.blocks {
            match self.field_names.get(&block.fields) {
                Some(known) => block.fields = known.clone(),
                None => _ = self.field_names.insert(block.fields.clone()),
            }
        }
        self.logs.entry(record.id.clone()).or_default().add(record);
    }

    /// Leaves each log only its file's own name, as a path says whose computer it was on.
    pub fn forget_folders(&mut self) {
        for Record { source, .. } in self.logs.values_mut().map(Copies::best_mut) {
            source.file = source.file.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        }
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = &Record> {
        self.logs.values().map(Copies::best)
    }

    /// What hides recruiters' ids, unless they are wanted.
    pub fn mask(&self, shows_identifiers: bool) -> Mask {
        if shows_identifiers { Mask::none() } else { Mask::of(&self.identifiers) }
    }

    /// What could not be read or trusted, and each copy that conflicts with another.
    pub fn problems(&self, mask: &Mask) -> Vec<Problem> {
        let problem = |source: &Source, message| Problem { source: mask.source(source), message };
        let faults = self.faults.iter().map(|it| problem(&it.source, mask.message(&it.message)));
        let mut problems = Vec::from_iter(faults);
        for copies in self.logs.values() {
            let best = copies.best();
            problems.extend(copies.rivals().iter().map(|rival| {
                let message = format!(
                    "it conflicts with {}: both are the log of {}, but they differ in {}; remove \
                     the wrong one, as neither is analysed until then",
                    mask.source(&best.source),
                    best.name(),
                    disagreement(best, rival).unwrap_or("what they hold"),
                );
                problem(&rival.source, message)
            }));
        }
        problems
    }

    pub fn duplicates(&self, mask: &Mask) -> Vec<Duplicate> {
        let mut duplicates = Vec::from_iter(self.logs.values().flat_map(|copies| {
            copies.set_aside.iter().map(|source| Duplicate {
                source: mask.source(source),
                participant: copies.best().name(),
                kept: mask.source(&copies.best().source),
            })
        }));
        duplicates.sort();
        duplicates
    }

    pub(crate) fn is_disputed(&self, record: &Record) -> bool {
        self.logs.get(&record.id).is_some_and(|copies| !copies.rivals().is_empty())
    }

    /// A log that breaks its protocol has none, as its hash may be another's.
    pub(crate) fn protocol_of(&self, record: &Record) -> Option<&Protocol> {
        match record.replay {
            Replay::BreaksProtocol(_) => None,
            _ => self.protocols.get(record.protocol.as_ref()?),
        }
    }
}
