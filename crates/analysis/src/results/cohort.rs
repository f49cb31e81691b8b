use std::collections::BTreeSet;

use tightrope_session::study::protocol::{Exclusions, Protocol, Step, Subjects};

use super::{Exclusion, Measure, Options, Play, Questionnaire, Theme};
use crate::intake::{Collection, Record};

/// What stands for a condition in a step that belongs to none.
pub const EVERYONE: &str = "everyone";

pub struct Cohort<'a> {
    pub name: String,
    /// The newest version. Free play has none.
    pub(crate) protocol: Option<&'a Protocol>,
    /// In the order that they began.
    pub members: Vec<Member<'a>>,
    pub included: Vec<Member<'a>>,
    /// Whether those included are bots.
    pub simulated: bool,
    pub(crate) play: Vec<Play<'a>>,
    pub(crate) questionnaires: Vec<Questionnaire<'a>>,
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub record: &'a Record,
    /// The version that they took part under.
    pub(crate) protocol: Option<&'a Protocol>,
    pub(crate) rules: Exclusions,
    pub excluded: Option<Exclusion>,
}

impl<'a> Cohort<'a> {
    pub(super) fn new(
        name: String,
        mut records: Vec<&'a Record>,
        collection: &'a Collection,
        options: Options,
    ) -> Self {
        records.sort_by_key(|record| &record.started_at);
        let has = |simulated: bool| records.iter().any(|it| it.simulated == simulated);
        let simulated = has(true) && (options.simulated || !has(false));
        let mut people = BTreeSet::new();
        let member = |record: &&'a Record| {
            let protocol = collection.protocol_of(record);
            let rules = options.exclude.or(protocol.map(|it| it.exclude)).unwrap_or_default();
            let mut member = Member { record, protocol, rules, excluded: None };
            member.excluded = Exclusion::of(&member, simulated, &mut people);
            member
        };
        let members = Vec::from_iter(records.iter().map(member));
        let included = Vec::from_iter(members.iter().filter(|it| it.excluded.is_none()).copied());
        let protocol = included.last().or(members.last()).and_then(|it| it.protocol);
        Self {
            play: Play::all(&included, protocol),
            questionnaires: protocol.map_or(Vec::new(), |it| Questionnaire::all(&included, it)),
            name,
            protocol,
            members,
            included,
            simulated,
        }
    }

    pub(crate) fn is_within(&self) -> bool {
        self.protocol.is_some_and(|it| it.design.subjects == Subjects::Within)
    }

    pub(crate) fn measures(&self) -> impl Iterator<Item = &Measure<'a>> {
        self.measures_but(None)
    }

    pub(crate) fn tested_measures(&self) -> impl Iterator<Item = &Measure<'a>> {
        self.measures_but(Some(Theme::Diagnosis))
    }

    fn measures_but(&self, left_out: Option<Theme>) -> impl Iterator<Item = &Measure<'a>> {
        let of_play = self.play.iter().flat_map(|play| &play.measures);
        let of_play = of_play.filter(move |it| Some(it.0) != left_out).map(|it| &it.1);
        let factors = self.questionnaires.iter().flat_map(|it| &it.factors);
        of_play.chain(factors.map(|factor| &factor.scores))
    }
}

impl<'a> Member<'a> {
    /// The step as this participant met it.
    pub(crate) fn step(&self, id: &str) -> Option<&'a Step> {
        self.protocol?.steps.iter().find(|step| step.id == id)
    }
}

/// The protocol's order, and then the alphabet's.
pub(super) fn in_order<'a>(
    conditions: impl IntoIterator<Item = &'a str>,
    protocol: Option<&Protocol>,
) -> Vec<&'a str> {
    let mut conditions = Vec::from_iter(BTreeSet::from_iter(conditions));
    let planned = protocol.map_or(&[][..], |it| &it.conditions);
    conditions
        .sort_by_key(|name| planned.iter().position(|it| it.name == *name).unwrap_or(usize::MAX));
    conditions
}
