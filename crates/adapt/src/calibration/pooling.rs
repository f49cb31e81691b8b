//! How levels lend each other strength. Their difficulties scatter round a line in the designer's
//! scale, or in how late they are played, and so do their readings round the usual ones.

use tightrope_determinism::maths::{exp, ln};

/// The mean and deviation that are expected of the middle level's difficulty.
pub const MIDDLE: (f64, f64) = (0.0, 4.0);
/// The same of the rise in difficulty from one end of a scale to the other.
pub const RISE: (f64, f64) = (5.0, 8.0);

/// What the attempts at one level say of it alone.
pub struct Measured {
    /// On the scale or what stands in for it, less a half.
    pub place: f64,
    pub difficulty: f64,
    pub information: f64,
}

pub struct Line {
    pub middle: f64,
    pub rise: f64,
    /// The standard deviation of levels round it.
    pub scatter: f64,
    /// The variance of `middle`, its covariance with `rise`, and the variance of that.
    covariance: [f64; 3],
}

impl Line {
    /// The one whose scatter is most probable, with a log-normal prior round 1.
    pub fn through(levels: &[Measured]) -> Self {
        let fits = (-30..=25).map(|step| Self::with_scatter(levels, f64::from(step) / 10.0));
        fits.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the range is not empty").1
    }

    /// The variance of a level's fitted difficulty.
    pub fn variance(&self, level: &Measured) -> f64 {
        let ([middle, both, rise], place) = (self.covariance, level.place);
        let borrowed = 1.0 / (1.0 + level.information * self.scatter * self.scatter);
        let of_line = middle + 2.0 * both * place + rise * place * place;
        borrowed * (self.scatter * self.scatter + borrowed * of_line)
    }

    /// Weighted least squares, with twice the negative log posterior.
    fn with_scatter(levels: &[Measured], log_scatter: f64) -> (f64, Self) {
        let scatter = exp(log_scatter);
        let (mut w, mut wx, mut wxx) = (1.0 / (MIDDLE.1 * MIDDLE.1), 0.0, 1.0 / (RISE.1 * RISE.1));
        let (mut wy, mut wxy, mut cost) = (w * MIDDLE.0, wxx * RISE.0, log_scatter * log_scatter);
        for &Measured { place: x, difficulty: y, information } in levels {
            let widening = 1.0 + information * scatter * scatter;
            let weight = information / widening;
            (w, wx, wxx) = (w + weight, wx + weight * x, wxx + weight * x * x);
            (wy, wxy) = (wy + weight * y, wxy + weight * x * y);
            cost += weight * y * y + ln(widening);
        }
        let determinant = w * wxx - wx * wx;
        let (middle, rise) =
            ((wxx * wy - wx * wxy) / determinant, (w * wxy - wx * wy) / determinant);
        let covariance = [wxx, -wx, w].map(|it| it / determinant);
        (
            cost - middle * wy - rise * wxy + ln(determinant),
            Self { middle, rise, scatter, covariance },
        )
    }
}

/// Sums of one kind of reading (y) and the players' leads (x).
#[derive(Clone, Copy, Default)]
pub struct Sums {
    pub n: f64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Sums {
    pub fn add(&mut self, x: f64, y: f64) {
        self.absorb(&Self { n: 1.0, x, y, xx: x * x, xy: x * y, yy: y * y }, 0.0);
    }

    /// Those of all the levels, each less the part that a random offset explains. The offsets'
    /// variance is that of one reading over `prior_count`.
    pub fn pooled(levels: &[Self], prior_count: f64) -> Self {
        let mut all = Self::default();
        levels.iter().for_each(|it| all.absorb(it, 1.0 / (it.n + prior_count)));
        all
    }

    pub fn mean_lead(&self) -> f64 {
        self.x / self.n
    }

    /// The readings' mean and standard deviation.
    pub fn spread(&self) -> (f64, f64) {
        let mean = self.y / self.n;
        (mean, (self.yy / self.n - mean * mean).max(0.0).sqrt())
    }

    /// How far each level's readings lie above those that its players' leads would give.
    pub fn offsets(levels: &[Self]) -> Vec<f64> {
        let count = Self::pooled(levels, f64::INFINITY).n;
        let fit = |prior_count: f64| {
            let Self { n, x, y, xx, xy, yy } = Self::pooled(levels, prior_count);
            let slope = (xy - x * y / n) / (xx - x * x / n + 1.0);
            let base = (y - slope * x) / n;
            let widening: f64 = levels.iter().map(|it| ln(1.0 + it.n / prior_count)).sum();
            (
                count * ln((yy - base * y - slope * xy).max(1e-9)) + widening,
                prior_count,
                base,
                slope,
            )
        };
        let fits = [1e9, 300.0, 100.0, 30.0, 10.0, 3.0, 1.0].map(fit).into_iter();
        let (_, prior_count, base, slope) =
            fits.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the list is not empty");
        levels.iter().map(|it| (it.y - base * it.n - slope * it.x) / (it.n + prior_count)).collect()
    }

    fn absorb(&mut self, it: &Self, shrinkage: f64) {
        self.n += it.n - shrinkage * it.n * it.n;
        self.x += it.x - shrinkage * it.n * it.x;
        self.y += it.y - shrinkage * it.n * it.y;
        self.xx += it.xx - shrinkage * it.x * it.x;
        self.xy += it.xy - shrinkage * it.x * it.y;
        self.yy += it.yy - shrinkage * it.y * it.y;
    }
}
