//! The elastic net on standardised columns, by coordinate descent.

use std::iter::successors;

use nalgebra::{DMatrix, DVector};

use super::sums::Moments;

/// Mostly ridge, because heuristics of one level overlap and each is weak.
const LASSO_SHARE: f64 = 0.1;
/// No correlation passes 1, so this penalty drops every heuristic.
const LARGEST_PENALTY: f64 = 1.0 / LASSO_SHARE;
const PENALTY_RATIO: f64 = 0.7;
const PENALTIES: usize = 27;
const MAX_SWEEPS: usize = 1000;
const SETTLED: f64 = 1e-8;

struct Problem {
    count: f64,
    between_heuristics: DMatrix<f64>,
    with_rating: DVector<f64>,
}

/// The penalty with the least expected error, and its weights. A tie goes to the larger penalty.
pub fn fit(moments: &Moments) -> (f64, DVector<f64>) {
    let size = moments.means.len() - 1;
    let problem = Problem {
        count: moments.count,
        between_heuristics: moments.correlations.view((0, 0), (size, size)).into(),
        with_rating: moments.correlations.column(size).rows(0, size).into(),
    };
    let mut weights = DVector::zeros(size);
    let (mut least, mut best) = (f64::INFINITY, (LARGEST_PENALTY, weights.clone()));
    for penalty in successors(Some(LARGEST_PENALTY), |it| Some(it * PENALTY_RATIO)).take(PENALTIES)
    {
        problem.descend(penalty, &mut weights);
        if let Some(error) = problem.expected_error(penalty, &weights).filter(|it| *it < least) {
            (least, best) = (error, (penalty, weights.clone()));
        }
    }
    best
}

impl Problem {
    fn descend(&self, penalty: f64, weights: &mut DVector<f64>) {
        let (lasso, ridge) = (penalty * LASSO_SHARE, penalty * (1.0 - LASSO_SHARE));
        for _ in 0..MAX_SWEEPS {
            let mut largest_change = 0.0_f64;
            for (index, column) in self.between_heuristics.column_iter().enumerate() {
                let pull = self.with_rating[index] - column.dot(weights) + weights[index];
                let weight = (pull - pull.clamp(-lasso, lasso)) / (1.0 + ridge);
                largest_change = largest_change.max((weight - weights[index]).abs());
                weights[index] = weight;
            }
            if largest_change < SETTLED {
                break;
            }
        }
    }

    /// Generalised cross-validation: the training error, raised for the freedom that the fit used.
    fn expected_error(&self, penalty: f64, weights: &DVector<f64>) -> Option<f64> {
        let ridge = penalty * (1.0 - LASSO_SHARE);
        let kept: Vec<usize> = (0..weights.len()).filter(|it| weights[*it] != 0.0).collect();
        let penalised = self.between_heuristics.select_rows(&kept).select_columns(&kept)
            + DMatrix::identity(kept.len(), kept.len()) * ridge;
        let freedom = 1.0 + kept.len() as f64 - ridge * penalised.cholesky()?.inverse().trace();
        let explained =
            weights.dot(&(&self.with_rating * 2.0 - &self.between_heuristics * weights));
        let left = 1.0 - freedom / self.count;
        // The estimate turns hopeful as a fit nears one parameter for each level.
        (left >= 0.5).then(|| (1.0 - explained) / (left * left))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem() -> Problem {
        Problem {
            count: 50.0,
            between_heuristics: DMatrix::from_row_slice(
                3,
                3,
                &[1.0, 0.5, 0.0, 0.5, 1.0, 0.0, 0.0, 0.0, 1.0],
            ),
            with_rating: DVector::from_vec(vec![0.6, 0.5, 0.09]),
        }
    }

    #[test]
    fn descent_reaches_the_closed_form() {
        // At a penalty of 1: 1.9a + 0.5b = 0.5 and 0.5a + 1.9b = 0.4, and 0.09 is below the cut.
        let mut weights = DVector::zeros(3);
        problem().descend(1.0, &mut weights);
        assert!((weights[0] - 0.75 / 3.36).abs() < 1e-7, "{weights:?}");
        assert!((weights[1] - 0.51 / 3.36).abs() < 1e-7, "{weights:?}");
        assert_eq!(weights[2], 0.0);
    }

    #[test]
    fn only_the_mean_and_the_kept_heuristics_use_freedom() {
        let error = problem().expected_error(1.0, &DVector::from_vec(vec![0.2, 0.0, 0.0])).unwrap();
        let left = 1.0 - (1.0 + 1.0 / 1.9) / 50.0;
        assert!((error - 0.8 / (left * left)).abs() < 1e-12);
    }
}
