//! What the records come to.
//!
//! A *cohort* is one design of a study, or the free play of one game. Cohorts are never pooled. A *measure* has
//! at most one value for each of a cohort's participants and conditions.

mod cohort;
mod definitions;
mod design;
mod exclusion;
mod findings;
mod learning;
mod measure;
mod payment;
mod persistence;
mod play;
mod questionnaire;
mod run;
mod split;
mod versions;
mod wave;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tightrope_log::Declaration;
use tightrope_study::{StudyLog, protocol::Exclusions};

pub(crate) use self::{
    cohort::EVERYONE,
    design::Covariate,
    findings::{Finding, Headline},
    learning::Learning,
    measure::Measure,
    persistence::Persistence,
    play::{Play, Theme},
    questionnaire::{Factor, Questionnaire, point_names, score},
    run::Run,
    split::Split,
};
pub use self::{
    cohort::{Cohort, Member},
    design::measure_ids,
    exclusion::Exclusion,
    payment::{Payments, Unpaid},
    versions::differences,
    wave::wave,
};
use crate::intake::{Collection, Mask, Record, Replay, examine};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Options {
    /// Where a cohort has both, analyse the bots in place of the people.
    pub simulated: bool,
    /// Put recruiters' ids in the table of participants, and hide them nowhere.
    pub identifiers: bool,
    /// Replaces each protocol's own rules.
    pub exclude: Option<Exclusions>,
    /// Also report the maze paper's tests, which cap outliers.
    pub capped_tests: bool,
}

pub struct Results<'a> {
    pub(crate) collection: &'a Collection,
    pub(crate) options: Options,
    pub(crate) games: &'a [Declaration],
    pub mask: Mask,
    pub cohorts: Vec<Cohort<'a>>,
}

impl<'a> Results<'a> {
    pub fn of(collection: &'a Collection, options: Options, games: &'a [Declaration]) -> Self {
        let mut cohorts: BTreeMap<(bool, String), Vec<&Record>> = BTreeMap::new();
        for record in collection.records() {
            let game = record.blocks.first().map_or("", |block| &block.game);
            let key = match &record.study {
                Some(name) => (false, name.clone()),
                None => (true, format!("free-play-{game}")),
            };
            cohorts.entry(key).or_default().push(record);
        }
        let all = |((_, name), records): ((_, String), _)| {
            Cohort::all(&name, records, collection, options, games)
        };
        let cohorts = cohorts.into_iter().flat_map(all).collect();
        Self { collection, options, games, mask: collection.mask(options.identifiers), cohorts }
    }

    /// Why a log is left out, with the figure that decided it.
    pub fn why_left_out(&self, Member { record, rules, excluded, .. }: &Member) -> Option<String> {
        let reason = (*excluded)?;
        let detail = match (reason, &record.replay) {
            (_, Replay::Differs(how) | Replay::BreaksProtocol(how)) => self.mask.message(how),
            (Exclusion::FailedChecks, _) => format!("failed {}", record.failed_checks()),
            (Exclusion::FrameRate, _) => format!("had {:.1}", record.frame_rate?),
            (Exclusion::Hidden, _) => format!("away for {:.0} s", record.hidden_seconds),
            (Exclusion::StraightLining, _) => format!("gave it {} times", record.same_answers()),
            _ => return reason.describe(rules),
        };
        Some(format!("{} ({detail})", reason.describe(rules)?))
    }

    /// Says so if the rules of exclusion in use are not those of a cohort's protocol.
    pub fn overridden_rules(&self, cohort: &Cohort) -> Option<String> {
        let used = self.options.exclude?;
        let own = cohort.versions.iter().map(|it| it.own.exclude).find(|own| *own != used)?;
        let [own, used] = [own, used].map(|rules| {
            let optional = Exclusion::ALL.into_iter().filter(|it| it.is_optional());
            let listed = Vec::from_iter(optional.filter_map(|it| it.describe(&rules)));
            if listed.is_empty() { "none".into() } else { listed.join("; ").to_lowercase() }
        });
        Some(format!(
            "The protocol's rules of exclusion were overridden. Its own: {own}. Used here: {used}."
        ))
    }

    /// Everyone, whether included or not.
    pub fn members(&self) -> impl Iterator<Item = (&Cohort<'a>, &Member<'a>)> {
        self.cohorts.iter().flat_map(|cohort| cohort.members.iter().map(move |it| (cohort, it)))
    }
}

/// Settles digits that only the order of additions decides, so that equal scores tie. It keeps
/// enough of them that differences between thirds tie too.
fn tidy(value: f64) -> f64 {
    if value.abs() < 1e-12 { 0.0 } else { format!("{value:.14e}").parse().unwrap_or(value) }
}

/// Why the protocol's own rules leave a log out, if it has ended and they do.
pub fn exclusion_of(log: &StudyLog) -> Option<&'static str> {
    log.finish?;
    let mut collection = Collection::default();
    collection.add(Ok(examine("", &log.to_json(), None, &[]).ok()?));
    let results = Results::of(&collection, Options::default(), &[]);
    let (_, member) = results.members().next()?;
    member.excluded.map(|reason| reason.name())
}
