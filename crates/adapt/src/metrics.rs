//! Adjustment by metrics, from sections III and IV-A of Sepulveda, Besoain and Barriga's survey.
//!
//! Tracked [`Variable`]s are compared with a reference player's by a [`Formula`]. Outside the
//! formula's margin, each [`Multiplier`] on an attribute of the game moves by its weights.
//!
//! ```
//! use tightrope_adapt::metrics::{Formula, Multiplier, USUAL_MARGIN, Variable};
//!
//! // The reference player has lost 2 lives by second 60. Ours has lost 4.
//! let deaths = Variable::less_is_better(4.0, [[0.0, 0.0], [120.0, 4.0]]);
//! let performance = Formula::Ratio.performance(&deaths, 4.0, 60.0);
//! assert_eq!(performance, Some(0.5));
//! let mut enemy_speed = Multiplier::new(0.5, 2.0);
//! enemy_speed.adjust([(0.2, 0.5)], USUAL_MARGIN);
//! assert_eq!(enemy_speed.get(), 0.9);
//! ```

use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::{lerp, round_to};

/// The survey's margins as a distance from a performance of 1. They are an ease of 0.4 to 0.6, or a
/// ratio of 0.8 to 1.2.
pub const USUAL_MARGIN: f64 = 0.2;
/// No ratio counts for more than twice the reference, as none can count for less than nothing.
const LARGEST_RATIO: f64 = 2.0;

/// Something that is counted in play, and what a well-matched player makes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    more_is_better: bool,
    range: f64,
    reference: Vec<[f64; 2]>,
}

/// How a count is set against its reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Formula {
    /// Equations 1 and 2, centred: `ease = 0.5 ± (count − reference) / (2 × range)`.
    Difference,
    /// Equation 3: `count / reference`, or its inverse where less is better.
    Ratio,
}

/// A factor on one attribute of the game. It starts at 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Multiplier {
    value: f64,
    least: f64,
    most: f64,
}

/// Equation 1 as printed, which gives 0 and not 0.5 to a player who is on the reference.
pub fn literal_difficulty(count: f64, reference: f64, period: f64) -> f64 {
    (count - reference) / period
}

impl Variable {
    /// A count of successes. `range` is the largest difference from the reference that matters, and
    /// `reference` is points of time and count, in order of time.
    pub fn more_is_better(range: f64, reference: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { more_is_better: true, range, reference: reference.into() }
    }

    /// A count of failures.
    pub fn less_is_better(range: f64, reference: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { more_is_better: false, ..Self::more_is_better(range, reference) }
    }

    /// The reference at `time`: interpolated between its points, and level beyond them.
    pub fn expected(&self, time: f64) -> Option<f64> {
        let after = self.reference.partition_point(|point| point[0] <= time);
        let before = self.reference.get(after.saturating_sub(1))?;
        Some(match self.reference.get(after).filter(|_| after > 0) {
            Some(next) => lerp(before[1], next[1], (time - before[0]) / (next[0] - before[0])),
            None => before[1],
        })
    }
}

impl Formula {
    /// The survey's PP/GD, from 0 to 2: 1 on the reference, and more when the game is too easy.
    /// `None` is no evidence, as when a ratio's reference is 0.
    pub fn performance(self, variable: &Variable, count: f64, time: f64) -> Option<f64> {
        let expected = variable.expected(time)?;
        let performance = match (self, variable.more_is_better) {
            (Self::Difference, _) if variable.range <= 0.0 => return None,
            (Self::Difference, true) => 1.0 + (count - expected) / variable.range,
            (Self::Difference, false) => 1.0 - (count - expected) / variable.range,
            (Self::Ratio, _) if expected <= 0.0 => return None,
            (Self::Ratio, true) => count / expected,
            (Self::Ratio, false) => expected / count.max(0.0),
        };
        (!performance.is_nan()).then(|| performance.clamp(0.0, LARGEST_RATIO))
    }
}

impl Multiplier {
    /// One that stays between these bounds.
    pub fn new(least: f64, most: f64) -> Self {
        Self { value: 1.0, least, most }
    }

    /// The factor.
    pub fn get(self) -> f64 {
        self.value
    }

    /// Takes each variable's weight and performance. If their weighted mean is more than `margin`
    /// from 1, it adds each `weight × (performance − 1)`. Returns that mean, if there is one.
    pub fn adjust(
        &mut self,
        readings: impl IntoIterator<Item = (f64, f64)>,
        margin: f64,
    ) -> Option<f64> {
        let add = |(change, weights): (f64, f64), (weight, performance): (f64, f64)| {
            (change + weight * (performance - 1.0), weights + weight.abs())
        };
        let (change, weights) = readings.into_iter().fold((0.0, 0.0), add);
        let excess = Some(round_to(change / weights, 6)).filter(|it| it.is_finite())?;
        if excess.abs() > margin {
            self.value = round_to((self.value + change).max(self.least).min(self.most), 6);
        }
        Some(1.0 + excess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_formulas_give_one_on_the_reference_and_agree_on_which_way_is_easy() {
        let kills = Variable::more_is_better(10.0, [[0.0, 20.0]]);
        let deaths = Variable::less_is_better(4.0, [[0.0, 2.0]]);
        let each = |formula: Formula| {
            [(&kills, 20.0), (&kills, 25.0), (&deaths, 4.0), (&deaths, 0.0)]
                .map(|(variable, count)| formula.performance(variable, count, 9.0).unwrap())
        };
        assert_eq!(each(Formula::Difference), [1.0, 1.5, 0.5, 1.5]);
        assert_eq!(each(Formula::Ratio), [1.0, 1.25, 0.5, 2.0]);
        assert_eq!(literal_difficulty(20.0, 20.0, 60.0), 0.0);
    }

    #[test]
    fn a_reference_of_nothing_is_no_evidence_for_a_ratio() {
        let gold = Variable::more_is_better(1.0, [[5.0, 0.0], [15.0, 8.0]]);
        let at = |time: f64| Formula::Ratio.performance(&gold, 2.0, time);
        assert_eq!([0.0, 10.0, 99.0].map(at), [None, Some(0.5), Some(0.25)]);
        assert_eq!(Formula::Ratio.performance(&gold, f64::NAN, 10.0), None);
    }

    #[test]
    fn a_multiplier_rests_within_the_margin_inclusive_and_keeps_its_bounds() {
        let mut multiplier = Multiplier::new(0.5, 1.5);
        let values = [1.2, 0.8, 1.4, 2.0, 0.0, 0.0].map(|performance| {
            multiplier.adjust([(0.5, performance), (0.5, performance)], 0.2);
            multiplier.get()
        });
        assert_eq!(values, [1.0, 1.0, 1.4, 1.5, 0.5, 0.5]);
        assert_eq!(multiplier.adjust([], 0.2), None);
    }
}
