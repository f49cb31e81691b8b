//! Upper tails of distributions. None is found by subtraction, so far tails keep their digits.

use std::f64::consts::{PI, SQRT_2};

use libm::{erfc, exp, expm1, lgamma, log, log1p, pow};
use statrs::function::{beta::beta_reg, gamma::gamma_ur};

/// The normal distribution's 97.5th percentile.
pub(super) const CRITICAL_Z: f64 = 1.959_963_984_540_054;

pub(super) fn normal(z: f64) -> f64 {
    0.5 * erfc(z / SQRT_2)
}

pub fn f(value: f64, df1: f64, df2: f64) -> f64 {
    beta_reg(df2 / 2.0, df1 / 2.0, df2 / (df2 + df1 * value))
}

/// `value` is not negative.
pub fn t(value: f64, df: f64) -> f64 {
    0.5 * f(value * value, 1.0, df)
}

pub(super) fn chi_squared(value: f64, df: f64) -> f64 {
    if value > 0.0 { gamma_ur(df / 2.0, value / 2.0) } else { 1.0 }
}

/// Student's 97.5th percentile.
pub(super) fn critical_t(df: f64) -> f64 {
    crossing(0.0, 13.0, |value| t(value, df) < 0.025)
}

/// A Poisson mixture of central tails. A wide mixture is smooth, so it is sampled.
pub(super) fn noncentral_f(value: f64, df1: f64, df2: f64, noncentrality: f64) -> f64 {
    let (mean, spread) = (noncentrality / 2.0, (noncentrality / 2.0).sqrt());
    let (step, share) = ((spread / 4.0).floor().max(1.0), df2 / (df2 + df1 * value));
    let (mut sum, mut weights) = (0.0, 0.0);
    for offset in -56..=56 {
        let count = mean.floor() + step * f64::from(offset);
        if count >= 0.0 {
            let weight = exp(count * log(mean.max(f64::MIN_POSITIVE)) - mean - lgamma(count + 1.0));
            sum += weight * beta_reg(df2 / 2.0, df1 / 2.0 + count, share);
            weights += weight;
        }
    }
    sum / weights
}

/// The studentized range of `groups` means.
///
/// It is the tail of the range at `q × s`, averaged over the estimated deviation `s`. In `ln s` the
/// integrand is a smooth hump, for which the trapezoidal rule converges geometrically.
pub fn studentized_range(q: f64, groups: f64, df: f64) -> f64 {
    const NEGLIGIBLE: f64 = 1e-12;
    let half = df / 2.0;
    let scale = log(2.0) - lgamma(half) + half * log(half) - half;
    let height = |u: f64| exp(scale + df * u - half * expm1(2.0 * u)) * range(q * exp(u), groups);
    // Far out, the range's tail falls as exp(-w² / 4), which puts the hump here.
    let peak = -0.5 * log1p(q * q / (2.0 * df));
    let step = (0.3 / df.sqrt()).min(0.1);
    let mut sum = height(peak);
    for direction in [step, -step] {
        for index in 1.. {
            let term = height(peak + direction * f64::from(index));
            sum += term;
            if term.is_nan() || term <= NEGLIGIBLE * sum {
                break;
            }
        }
    }
    (step * sum).min(1.0)
}

/// The chance that `count` standard normal values span more than `width`, by their greatest.
fn range(width: f64, count: f64) -> f64 {
    const STEP: f64 = 0.25;
    let height = |greatest: f64| {
        let (below, far_below) = (normal(-greatest), normal(width - greatest));
        let some_far_below = -expm1((count - 1.0) * log1p(-(far_below / below).min(1.0)));
        exp(-0.5 * greatest * greatest) * pow(below, count - 1.0) * some_far_below
    };
    let sum: f64 = (-28..=32).map(|index| height(width / 2.0 + STEP * f64::from(index))).sum();
    count * STEP * sum / (2.0 * PI).sqrt()
}

/// Where `is_past` begins to hold between `low` and `high`.
pub(super) fn crossing(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..56 {
        let middle = low.midpoint(high);
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    low
}
