//! The tests that the papers report, and those that suit their designs better.
//!
//! *Groups* are independent samples. A *matrix* has a column for each condition or item, and in
//! each column a value for each participant. Tests are two-sided, and intervals are 95%.

pub mod between;
pub mod comparison;
mod correlation;
pub mod effects;
pub mod factorial;
pub mod independent_ranks;
mod linear;
pub mod power;
mod proportion;
pub mod ranks;
mod sample;
pub mod survival;
pub mod tails;
mod ties;
pub mod within;

use serde::Serialize;

pub use self::{
    correlation::correlation,
    proportion::proportion,
    sample::{Quartiles, Summary, mean},
};

/// Pairwise tests grow as the square of this.
pub const MAX_GROUPS: usize = 50;

/// A statistic, or why it has no value.
pub type Defined<T> = Result<T, &'static str>;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct FTest {
    pub f: f64,
    pub df1: f64,
    pub df2: f64,
    pub p: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct TTest {
    pub difference: Estimate,
    pub t: f64,
    pub df: f64,
    pub p: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct ChiSquared {
    pub chi2: f64,
    pub df: f64,
    pub p: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl FTest {
    fn new(f: f64, df1: f64, df2: f64) -> Defined<Self> {
        need(f.is_finite() && df2.is_finite(), OUT_OF_RANGE)?;
        Ok(Self { f, df1, df2, p: tails::f(f, df1, df2) })
    }
}

impl TTest {
    fn new(difference: f64, error: f64, df: f64) -> Defined<Self> {
        let t = difference / error;
        need(t.is_finite() && df.is_finite(), OUT_OF_RANGE)?;
        let difference = Estimate::around(difference, error * tails::critical_t(df));
        Ok(Self { difference, t, df, p: 2.0 * tails::t(t.abs(), df) })
    }
}

impl ChiSquared {
    fn new(chi2: f64, df: f64) -> Self {
        Self { chi2, df, p: tails::chi_squared(chi2, df) }
    }
}

impl Estimate {
    fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }
}

const OUT_OF_RANGE: &str = "the values are too large or too small to square";

fn need(holds: bool, otherwise: &'static str) -> Defined<()> {
    holds.then_some(()).ok_or(otherwise)
}

/// Every pair of `count` things, in order.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// Holm's step-down adjustment. A test with no p-value is not counted.
fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let known = p_values.iter().enumerate().filter_map(|(at, p)| Some((at, (*p)?)));
    let mut known = Vec::from_iter(known);
    known.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (mut adjusted, mut floor) = (vec![None; p_values.len()], 0.0_f64);
    for (rank, (at, p)) in known.iter().enumerate() {
        floor = floor.max((known.len() - rank) as f64 * p).min(1.0);
        adjusted[*at] = Some(floor);
    }
    adjusted
}
