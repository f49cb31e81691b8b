use std::collections::{BTreeMap, BTreeSet};

const MIN_EXAMPLES: usize = 10;
const MAX_HEURISTICS: usize = 64;
const MAX_VALUE: f64 = 1e9;

/// One rated level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Example<'a> {
    /// Its heuristics, by name. Any may be missing.
    pub heuristics: BTreeMap<&'a str, f64>,
    /// Its rating, on any scale.
    pub rating: f64,
}

/// Why no model can be fitted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// There are only this many examples.
    #[error("a model needs at least {MIN_EXAMPLES} rated levels and there are {0}; add more")]
    TooFewLevels(usize),
    /// There are this many heuristics.
    #[error("there are {0} heuristics and the limit is {MAX_HEURISTICS}; leave some out")]
    TooManyHeuristics(usize),
    /// There is nothing to predict.
    #[error("every level has the same rating; add levels that were rated differently")]
    ConstantRatings,
    /// The example at this index holds NaN or an enormous value.
    #[error("example {0} has a value that is not a number within ±{MAX_VALUE:e}; correct it")]
    BadValue(usize),
}

impl<'a> Example<'a> {
    /// A level with these heuristics and this rating.
    pub fn new(heuristics: BTreeMap<&'a str, f64>, rating: f64) -> Self {
        Self { heuristics, rating }
    }
}

/// The names of all the heuristics, if a model can be fitted to `examples`.
pub(super) fn checked_names<'a>(examples: &[Example<'a>]) -> Result<Vec<&'a str>, FitError> {
    let is_sound =
        |it: &Example| it.heuristics.values().chain([&it.rating]).all(|it| it.abs() <= MAX_VALUE);
    let names: BTreeSet<&str> =
        examples.iter().flat_map(|it| it.heuristics.keys().copied()).collect();
    if examples.len() < MIN_EXAMPLES {
        Err(FitError::TooFewLevels(examples.len()))
    } else if names.len() > MAX_HEURISTICS {
        Err(FitError::TooManyHeuristics(names.len()))
    } else if let Some(index) = examples.iter().position(|it| !is_sound(it)) {
        Err(FitError::BadValue(index))
    } else if examples.iter().all(|it| it.rating == examples[0].rating) {
        Err(FitError::ConstantRatings)
    } else {
        Ok(names.into_iter().collect())
    }
}
