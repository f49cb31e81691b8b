//! A fitted model, with what it says of each heuristic and how far to trust it.

use std::collections::BTreeMap;

use serde::Serialize;
use tightrope_analysis::{
    rating::{Example, Model, Validation},
    statistics::correlation,
};

use super::ratings::LeftOut;

const IDS_SHOWN: usize = 5;

pub struct RatingFit {
    /// Parallel to `examples`.
    pub ids: Vec<String>,
    pub examples: Vec<Example<'static>>,
    pub left_out: Vec<LeftOut>,
    pub copies: usize,
    pub simulated: bool,
    pub model: Model,
    pub validation: Validation,
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub heuristic: &'a str,
    pub importance: f64,
    pub weight: f64,
    pub folds_kept: f64,
    pub correlation: Option<f64>,
}

impl RatingFit {
    /// One sentence on the levels that were left out, if any were.
    pub fn what_was_left_out(&self) -> Option<String> {
        left_out(&self.left_out)
    }

    /// Every heuristic, the most important first.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let rows = self.validation.kept.iter().map(|(heuristic, folds_kept)| {
            let term = self.model.terms().iter().find(|term| term.heuristic == *heuristic);
            let pair = |it: &Example| Some((*it.heuristics.get(heuristic.as_str())?, it.rating));
            Row {
                heuristic,
                importance: self.model.importance(heuristic),
                weight: term.map_or(0.0, |term| term.weight),
                folds_kept: *folds_kept,
                correlation: correlation(self.examples.iter().filter_map(pair)),
            }
        });
        let mut rows: Vec<Row> = rows.collect();
        rows.sort_by(|a, b| b.importance.total_cmp(&a.importance));
        rows
    }

    pub fn notes(&self) -> Vec<String> {
        let Validation { correlation, pooled_correlation, .. } = self.validation;
        let copies = self.copies;
        let useless = (correlation == 0.0).then(|| {
            format!(
                "The model predicts no better than the mean rating, so cv_correlation is 0 and the \
                 weights mean nothing. The pooled correlation, {pooled_correlation:.2}, is biased \
                 downwards by leaving one out."
            )
        });
        let copied = (copies > 0).then(|| {
            format!(
                "Levels with the same tiles as an earlier one: {copies}. Copies flatter the \
                 score, so give each level once, with its mean rating."
            )
        });
        let simulated = "The ratings are simulated, so the model says nothing of people.";
        let simulated = self.simulated.then(|| simulated.to_owned());
        simulated.into_iter().chain(useless).chain(copied).collect()
    }
}

pub fn left_out(levels: &[LeftOut]) -> Option<String> {
    let mut by_reason: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for LeftOut { id, reason } in levels {
        by_reason.entry(reason).or_default().push(id);
    }
    let groups = by_reason.iter().map(|(reason, ids)| {
        let show = |id: &&str| format!("`{:.40}`", id.escape_debug().to_string());
        let shown = Vec::from_iter(ids.iter().take(IDS_SHOWN).map(show)).join(", ");
        match ids.len().saturating_sub(IDS_SHOWN) {
            0 => format!("{shown} ({reason})"),
            more => format!("{shown} and {more} more ({reason})"),
        }
    });
    (!levels.is_empty()).then(|| format!("Left out: {}.", Vec::from_iter(groups).join("; ")))
}
