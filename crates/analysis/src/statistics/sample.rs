//! Descriptions of one sample.

use super::{Defined, Estimate, need, tails, ties::ROUNDING};

/// How many interquartile ranges lie between a quartile and its fence.
const FENCE: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub count: f64,
    pub mean: f64,
    /// The sum of squared deviations.
    pub(super) squares: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Quartiles {
    pub lower: f64,
    pub median: f64,
    pub upper: f64,
}

impl Summary {
    /// Welford's updates leave exactly no spread in a constant.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        values.into_iter().fold(Self::default(), |Self { count, mean, squares }, value| {
            let next = mean + (value - mean) / (count + 1.0);
            Self {
                count: count + 1.0,
                mean: next,
                squares: squares + (value - mean) * (value - next),
            }
        })
    }

    /// The mean, if there are any values. Unlike [`mean`], it gives a constant back exactly.
    pub(crate) fn mean_of(values: impl IntoIterator<Item = f64>) -> Option<f64> {
        let Self { count, mean, .. } = Self::of(values);
        (count > 0.0).then_some(mean)
    }

    pub(super) fn of_slice(values: &[f64]) -> Self {
        Self::of(values.iter().copied())
    }

    /// The sample variance, which is 0 for one value.
    pub fn variance(&self) -> f64 {
        self.squares / (self.count - 1.0).max(1.0)
    }

    pub fn deviation(&self) -> f64 {
        self.variance().sqrt()
    }

    /// The mean, with Student's interval.
    pub fn estimate(&self) -> Defined<Estimate> {
        need(self.count > 1.0, "an interval needs two values")?;
        let error = (self.variance() / self.count).sqrt();
        Ok(Estimate::around(self.mean, error * tails::critical_t(self.count - 1.0)))
    }
}

impl Quartiles {
    pub fn of(values: &[f64]) -> Option<Self> {
        let [lower, median, upper] = quantiles(values, [0.25, 0.5, 0.75])?;
        Some(Self { lower, median, upper })
    }

    /// Values beyond these are outliers. One that is on a fence but for rounding is not.
    pub fn fences(&self) -> [f64; 2] {
        let ([low, high], slack) =
            (self.exact_fences(), ROUNDING * self.lower.abs().max(self.upper.abs()));
        [low - slack, high + slack]
    }

    /// The maze paper's capping: an outlier moves to its fence.
    pub fn capped(values: &[f64]) -> Vec<f64> {
        let Some(quartiles) = Self::of(values) else { return Vec::new() };
        let ([least, most], [low, high]) = (quartiles.fences(), quartiles.exact_fences());
        let cap = |&value: &f64| {
            if (least..=most).contains(&value) { value } else { value.max(low).min(high) }
        };
        values.iter().map(cap).collect()
    }

    /// Where capping puts an outlier.
    pub fn exact_fences(&self) -> [f64; 2] {
        let reach = FENCE * (self.upper - self.lower);
        [self.lower - reach, self.upper + reach]
    }
}

/// The sum over the count, which is NaN if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let add = |(sum, count): (f64, f64), value: f64| (sum + value, count + 1.0);
    let (sum, count) = values.into_iter().fold((0.0, 0.0), add);
    sum / count
}

/// Hyndman and Fan's type 7, as in R and NumPy.
fn quantiles<const N: usize>(values: &[f64], shares: [f64; N]) -> Option<[f64; N]> {
    let (mut sorted, last) = (values.to_vec(), values.len().checked_sub(1)?);
    sorted.sort_by(f64::total_cmp);
    Some(shares.map(|share| {
        let place = share * last as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|it| sorted[it as usize]);
        below + (above - below) * place.fract()
    }))
}

/// The variance that rounding alone can leave in sums and differences of these values.
pub(super) fn rounding_noise<'a>(samples: impl IntoIterator<Item = &'a [f64]>) -> f64 {
    let largest = samples.into_iter().flatten().fold(0.0_f64, |most, it| most.max(it.abs()));
    square(ROUNDING * largest)
}

pub(super) fn square(value: f64) -> f64 {
    value * value
}
