//! A round's signs of skill, which `flow` weighs as the game's profile says.
//!
//! None depends on pace or on what was picked up, since care and collecting are not weakness.

use serde::{Serialize, Serializer};
use tightrope_determinism::maths::round_to;

/// A game's readings, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readings(Vec<(&'static str, f64)>);

impl Readings {
    /// Adds how often something happened, for each of its `chances`. The square root evens out the
    /// spread of such counts, and a round with few chances stays near the middle.
    #[must_use]
    pub(crate) fn with(mut self, name: &'static str, count: u32, chances: u32) -> Self {
        let rate = (f64::from(count) + 0.3) / (f64::from(chances) + 1.0);
        self.0.push((name, round_to(rate.sqrt(), 3)));
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Readings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}
