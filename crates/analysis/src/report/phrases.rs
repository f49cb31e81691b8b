//! Statistics in words, for the report and the terminal.

use crate::statistics::{
    Estimate, FTest, TTest,
    ranks::{Friedman, Wilcoxon},
    within::RepeatedAnova,
};

/// Smaller values lose their digits, and then round to 0.
const SMALLEST_P: f64 = 1e-300;

/// About three significant digits, and never more than three decimals.
pub fn number(value: f64) -> String {
    let text = match value.abs() {
        size if !size.is_finite() => "too large".to_owned(),
        1e9.. => format!("{value:.2e}"),
        10.0.. => format!("{value:.1}"),
        1.0.. => format!("{value:.2}"),
        0.0005.. => format!("{value:.3}"),
        _ => "0".to_owned(),
    };
    text.replace('-', "−")
}

pub fn p(value: f64) -> String {
    match value {
        0.001.. => format!("p = {value:.3}"),
        SMALLEST_P.. => format!("p = {value:.1e}"),
        _ => format!("p < {SMALLEST_P:e}"),
    }
}

pub fn estimate(&Estimate { value, low, high }: &Estimate) -> String {
    format!("{} [{}, {}]", number(value), number(low), number(high))
}

pub fn f_test(test: &FTest) -> String {
    format!("F({}, {}) = {}, {}", freedom(test.df1), freedom(test.df2), number(test.f), p(test.p))
}

pub fn t_test(test: &TTest) -> String {
    format!("t({}) = {}, {}", freedom(test.df), number(test.t), p(test.p))
}

pub fn repeated_anova(&RepeatedAnova { test, epsilon, p_corrected, .. }: &RepeatedAnova) -> String {
    let corrected =
        FTest { df1: epsilon * test.df1, df2: epsilon * test.df2, p: p_corrected, ..test };
    format!("{}, with ε = {epsilon:.3} (uncorrected {})", f_test(&corrected), p(test.p))
}

pub fn friedman(test: &Friedman) -> String {
    format!("χ²({}) = {}, {}", test.df, number(test.chi2), p(test.p))
}

pub fn wilcoxon(test: &Wilcoxon) -> String {
    format!("W = {}, {}", test.w, p(test.p))
}

fn freedom(degrees: f64) -> f64 {
    (100.0 * degrees).round() / 100.0
}
