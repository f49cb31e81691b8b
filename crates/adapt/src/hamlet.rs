//! Hamlet, the probabilistic method of section V-B of Sepulveda, Besoain and Barriga's survey: it
//! predicts a death from the damage so far, so that the game can act beforehand.
//!
//! With health `h`, and damage in each period of mean `m` and deviation `s`, the chance of dying
//! within `t` periods is `1 − Φ((h − tm) / (s√t))`. A period is any fixed time, such as a second.
//!
//! ```
//! use tightrope_adapt::hamlet::{Advice, Hamlet, Policy};
//!
//! let mut hamlet = Hamlet::new(Policy::default());
//! for damage in [0.0, 10.0, 0.0, 0.0, 10.0, 0.0, 10.0, 10.0] {
//!     hamlet.observe(damage);
//! }
//! // With 20 health left, the next wave lasts 5 periods and the rest of the stage 20.
//! assert!(hamlet.chance_of_death(20.0, 5.0) > 0.6);
//! assert!(matches!(hamlet.advise(20.0, 5.0, 20.0), Some(Advice::Help(_))));
//! assert_eq!(hamlet.advise(20.0, 5.0, 20.0), None, "it is cooling down");
//! ```

use std::{f64::consts::SQRT_2, num::NonZeroU32};

use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::{erfc, lerp, round_to};

use crate::Share;

/// When to step in. The survey gives no figures, so these are ours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Policy {
    /// It helps when the chance of dying in the coming wave is above this.
    pub help_above: Share,
    /// It presses when the chance of dying in the rest of the stage is below this.
    pub press_below: Share,
    /// The periods that it watches before its first advice, and between one and the next.
    pub cool_down: u32,
    /// About how many of the latest periods its estimate rests on.
    pub memory: NonZeroU32,
}

/// What to do, with the chance of death that calls for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    /// Make the coming wave easier.
    Help(f64),
    /// Make it harder.
    Press(f64),
}

/// A running estimate of the damage that a player takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hamlet {
    policy: Policy,
    periods: u32,
    since_advice: u32,
    mean: f64,
    variance: f64,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            help_above: Share::nearest(0.4),
            press_below: Share::nearest(0.05),
            cool_down: 4,
            memory: const { NonZeroU32::new(30).unwrap() },
        }
    }
}

impl Hamlet {
    /// One that has seen nothing.
    pub fn new(policy: Policy) -> Self {
        Self { policy, periods: 0, since_advice: 0, mean: 0.0, variance: 0.0 }
    }

    /// Takes the damage of one period, unless it is NaN or infinite.
    pub fn observe(&mut self, damage: f64) {
        if !damage.is_finite() {
            return;
        }
        self.periods = self.periods.saturating_add(1).min(self.policy.memory.get());
        self.since_advice = self.since_advice.saturating_add(1);
        let (share, surprise) = (1.0 / f64::from(self.periods), damage - self.mean);
        self.mean = round_to(lerp(self.mean, damage, share), 6);
        self.variance = round_to((1.0 - share) * (self.variance + share * surprise * surprise), 6);
    }

    /// The chance that the damage of the next `periods` comes to `health` or more.
    pub fn chance_of_death(&self, health: f64, periods: f64) -> f64 {
        let (spare, spread) = (health - periods * self.mean, (self.variance * periods).sqrt());
        if spread > 0.0 { erfc(spare / spread / SQRT_2) / 2.0 } else { f64::from(spare <= 0.0) }
    }

    /// Says whether to step in, given the periods in the coming `wave` and the `rest` of the stage.
    pub fn advise(&mut self, health: f64, wave: f64, rest: f64) -> Option<Advice> {
        let [soon, ever] = [wave, rest].map(|periods| self.chance_of_death(health, periods));
        let advice = match () {
            () if self.since_advice < self.policy.cool_down => return None,
            () if soon > self.policy.help_above.get() => Advice::Help(soon),
            () if ever < self.policy.press_below.get() => Advice::Press(ever),
            () => return None,
        };
        self.since_advice = 0;
        Some(advice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(damages: &[f64]) -> Hamlet {
        let mut hamlet = Hamlet::new(Policy::default());
        damages.iter().for_each(|damage| hamlet.observe(*damage));
        hamlet
    }

    #[test]
    fn the_chance_is_the_normal_tail() {
        // A mean of 3 and a deviation of 2 give 12 ± 4 in four periods.
        let hamlet = after(&[1.0, 5.0, f64::NAN, 1.0, 5.0]);
        let chances = [12.0, 16.0, 4.0].map(|it| round_to(hamlet.chance_of_death(it, 4.0), 4));
        assert_eq!(chances, [0.5, 0.1587, 0.9772]);
    }

    #[test]
    fn steady_damage_gives_a_step() {
        let hamlet = after(&[2.0; 4]);
        assert_eq!([10.0, 10.1].map(|health| hamlet.chance_of_death(health, 5.0)), [1.0, 0.0]);
    }

    #[test]
    fn it_presses_the_safe_and_leaves_the_rest_alone() {
        let advice = |health| after(&[1.0, 5.0, 1.0, 5.0]).advise(health, 4.0, 16.0);
        assert!(matches!(advice(80.0), Some(Advice::Press(_))));
        assert_eq!(advice(40.0), None);
        assert_eq!(after(&[0.0]).advise(80.0, 4.0, 16.0), None, "it has not watched for long");
    }

    #[test]
    fn old_damage_is_forgotten() {
        let hamlet = after(&[[9.0; 100], [0.0; 100]].concat());
        assert!(hamlet.chance_of_death(20.0, 5.0) < 0.001);
    }
}
