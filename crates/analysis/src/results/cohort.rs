use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use tightrope_log::Declaration;
use tightrope_study::protocol::{Exclusions, Item, Protocol, Step, Subjects};

use super::{
    Covariate, Exclusion, Learning, Measure, Options, Persistence, Play, Questionnaire, Split,
    Theme,
    versions::{Pool, Version, design_difference, tag},
};
use crate::{
    intake::{Collection, Record},
    statistics::MAX_GROUPS,
};

/// What stands for a condition in a step that belongs to none.
pub const EVERYONE: &str = "everyone";

pub struct Cohort<'a> {
    pub name: String,
    /// Of its protocol, from the one that most of those included took. Free play has none.
    pub(crate) versions: Vec<Arc<Version<'a>>>,
    /// In the order that they began.
    pub members: Vec<Member<'a>>,
    pub included: Vec<Member<'a>>,
    /// Whether those included are bots.
    pub simulated: bool,
    /// Sentences that say what differs between versions, and what was done about it.
    pub kept_apart: Vec<String>,
    pub renamed: Vec<String>,
    pub(crate) persistence: Vec<Persistence>,
    pub(crate) learning: Option<Learning>,
    pub(crate) split: Option<Split>,
    pub(crate) covariates: Vec<Covariate>,
    pub(crate) play: Vec<Play<'a>>,
    pub(crate) questionnaires: Vec<Questionnaire<'a>>,
}

#[derive(Clone)]
pub struct Member<'a> {
    pub record: &'a Record,
    /// The one that they took part under, unless their log breaks it.
    pub(crate) version: Option<Arc<Version<'a>>>,
    pub rules: Exclusions,
    pub excluded: Option<Exclusion>,
}

impl<'a> Cohort<'a> {
    /// One for each design that the study has had. Free play has one.
    pub(super) fn all(
        name: &str,
        mut records: Vec<&'a Record>,
        collection: &'a Collection,
        options: Options,
        games: &[Declaration],
    ) -> Vec<Self> {
        records.sort_by_key(|record| &record.started_at);
        let simulated = analyses_bots(&records, options);
        let mut people = BTreeSet::new();
        let member = |record: &'a Record| {
            let own_rules = collection.protocol_of(record).map(|it| it.exclude);
            let rules = options.exclude.or(own_rules).unwrap_or_default();
            let excluded = Exclusion::of(record, collection, &rules, simulated, &mut people);
            Member { record, version: None, rules, excluded }
        };
        let members = Vec::from_iter(records.into_iter().map(member));

