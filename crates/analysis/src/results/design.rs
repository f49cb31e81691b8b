//! A cohort's factors and covariates, and the measures that a protocol can name.

use std::collections::BTreeSet;

use tightrope_log::{Declaration, Role};
use tightrope_study::protocol::Protocol;

use super::{Cohort, Measure, definitions::DEFINITIONS, persistence, questionnaire::factors};
use crate::statistics::{
    Defined, Summary,
    factorial::{Factorial, Observation, factorial},
};

/// What stands for the factors of a design that has none.
const CONDITION: &str = "condition";

/// Something measured of each participant, that the factorial ANOVA allows for.
pub(crate) struct Covariate {
    pub id: String,
    /// For each included participant.
    pub values: Vec<Option<f64>>,
}

/// The ids of the measures that an analysis of `protocol` may have.
pub fn measure_ids(protocol: &Protocol, games: &[Declaration]) -> Vec<String> {
    let blocks = protocol
        .steps
        .iter()
        .filter_map(|step| Some((step, step.play.as_ref().filter(|it| it.role == Role::Block)?)));
    let parts =
        BTreeSet::from_iter(blocks.map(|(step, play)| play.spec.as_ref().map(|_| &step.id)));
    let played = games.iter().filter(|game| protocol.specs().any(|it| it.game == game.game));
    let of_games = played.flat_map(|it| it.summaries).map(|it| it.id);
    let of_rounds = Vec::from_iter(
        DEFINITIONS.iter().map(|it| it.id).chain(["distance_from_target"]).chain(of_games),
    );
    let name =
        |step: Option<&String>, id: &str| step.map_or(id.to_owned(), |step| format!("{step}_{id}"));
    let mut ids = Vec::new();
    for (at, step) in parts.into_iter().enumerate() {
        ids.extend(persistence::IDS.map(|id| name(step.filter(|_| at > 0), id)));
        ids.extend(of_rounds.iter().map(|id| name(step, id)));
    }
    for step in &protocol.steps {
        ids.extend(
            factors(&step.items).into_iter().map(|(factor, _)| name(Some(&step.id), factor)),
        );
    }
    ids
}

impl Cohort<'_> {
    /// The protocol's factors, with their levels.
    pub(crate) fn factors(&self) -> Vec<(&String, Vec<&String>)> {
        self.protocol().map(Protocol::factors).unwrap_or_default()
    }

    /// The level of a condition, which goes by its pooled name.
    pub(crate) fn level(&self, condition: &str, factor: &str) -> Option<&String> {
        let mut all = self.versions.iter().flat_map(|it| &it.pooled.conditions);
        all.find(|it| it.name == condition)?.level(factor)
    }

    /// Whether its design has more to say than a comparison of the conditions does.
    pub(crate) fn is_factorial(&self) -> bool {
        !self.is_within() && (!self.factors().is_empty() || !self.covariates.is_empty())
    }

    /// The factors of its factorial ANOVA.
    pub(crate) fn factor_names(&self) -> Vec<&str> {
        let names = Vec::from_iter(self.factors().into_iter().map(|(name, _)| name.as_str()));
        if names.is_empty() { vec![CONDITION] } else { names }
    }

    /// The covariates that go with `measure`, which is never its own.
    pub(crate) fn covariates_of(&self, measure: &Measure) -> Vec<&Covariate> {
        self.covariates.iter().filter(|it| it.id != measure.id).collect()
    }

    /// Those who lack a covariate are left out.
    pub(crate) fn factorial(&self, measure: &Measure) -> Defined<Factorial> {
        let mut factors = self.factors();
        let (own_name, covariates) = (CONDITION.to_owned(), self.covariates_of(measure));
        if factors.is_empty() {
            factors.push((&own_name, measure.conditions.iter().collect()));
        }
        let mut observations = Vec::new();
        for (condition, values) in measure.conditions.iter().zip(&measure.values) {
            let place = |(factor, levels): &(&String, Vec<&String>)| {
                levels.iter().position(|it| Some(*it) == self.level(condition, factor))
            };
            let Some(levels) = factors.iter().map(place).collect::<Option<Vec<_>>>() else {
                continue;
            };
            observations.extend(values.iter().enumerate().filter_map(|(at, value)| {
                let (value, covariates) =
                    ((*value)?, covariates.iter().map(|it| it.values[at]).collect::<Option<_>>()?);
                Some(Observation { levels: levels.clone(), covariates, value })
            }));
        }
        factorial(&Vec::from_iter(factors.iter().map(|(_, levels)| levels.len())), &observations)
    }

    /// Call it once the measures are there.
    pub(super) fn gather_covariates(&self) -> Vec<Covariate> {
        let ids = self.protocol().into_iter().flat_map(|it| &it.analysis.covariates);
        let covariate = |id: &String| {
            let columns = match self.measures().find(|it| it.id == *id) {
                Some(measure) => measure.values.clone(),
                None => self
                    .questionnaires
                    .iter()
                    .flat_map(|it| it.item_columns(id, self.included.len()))
                    .collect(),
            };
            let mean = |at: usize| Summary::mean_of(columns.iter().filter_map(|column| column[at]));
            Covariate { id: id.clone(), values: (0..self.included.len()).map(mean).collect() }
        };
        ids.map(covariate).collect()
    }
}
