use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Example, FitError, elastic_net, example::checked_names, sums::Sums};

const FORMAT: u32 = 1;

/// A fitted model. Store it with [`Model::to_json`].
#[derive(Clone, Debug, PartialEq)]
pub struct Model(Stored);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stored {
    format: u32,
    mean_rating: f64,
    penalty: f64,
    terms: Vec<Term>,
}

/// One heuristic's part in a prediction: `weight × (value − mean) / spread`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The heuristic's name.
    pub heuristic: String,
    /// Its mean in training.
    pub mean: f64,
    /// Its standard deviation in training.
    pub spread: f64,
    /// The rating points that one standard deviation adds.
    pub weight: f64,
}

/// Why a stored model cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// Another release wrote it.
    #[error("it is in model format {0} and this release reads format {FORMAT}; update Tightrope")]
    Format(u32),
    /// It is damaged, or some other file.
    #[error("this is not a whole model ({0}); make one with `tightrope rate --out`")]
    Damaged(String),
}

impl Model {
    /// Picks a penalty and the heuristics to keep, and fits their weights.
    pub fn fit(examples: &[Example]) -> Result<Self, FitError> {
        Ok(Self::of(&Sums::new(&checked_names(examples)?).with(examples)))
    }

    pub(super) fn of(sums: &Sums) -> Self {
        let (moments, rating) = (sums.moments(), sums.names.len());
        let (penalty, weights) = elastic_net::fit(&moments);
        let term = |index: usize| Term {
            heuristic: sums.names[index].to_owned(),
            mean: moments.means[index],
            spread: moments.spreads[index],
            weight: weights[index] * moments.spreads[rating],
        };
        let mut terms: Vec<Term> = (0..rating).map(term).filter(|it| it.weight != 0.0).collect();
        terms.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        Self(Stored { format: FORMAT, mean_rating: moments.means[rating], penalty, terms })
    }

    /// A level's rating, which can fall outside the scale. A heuristic that is missing or not
    /// finite counts as its training mean, and one that the model does not use is ignored.
    pub fn predict(&self, heuristics: &BTreeMap<&str, f64>) -> f64 {
        let part = |term: &Term| {
            let value = heuristics.get(term.heuristic.as_str()).filter(|it| it.is_finite())?;
            Some(term.weight * (value - term.mean) / term.spread)
        };
        self.0.mean_rating + self.0.terms.iter().filter_map(part).sum::<f64>()
    }

    /// The heuristics that the fit kept, the most important first.
    pub fn terms(&self) -> &[Term] {
        &self.0.terms
    }

    /// A heuristic's share of all the weight, from 0 to 1.
    pub fn importance(&self, heuristic: &str) -> f64 {
        let total: f64 = self.terms().iter().map(|term| term.weight.abs()).sum();
        let term = self.terms().iter().find(|it| it.heuristic == heuristic && it.weight != 0.0);
        term.map_or(0.0, |term| term.weight.abs() / total)
    }

    /// The penalty that the fit chose.
    pub fn penalty(&self) -> f64 {
        self.0.penalty
    }

    /// The model as the text of a file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.0).expect("a model has only numbers and strings") + "\n"
    }

    /// Reads what [`Model::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, ModelError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let damaged = |error: serde_json::Error| ModelError::Damaged(error.to_string());
        // The version is read alone, because a later format may have other fields.
        let Header { format } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            return Err(ModelError::Format(format));
        }
        let stored: Stored = serde_json::from_str(text).map_err(damaged)?;
        match stored.terms.iter().position(|it| it.spread <= 0.0) {
            Some(index) => {
                Err(ModelError::Damaged(format!("terms[{index}].spread is not above 0")))
            }
            None => Ok(Self(stored)),
        }
    }
}
