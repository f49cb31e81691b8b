//! Tests of a matrix in which every participant has a value in every column.

use serde::Serialize;

use super::{
    Defined, FTest, OUT_OF_RANGE, Summary, TTest, need,
    sample::{rounding_noise, square},
    tails,
};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RepeatedAnova {
    #[serde(flatten)]
    pub test: FTest,
    /// Greenhouse and Geisser's factor for both degrees of freedom.
    pub epsilon: f64,
    pub p_corrected: f64,
    pub generalised_eta_squared: f64,
}

impl RepeatedAnova {
    pub fn corrected(&self) -> FTest {
        let Self { test, epsilon, p_corrected, .. } = *self;
        FTest { df1: epsilon * test.df1, df2: epsilon * test.df2, p: p_corrected, ..test }
    }
}

pub fn repeated_anova(matrix: &[Vec<f64>]) -> Defined<RepeatedAnova> {
    let (people, conditions) = (participants(matrix)? as f64, matrix.len() as f64);
    let all = Summary::of(matrix.iter().flatten().copied());
    let own_means = Vec::from_iter(totals(matrix).map(|total| total / conditions));
    let (mut effect, mut residuals) = (0.0, Vec::new());
    for column in matrix {
        let shift = Summary::of_slice(column).mean - all.mean;
        effect += people * square(shift);
        residuals.push(Vec::from_iter(differences(column, &own_means).map(|it| it - shift)));
    }
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let error: f64 = residuals.iter().map(|it| product(it, it)).sum();
    let (df1, df2) = (conditions - 1.0, (conditions - 1.0) * (people - 1.0));
    need(
        error / df2 > rounding_noise(matrix.iter().map(Vec::as_slice)),
        "every participant changes by the same amount between conditions",
    )?;
    need(error.is_finite(), OUT_OF_RANGE)?;
    let test = FTest::new((effect / df1) / (error / df2), df1, df2)?;
    let shares = residuals.iter().flat_map(|a| residuals.iter().map(|b| product(a, b) / error));
    let epsilon = (1.0 / (df1 * shares.map(square).sum::<f64>())).clamp(1.0 / df1, 1.0);
    Ok(RepeatedAnova {
        test,
        epsilon,
        p_corrected: tails::f(test.f, epsilon * df1, epsilon * df2),
        generalised_eta_squared: effect / all.squares,
    })
}

pub fn paired_t(a: &[f64], b: &[f64]) -> Defined<TTest> {
    let changes = Summary::of(differences(a, b));
    need(changes.count > 1.0, TOO_FEW)?;
    need(
        changes.variance() > rounding_noise([a, b]),
        "every participant's difference is the same",
    )?;
    TTest::new(changes.mean, (changes.variance() / changes.count).sqrt(), changes.count - 1.0)
}

/// Cronbach's alpha of a column for each item. It is negative if items pull against each other.
pub fn alpha(items: &[Vec<f64>]) -> Defined<f64> {
    need(items.len() > 1, "the factor has only one item")?;
    need(items[0].len() > 1, "fewer than two participants answered every item")?;
    let (count, total) = (items.len() as f64, Summary::of(totals(items)).variance());
    let noise = count * count * rounding_noise(items.iter().map(Vec::as_slice));
    need(total > noise, "every participant has the same total")?;
    let parts: f64 = items.iter().map(|item| Summary::of_slice(item).variance()).sum();
    Ok(count / (count - 1.0) * (1.0 - parts / total))
}

pub(super) fn differences<'a>(a: &'a [f64], b: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    a.iter().zip(b).map(|(a, b)| a - b)
}

const TOO_FEW: &str = "fewer than two participants have a value in every condition";

pub(super) fn participants(matrix: &[Vec<f64>]) -> Defined<usize> {
    need(matrix.len() > 1, "there are not two conditions to compare")?;
    need(matrix[0].len() > 1, TOO_FEW)?;
    Ok(matrix[0].len())
}

fn totals(matrix: &[Vec<f64>]) -> impl Iterator<Item = f64> {
    (0..matrix[0].len()).map(|row| matrix.iter().map(|column| column[row]).sum())
}
