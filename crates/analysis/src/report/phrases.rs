//! Statistics in APA style, for the report and the terminal.

use crate::statistics::{
    ChiSquared, Estimate, FTest, TTest, effects,
    independent_ranks::MannWhitney,
    ranks::{Friedman, Wilcoxon},
    within::RepeatedAnova,
};

/// The symbols that APA style sets in italics.
const SYMBOLS: [&str; 14] =
    ["F", "t", "p", "U", "W", "H", "g", "r", "M", "SD", "Mdn", "n", "N", "df"];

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
        0.9995.. => "p > .999".into(),
        0.001.. => format!("p = {}", bounded(value, 3)),
        _ => "p < .001".into(),
    }
}

pub fn estimate(&Estimate { value, low, high }: &Estimate) -> String {
    format!("{} [{}, {}]", number(value), number(low), number(high))
}

pub fn f_test(test: &FTest) -> String {
    format!(
        "F({}, {}) = {}, {}",
        freedom(test.df1),
        freedom(test.df2),
        statistic(test.f),
        p(test.p)
    )
}

pub fn t_test(test: &TTest) -> String {
    format!("t({}) = {}, {}", freedom(test.df), statistic(test.t), p(test.p))
}

pub fn repeated_anova(anova: &RepeatedAnova) -> String {
    format!(
        "{}, with ε = {} (uncorrected {})",
        f_test(&anova.corrected()),
        bounded(anova.epsilon, 2),
        p(anova.test.p)
    )
}

pub fn chi_squared(symbol: &str, test: &ChiSquared) -> String {
    format!("{symbol}({}) = {}, {}", test.df, statistic(test.chi2), p(test.p))
}

pub fn friedman(&Friedman { chi2, df, p, .. }: &Friedman) -> String {
    chi_squared("χ²", &ChiSquared { chi2, df, p })
}

pub fn wilcoxon(test: &Wilcoxon) -> String {
    format!("W = {}, {}", test.w, p(test.p))
}

pub fn mann_whitney(test: &MannWhitney) -> String {
    format!("U = {}, {}, r = {}", test.u, p(test.p), bounded(test.rank_biserial, 2))
}

pub fn hedges_g(g: &Estimate) -> String {
    format!("g = {}, 95% CI [{}, {}]", statistic(g.value), statistic(g.low), statistic(g.high))
}

pub fn eta_squared(symbol: &str, size: &Estimate) -> String {
    let [value, low, high] = [size.value, size.low, size.high].map(|it| bounded(it, 2));
    format!("{symbol} = {value}, 95% CI [{low}, {high}]")
}

pub fn partial_eta_squared(test: &FTest) -> String {
    eta_squared("partial η²", &effects::eta_squared(test))
}

/// One of these phrases, with each symbol between `open` and `close`.
pub(crate) fn in_italics(phrase: &str, [open, close]: [&str; 2]) -> String {
    let word = |word: &str| {
        let (symbol, rest) =
            word.split_at(word.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(word.len()));
        if SYMBOLS.contains(&symbol) {
            format!("{open}{symbol}{close}{rest}")
        } else {
            word.to_owned()
        }
    };
    Vec::from_iter(phrase.split(' ').map(word)).join(" ")
}

/// A value that cannot pass 1 has no zero before its point.
pub(crate) fn bounded(value: f64, decimals: usize) -> String {
    let sign = if value < 0.0 { "−" } else { "" };
    format!("{sign}{}", format!("{:.decimals$}", value.abs()).trim_start_matches('0'))
}

pub(crate) fn statistic(value: f64) -> String {
    match value.abs() {
        1e9.. => number(value),
        0.005.. => format!("{value:.2}").replace('-', "−"),
        _ => "0.00".into(),
    }
}

fn freedom(degrees: f64) -> f64 {
    (100.0 * degrees).round() / 100.0
}
