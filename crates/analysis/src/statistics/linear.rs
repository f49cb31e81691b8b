//! The little linear algebra that tests need. Their matrices are small and symmetric.

/// A pivot below this share of its diagonal is rounding error.
const SINGULAR: f64 = 1e-10;

/// The Cholesky factor of a matrix that is positive definite.
pub(super) struct Factored(Vec<Vec<f64>>);

impl Factored {
    /// `None` if a row follows from the others.
    pub fn of(size: usize, entry: impl Fn(usize, usize) -> f64) -> Option<Self> {
        let mut factored = Self(Vec::new());
        for row in 0..size {
            let mut lower =
                factored.whiten(&Vec::from_iter((0..row).map(|column| entry(row, column))));
            let pivot = entry(row, row) - dot(&lower, &lower);
            lower.push(
                Some(pivot).filter(|it| *it > SINGULAR * entry(row, row) && it.is_finite())?.sqrt(),
            );
            factored.0.push(lower);
        }
        Some(factored)
    }

    /// `a` times the matrix's inverse times `b`.
    pub fn inverse_product(&self, a: &[f64], b: &[f64]) -> f64 {
        dot(&self.whiten(a), &self.whiten(b))
    }

    fn whiten(&self, vector: &[f64]) -> Vec<f64> {
        let mut solved = Vec::with_capacity(vector.len() + 1);
        for (row, value) in self.0.iter().zip(vector) {
            solved.push((value - dot(row, &solved)) / row[solved.len()]);
        }
        solved
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
