//! Data collection during play, from sections III-B and III-D of Sepulveda, Besoain and Barriga's
//! survey. Events are counted as they happen, and values that are always there are sampled.
//!
//! ```
//! use tightrope_adapt::tracking::{Pace, Tracker};
//!
//! let mut tracker = Tracker::new(Pace::new(30, 60).unwrap());
//! tracker.count("kills", 2.0);
//! let due: Vec<u32> = (1..=120)
//!     .filter(|tick| tracker.tick(|| [("health", 200.0 - f64::from(*tick))]))
//!     .collect();
//! assert_eq!(due, [60, 120]);
//! assert_eq!(tracker.total("kills"), 2.0);
//! assert_eq!(tracker.mean("health"), Some(125.0));
//! ```

use std::{collections::BTreeMap, num::NonZeroU32};

use serde::{Deserialize, Serialize};

/// How many ticks pass between samples, and between evaluations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    sample_every: NonZeroU32,
    evaluate_every: NonZeroU32,
}

/// The variables of one stage, each known by a `K`.
#[derive(Clone, Debug)]
pub struct Tracker<K> {
    pace: Pace,
    ticks: u32,
    /// The sum of each variable's readings, and their number.
    readings: BTreeMap<K, (f64, f64)>,
}

impl Pace {
    /// `None` if either is 0.
    pub const fn new(sample_every: u32, evaluate_every: u32) -> Option<Self> {
        match (NonZeroU32::new(sample_every), NonZeroU32::new(evaluate_every)) {
            (Some(sample_every), Some(evaluate_every)) => {
                Some(Self { sample_every, evaluate_every })
            }
            _ => None,
        }
    }
}

impl<K: Ord> Tracker<K> {
    /// One that has seen nothing.
    pub fn new(pace: Pace) -> Self {
        Self { pace, ticks: 0, readings: BTreeMap::new() }
    }

    /// Event-triggered tracking: adds `amount` to a variable, unless it is NaN or infinite.
    pub fn count(&mut self, variable: K, amount: f64) {
        if amount.is_finite() {
            let (sum, readings) = self.readings.entry(variable).or_default();
            (*sum, *readings) = (*sum + amount, *readings + 1.0);
        }
    }

    /// Lets a tick pass, and calls `sample` if one is due. Returns whether an evaluation is.
    pub fn tick<S: IntoIterator<Item = (K, f64)>>(&mut self, sample: impl FnOnce() -> S) -> bool {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks % self.pace.sample_every == 0 {
            sample().into_iter().for_each(|(variable, value)| self.count(variable, value));
        }
        self.ticks % self.pace.evaluate_every == 0
    }

    /// The sum of what has been counted.
    pub fn total(&self, variable: K) -> f64 {
        self.readings.get(&variable).map_or(0.0, |(sum, _)| *sum)
    }

    /// The mean of the samples or amounts, if there has been one.
    pub fn mean(&self, variable: K) -> Option<f64> {
        self.readings.get(&variable).map(|(sum, readings)| sum / readings)
    }
}
