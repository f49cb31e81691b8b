//! What the records come to.
//!
//! A *cohort* is one study, or the free play of one game. Cohorts are never pooled. A *measure* has
//! at most one value for each of a cohort's participants and conditions.

mod cohort;
mod exclusion;
mod play;
mod questionnaire;
mod run;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tightrope_session::study::protocol::Exclusions;

pub use self::cohort::{Cohort, Member};
pub(crate) use self::{
    exclusion::Exclusion,
    play::{Play, Theme},
    questionnaire::{Factor, Questionnaire, point_names, score},
    run::Run,
};
use crate::intake::{Collection, Record};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Options {
    /// Where a cohort has both, analyse the bots in place of the people.
    pub simulated: bool,
    /// Put recruiters' ids in the table of participants.
    pub identifiers: bool,
    /// Replaces each protocol's own rules.
    pub exclude: Option<Exclusions>,
}

pub struct Results<'a> {
    pub(crate) collection: &'a Collection,
    pub(crate) options: Options,
    pub cohorts: Vec<Cohort<'a>>,
}

pub(crate) struct Measure<'a> {
    /// Its column in the table of scores.
    pub id: String,
    pub label: String,
    pub about: String,
    pub conditions: Vec<&'a str>,
    /// A column for each condition, with a place for each included participant.
    pub values: Vec<Vec<Option<f64>>>,
}

impl<'a> Results<'a> {
    pub fn of(collection: &'a Collection, options: Options) -> Self {
        let mut cohorts: BTreeMap<(bool, String), Vec<&Record>> = BTreeMap::new();
        for record in collection.records() {
            let game = record.blocks.first().map_or("", |block| &block.game);
            let key = match collection.protocol_of(record) {
                Some(protocol) => (false, protocol.name.clone()),
                None => (true, format!("free-play-{game}")),
            };
            cohorts.entry(key).or_default().push(record);
        }
        let cohort = |((_, name), records)| Cohort::new(name, records, collection, options);
        Self { collection, options, cohorts: cohorts.into_iter().map(cohort).collect() }
    }

    /// Everyone, whether included or not.
    pub fn members(&self) -> impl Iterator<Item = (&Cohort<'a>, &Member<'a>)> {
        self.cohorts.iter().flat_map(|cohort| cohort.members.iter().map(move |it| (cohort, it)))
    }
}

impl Measure<'_> {
    pub fn groups(&self) -> Vec<Vec<f64>> {
        self.values.iter().map(|column| column.iter().flatten().copied().collect()).collect()
    }
}

/// Settles digits that only the order of additions decides, so that equal scores tie.
fn tidy(value: f64) -> f64 {
    tightrope_determinism::maths::round_to(value, 9)
}
