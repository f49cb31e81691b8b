//! Linear least squares. It is written out so that it gives the same bits everywhere.

/// The normal equations of a sum of squares. Only the lower triangle is kept.
#[derive(Clone)]
pub struct NormalEquations {
    rows: Vec<Vec<f64>>,
    right: Vec<f64>,
}

impl NormalEquations {
    pub fn new(unknowns: usize) -> Self {
        let rows = (1..=unknowns).map(|length| vec![0.0; length]).collect();
        Self { rows, right: vec![0.0; unknowns] }
    }

    /// Adds the square of `coefficients · x − wanted`.
    pub fn add(&mut self, coefficients: &[f64], wanted: f64) {
        for ((row, right), own) in self.rows.iter_mut().zip(&mut self.right).zip(coefficients) {
            row.iter_mut().zip(coefficients).for_each(|(cell, other)| *cell += own * other);
            *right += own * wanted;
        }
    }

    /// Adds `weight` times the square of `x[unknown] − wanted`.
    pub fn pull(&mut self, unknown: usize, weight: f64, wanted: f64) {
        self.rows[unknown][unknown] += weight;
        self.right[unknown] += weight * wanted;
    }

    /// The `x` with the least sum, by Cholesky's method. `None` if there is no single one.
    pub fn solve(self) -> Option<Vec<f64>> {
        let Self { mut rows, right: mut x } = self;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        for row in 0..rows.len() {
            for column in 0..=row {
                let rest = rows[row][column] - dot(&rows[row][..column], &rows[column]);
                rows[row][column] =
                    if column == row { rest.sqrt() } else { rest / rows[column][column] };
            }
            x[row] = (x[row] - dot(&rows[row][..row], &x)) / rows[row][row];
        }
        for row in (0..rows.len()).rev() {
            let known: f64 = (row + 1..rows.len()).map(|later| rows[later][row] * x[later]).sum();
            x[row] = (x[row] - known) / rows[row][row];
        }
        x.iter().all(|it| it.is_finite()).then_some(x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_line_of_best_fit() {
        let mut equations = NormalEquations::new(2);
        assert_eq!(equations.clone().solve(), None);
        for (x, y) in [(1.0, 6.0), (2.0, 5.0), (3.0, 7.0), (4.0, 10.0)] {
            equations.add(&[1.0, x], y);
        }
        let line = equations.solve().unwrap();
        assert!((line[0] - 3.5).abs() < 1e-12 && (line[1] - 1.4).abs() < 1e-12, "{line:?}");
    }
}
