//! The values that the report's tests were run on, in the form that `tightrope stats` reads.

use std::collections::BTreeSet;

use super::sheet::{Owner, Sheet};
use crate::results::Results;

pub const NAME: &str = "scores.csv";

pub struct Row<'a> {
    owner: Owner<'a>,
    participant: usize,
    condition: &'a str,
}

impl Row<'_> {
    fn value(&self, id: &str) -> Option<f64> {
        if let Some(covariate) = self.owner.0.covariates.iter().find(|it| it.id == id) {
            return covariate.values[self.participant];
        }
        let measure = self.owner.0.measures().find(|measure| measure.id == id)?;
        measure.column(self.condition)?[self.participant]
    }
}

pub fn table<'a>(results: &'a Results) -> Sheet<'a, Row<'a>> {
    let rows = results.cohorts.iter().flat_map(|cohort| {
        cohort.included.iter().enumerate().flat_map(move |(participant, member)| {
            let mut seen = BTreeSet::new();
            let columns = cohort.measures().flat_map(|it| it.conditions.iter().zip(&it.values));
            let met = columns
                .filter(move |(name, values)| values[participant].is_some() && seen.insert(*name));
            met.map(move |(condition, _)| Row { owner: (cohort, member), participant, condition })
        })
    });
    let about = "`everyone` for a step that belongs to none.";
    let sheet =
        Sheet::of_participants(rows, |it| it.owner).column("condition", about, |it| it.condition);
    let mut seen = BTreeSet::new();
    let factors = results.cohorts.iter().flat_map(|cohort| cohort.factors()).map(|(name, _)| name);
    let sheet = factors.filter(|it| seen.insert(*it)).fold(sheet, |sheet, factor| {
        sheet.column(factor, "The condition's level of this factor.", |row| {
            row.owner.0.level(row.condition, factor).map(String::as_str)
        })
    });
    let splits = results.cohorts.iter().filter_map(|cohort| Some(&cohort.split.as_ref()?.id));
    let sheet = splits.filter(|it| seen.insert(*it)).fold(sheet, |sheet, id| {
        sheet.column(id, "The answer that the report divides participants by.", |row| {
            row.owner.0.split.as_ref().filter(|it| it.id == *id)?.answers[row.participant]
                .as_deref()
        })
    });
    let measures =
        results.cohorts.iter().flat_map(|cohort| cohort.measures()).map(|it| (&it.id, &*it.about));
    let covariates = results
        .cohorts
        .iter()
        .flat_map(|cohort| &cohort.covariates)
        .map(|it| (&it.id, "A covariate."));
    measures
        .chain(covariates)
        .filter(|(id, _)| seen.insert(id))
        .fold(sheet, |sheet, (id, about)| sheet.column(id, about, |row| row.value(id)))
}
