//! Running sums over examples. A fit needs nothing else, so its cost is the same for any number.

use nalgebra::{DMatrix, DVector};

use super::Example;

/// A variance below this share of the mean square is rounding error.
const ROUNDING: f64 = 1e-12;

/// The columns are the heuristics, then the rating. Each sum is over the examples that have both
/// of a pair of columns.
#[derive(Clone)]
pub struct Sums<'a> {
    pub names: &'a [&'a str],
    products: DMatrix<f64>,
    totals: DMatrix<f64>,
    counts: DMatrix<f64>,
}

/// The same columns, with each gap filled by its column's mean.
pub struct Moments {
    pub count: f64,
    pub means: DVector<f64>,
    /// Standard deviations: 0 for a column that never varies, which correlates with nothing.
    pub spreads: DVector<f64>,
    pub correlations: DMatrix<f64>,
}

impl<'a> Sums<'a> {
    pub fn new(names: &'a [&'a str]) -> Self {
        let zeros = || DMatrix::zeros(names.len() + 1, names.len() + 1);
        Self { names, products: zeros(), totals: zeros(), counts: zeros() }
    }

    pub fn with(&self, examples: &[Example]) -> Self {
        let mut sums = self.clone();
        for Example { heuristics, rating } in examples {
            let cells = self.names.iter().map(|name| heuristics.get(name)).chain([Some(rating)]);
            let (values, present): (Vec<f64>, Vec<f64>) =
                cells.map(|cell| cell.map_or((0.0, 0.0), |value| (*value, 1.0))).unzip();
            let [values, present] = [values, present].map(DVector::from_vec);
            sums.products.ger(1.0, &values, &values, 1.0);
            sums.totals.ger(1.0, &values, &present, 1.0);
            sums.counts.ger(1.0, &present, &present, 1.0);
        }
        sums
    }

    pub fn moments(&self) -> Moments {
        let Self { names, products, totals, counts } = self;
        let (columns, count) = (names.len() + 1, counts[(names.len(), names.len())]);
        let means = totals.diagonal().zip_map(&counts.diagonal(), |sum, n| sum / n.max(1.0));
        let covariance = |a: usize, b: usize| {
            let cross = means[b] * totals[(a, b)] + means[a] * totals[(b, a)];
            (products[(a, b)] - cross + means[a] * means[b] * counts[(a, b)]) / count
        };
        let spreads = DVector::from_fn(columns, |a, _| match covariance(a, a) {
            variance if variance > ROUNDING * products[(a, a)] / count => variance.sqrt(),
            _ => 0.0,
        });
        let correlations =
            DMatrix::from_fn(columns, columns, |a, b| match spreads[a] * spreads[b] {
                0.0 => 0.0,
                scale => covariance(a, b) / scale,
            });
        Moments { count, means, spreads, correlations }
    }
}
