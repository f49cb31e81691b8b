use std::collections::BTreeMap;

use super::{Example, FitError, Model, example::checked_names, sums::Sums};
use crate::statistics::correlation;

/// How well the whole method predicts levels that it has not seen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Validation {
    /// [`pooled_correlation`](Self::pooled_correlation) if it is positive and the model has less
    /// error than the baseline. Otherwise the model has shown no skill, and this is 0.
    pub correlation: f64,
    /// Pearson's correlation of the held-out predictions with the ratings.
    ///
    /// It is biased downwards. Leaving out a high rating lowers the mean of the rest, so a model
    /// that has learnt nothing scores as low as -1.
    pub pooled_correlation: f64,
    /// The mean squared error of the held-out predictions.
    pub mse: f64,
    /// The same for a baseline that predicts the mean of the other ratings.
    pub baseline_mse: f64,
    /// Each example's rating as predicted from the others.
    pub predictions: Vec<f64>,
    /// For each heuristic, the share of folds whose model kept it.
    pub kept: BTreeMap<String, f64>,
}

impl Validation {
    /// Predicts each example from a model of the others. Every fold picks its own means, spreads,
    /// penalty and heuristics.
    pub fn leave_one_out(examples: &[Example]) -> Result<Self, FitError> {
        let names = checked_names(examples)?;
        let mut kept: BTreeMap<String, f64> =
            names.iter().map(|it| (it.to_string(), 0.0)).collect();
        let (mut predictions, mut baselines) = (Vec::new(), Vec::new());
        each_fold(&Sums::new(&names), examples, &mut |others, held_out| {
            let model = Model::of(others);
            predictions.push(model.predict(&held_out.heuristics));
            baselines.push(model.predict(&BTreeMap::new()));
            for term in model.terms() {
                *kept.entry(term.heuristic.clone()).or_default() += 1.0;
            }
        });

        let count = examples.len() as f64;
        kept.values_mut().for_each(|folds| *folds /= count);
        let ratings = || examples.iter().map(|it| it.rating);
        let [mse, baseline_mse] = [&predictions, &baselines].map(|guesses| {
            ratings().zip(guesses).map(|(a, b)| (a - b) * (a - b)).sum::<f64>() / count
        });
        let pooled_correlation =
            correlation(ratings().zip(predictions.iter().copied())).unwrap_or(0.0);
        let correlation = if mse < baseline_mse { pooled_correlation.max(0.0) } else { 0.0 };
        Ok(Self { correlation, pooled_correlation, mse, baseline_mse, predictions, kept })
    }
}

/// Visits each example in order, with the sums of all the others. Halving takes n log n additions,
/// and unlike subtraction it leaves no trace of the held-out example.
fn each_fold(outside: &Sums, examples: &[Example], visit: &mut impl FnMut(&Sums, &Example)) {
    match examples {
        [] => {}
        [held_out] => visit(outside, held_out),
        _ => {
            let (first, second) = examples.split_at(examples.len() / 2);
            each_fold(&outside.with(second), first, visit);
            each_fold(&outside.with(first), second, visit);
        }
    }
}