        let mut cohorts = vec![(Self::empty(name.to_owned(), simulated), Pool::default())];
        let mut places = BTreeMap::new();
        for protocol in by_use(&members, collection) {
            let difference = |cohort: &Self| design_difference(cohort.protocol()?, protocol);
            let at =
                cohorts.iter().position(|(it, _)| difference(it).is_none()).unwrap_or_else(|| {
                    let mut apart = Self::empty(format!("{name}_{}", tag(protocol)), simulated);
                    let why = difference(&cohorts[0].0).unwrap_or_default();
                    apart
                        .kept_apart
                        .push(format!("This version is analysed apart from `{name}`, as {why}."));
                    cohorts.push((apart, Pool::default()));
                    cohorts.len() - 1
                });
            let (cohort, pool) = &mut cohorts[at];
            let version = Arc::new(pool.add(protocol));
            cohort.versions.push(version.clone());
            places.insert(&protocol.hash, (at, version));
        }
        for member in members {
            let place = collection.protocol_of(member.record).map(|it| places[&it.hash].clone());
            let (at, version) = place.unzip();
            cohorts[at.unwrap_or(0)].0.members.push(Member { version, ..member });
        }
        cohorts.into_iter().map(|(cohort, _)| cohort.measured(games)).collect()
    }

    fn empty(name: String, simulated: bool) -> Self {
        Self {
            name,
            versions: Vec::new(),
            members: Vec::new(),
            included: Vec::new(),
            simulated,
            kept_apart: Vec::new(),
            renamed: Vec::new(),
            persistence: Vec::new(),
            learning: None,
            split: None,
            covariates: Vec::new(),
            play: Vec::new(),
            questionnaires: Vec::new(),
        }
    }

    fn measured(mut self, games: &[Declaration]) -> Self {
        self.included = self.members.iter().filter(|it| it.excluded.is_none()).cloned().collect();
        let used =
            BTreeSet::from_iter(self.included.iter().filter_map(|it| it.record.protocol.as_ref()));
        // Those that nobody included took come last.
        let versions = &self.versions[..used.len()];
        for version in versions {
            let mark = |sentence: &String| format!("Version {}: {sentence}", tag(version.own));
            self.kept_apart.extend(version.kept_apart.iter().map(mark));
            self.renamed.extend(version.renamed.iter().map(mark));
        }
        let planned = self.planned_conditions();
        let (play, questionnaires) = (
            Play::all(&self.included, &planned, games),
            Questionnaire::all(&self.included, versions, &planned),
        );
        let persistence = Persistence::all(&self.included, &planned);
        let learning = Learning::of(&self.included, &planned);
        if versions.iter().any(|it| it.own.analysis != versions[0].own.analysis) {
            self.kept_apart.push("The versions name different primary measures or covariates. Those of the most used are reported.".into());
        }
        let measured = Self { persistence, learning, play, questionnaires, ..self };
        Self { covariates: measured.gather_covariates(), split: Split::of(&measured), ..measured }
    }

    /// The version that most of those included took.
    pub fn protocol(&self) -> Option<&'a Protocol> {
        self.versions.first().map(|it| it.own)
    }

    pub(crate) fn is_study(&self) -> bool {
        self.members.iter().any(|it| it.record.study.is_some())
    }

    /// A sentence for each game and director of which the analysed rounds mix versions.
    pub fn mixed_versions(&self) -> Vec<String> {
        let mut seen: BTreeMap<(&str, &str), BTreeSet<u32>> = BTreeMap::new();
        for block in self.included.iter().flat_map(|member| &member.record.blocks) {
            seen.entry(("game", &block.game))
                .or_default()
                .extend(block.versions.iter().map(|it| it.game));
            seen.entry(("director", &block.director))
                .or_default()
                .extend(block.versions.iter().map(|it| it.director));
        }
        let sentence = |((kind, name), versions): ((&str, &str), BTreeSet<u32>)| {
            let versions = Vec::from_iter(versions.iter().map(u32::to_string)).join(" and ");
            format!(
                "Versions {versions} of the {kind} `{name}` are mixed. rounds.csv has each round's `{kind}_version`."
            )
        };
        seen.into_iter().filter(|(_, versions)| versions.len() > 1).map(sentence).collect()
    }

    pub(crate) fn is_within(&self) -> bool {
        self.protocol().is_some_and(|it| it.design.subjects == Subjects::Within)
    }

    /// In the protocol's order.
    pub(crate) fn planned_conditions(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let conditions = self.versions.iter().flat_map(|it| &it.pooled.conditions);
        conditions.map(|it| it.name.as_str()).filter(|name| seen.insert(*name)).collect()
    }

    pub(crate) fn measures(&self) -> impl Iterator<Item = &Measure> {
        let of_time = self
            .persistence
            .iter()
            .flat_map(|it| it.times.iter().chain(it.has_free_choice().then_some(&it.stopped)));
        let of_learning = self.learning.iter().flat_map(|it| [&it.rounds, &it.passed]);
        self.measures_but(None).chain(of_time).chain(of_learning)
    }

    /// Those that are compared between conditions. Time played is among them where it was a choice.
    pub(crate) fn tested_measures(&self) -> Vec<&Measure> {
        let times =
            self.persistence.iter().filter(|it| it.has_free_choice()).flat_map(|it| &it.times);
        let (primary, mut seen) =
            (self.headlines().into_iter().filter_map(|it| it.measure), BTreeSet::new());
        let all = primary.chain(times).chain(self.measures_but(Some(Theme::Diagnosis)));
        all.filter(|it| (2..=MAX_GROUPS).contains(&it.conditions.len()) && seen.insert(&it.id))
            .collect()
    }

    fn measures_but(&self, left_out: Option<Theme>) -> impl Iterator<Item = &Measure> {
        let of_play = self.play.iter().flat_map(|play| &play.measures);
        let of_play = of_play.filter(move |it| Some(it.0) != left_out).map(|it| &it.1);
        let factors = self.questionnaires.iter().flat_map(|it| &it.factors);
        of_play.chain(factors.map(|factor| &factor.scores))
    }
}

