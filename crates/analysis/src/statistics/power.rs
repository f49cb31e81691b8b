//! How many participants a two-sided t-test of two conditions needs.

use super::tails::{crossing, f, noncentral_f};

#[derive(Clone, Copy)]
pub struct Plan {
    pub is_within: bool,
    /// Cohen's d, or d of the differences. It is above 0.
    pub effect: f64,
    pub alpha: f64,
}

impl Plan {
    /// Participants come in multiples of this, so that two groups are equal.
    pub fn groups(self) -> u32 {
        if self.is_within { 1 } else { 2 }
    }

    /// The chance of a significant result, with at least two participants in each group.
    pub fn power(self, participants: u32) -> f64 {
        let (all, groups) = (f64::from(participants), f64::from(self.groups()));
        let (freedom, noncentrality) =
            (all - groups, self.effect * self.effect * all / (groups * groups));
        let log_critical = crossing(-20.0, 60.0, |it| f(libm::exp(it), 1.0, freedom) < self.alpha);
        noncentral_f(libm::exp(log_critical), 1.0, freedom, noncentrality)
    }

    /// The fewest in all who give at least this `power`, which is below 1.
    pub fn participants(self, power: f64) -> u32 {
        let is_enough = |each: u32| self.power(each * self.groups()) >= power;
        let (mut too_few, mut enough) = (1, 2);
        while !is_enough(enough) {
            (too_few, enough) = (enough, 2 * enough);
        }
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            *(if is_enough(middle) { &mut enough } else { &mut too_few }) = middle;
        }
        enough * self.groups()
    }
}
