//! Effect sizes, with their intervals.

use super::{
    Defined, Estimate, FTest, Summary, need,
    sample::{rounding_noise, square},
    tails::{CRITICAL_Z, crossing, noncentral_f},
    within::differences,
};

const NO_SPREAD: &str = "the values in each condition are all the same";
const TOO_FEW: &str = "a condition has fewer than two values";

/// Eta squared, which is the partial one for repeated measures. The interval inverts the
/// noncentral F distribution.
pub fn eta_squared(&FTest { f, df1, df2, .. }: &FTest) -> Estimate {
    let [low, high] = [0.025, 0.975].map(|tail| {
        let noncentrality = |share: f64| df2 * share / (1.0 - share);
        crossing(0.0, 1.0 - 1e-6, |share| noncentral_f(f, df1, df2, noncentrality(share)) > tail)
    });
    let value = f * df1 / (f * df1 + df2);
    Estimate { value, low, high: high.max(value) }
}

/// Hedges' g of independent groups, with Hedges and Olkin's large-sample interval.
pub fn hedges_g(a: &[f64], b: &[f64]) -> Defined<Estimate> {
    let (noise, [a, b]) = (rounding_noise([a, b]), [a, b].map(Summary::of_slice));
    need(a.count.min(b.count) > 1.0, TOO_FEW)?;
    let total = a.count + b.count;
    let pooled = (a.squares + b.squares) / (total - 2.0);
    need(pooled > noise, NO_SPREAD)?;
    let g = (a.mean - b.mean) / pooled.sqrt() * (1.0 - 3.0 / (4.0 * total - 9.0));
    let variance = total / (a.count * b.count) + g * g / (2.0 * total);
    Ok(Estimate::around(g, CRITICAL_Z * variance.sqrt()))
}

/// Hedges' g of paired values, over the mean of the two variances, with Bonett's interval.
pub fn paired_hedges_g(a: &[f64], b: &[f64]) -> Defined<Estimate> {
    let g = hedges_g(a, b)?.value;
    let changes = Summary::of(differences(a, b));
    let [a, b] = [a, b].map(|it| Summary::of_slice(it).variance());
    let [a, b, change] = [a, b, changes.variance()].map(|it| it / a.midpoint(b));
    let covariance = (a + b - change) / 2.0;
    let of_spread = g * g * (square(a) + square(b) + 2.0 * square(covariance)) / 8.0;
    Ok(Estimate::around(g, CRITICAL_Z * ((of_spread + change) / (changes.count - 1.0)).sqrt()))
}