/// These take the names in a participant's own log, and give the ones that they are pooled under.
impl Member<'_> {
    pub fn conditions(&self) -> impl Iterator<Item = &str> {
        self.record.conditions.iter().map(|name| self.condition(name))
    }

    pub(crate) fn condition<'b>(&'b self, name: &'b str) -> &'b str {
        self.version.as_ref().and_then(|it| it.condition(name)).unwrap_or(name)
    }

    /// The condition that a block or page belongs to.
    pub(crate) fn condition_of<'b>(&'b self, own: &'b Option<String>) -> Option<&'b str> {
        self.record.condition_of(own).map(|name| self.condition(name))
    }

    pub(crate) fn step(&self, id: &str) -> Option<&Step> {
        self.version.as_ref()?.step(id)
    }

    pub(crate) fn step_name<'b>(&'b self, id: &'b str) -> &'b str {
        self.step(id).map_or(id, |step| &step.id)
    }

    pub(crate) fn item(&self, step: &str, id: &str) -> Option<&Item> {
        self.version.as_ref()?.item(step, id)
    }
}

impl Member<'_> {
    /// What may name them. A captured word such as `source=forum` does not.
    pub(crate) fn personal_ids(&self) -> impl Iterator<Item = &String> {
        let person = self.version.as_ref().map(|it| &it.own.recruitment.person);
        let is_code = |id: &str| id.len() >= 8 && id.contains(|it: char| it.is_ascii_digit());
        let identifiers = self.record.identifiers.iter();
        identifiers
            .filter(move |(name, id)| person.is_none_or(|it| it.contains(name)) || is_code(id))
            .map(|(_, id)| id)
    }
}

/// A log that cannot be trusted has no say in this, unless no log can be.
fn analyses_bots(records: &[&Record], options: Options) -> bool {
    let has_trusted = records.iter().any(|it| it.is_trusted());
    let heard = || records.iter().filter(|it| it.is_trusted() == has_trusted);
    let has = |simulated: bool| heard().any(|it| it.simulated == simulated);
    has(true) && (options.simulated || !has(false))
}

/// The versions, by how many of those included took each, and then from the newest.
fn by_use<'a>(members: &[Member], collection: &'a Collection) -> Vec<&'a Protocol> {
    let mut uses = BTreeMap::new();
    for (at, member) in members.iter().enumerate() {
        let Some(protocol) = collection.protocol_of(member.record) else { continue };
        let (count, latest, _) = uses.entry(&protocol.hash).or_insert((0, at, protocol));
        if member.excluded.is_none() {
            (*count, *latest) = (*count + 1, at);
        }
    }
    let mut uses = Vec::from_iter(uses.into_values());
    uses.sort_by_key(|(count, latest, _)| Reverse((*count, *latest)));
    uses.into_iter().map(|(.., protocol)| protocol).collect()
}

/// The protocol's order, and then the alphabet's.
pub(super) fn in_order<'a>(
    conditions: impl IntoIterator<Item = &'a str>,
    planned: &[&str],
) -> Vec<String> {
    let mut conditions = Vec::from_iter(BTreeSet::from_iter(conditions));
    conditions.sort_by_key(|name| planned.iter().position(|it| it == name).unwrap_or(usize::MAX));
    conditions.into_iter().map(str::to_owned).collect()
}
