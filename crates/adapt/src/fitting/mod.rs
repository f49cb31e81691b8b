//! What [`anfis`](crate::anfis) and [`perceptron`](crate::perceptron) share: a surface over two
//! inputs, and one objective to train it by, so that comparing them is fair.

mod linear;
mod objective;

use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::lerp;

pub(crate) use self::objective::{Model, Objective};

/// The grid on which [`worst_drop`] is measured has this many steps each way.
const FINE_STEPS: usize = 160;

/// Two inputs, and the output wanted for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    /// The inputs.
    pub inputs: [f64; 2],
    /// The output.
    pub target: f64,
}

/// Which way the output should go as an input grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// Never down.
    Rising,
    /// Never up.
    Falling,
    /// Either way.
    Free,
}

/// The least and most of each input and of the output. Values beyond them are clamped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[[f64; 2]; 3]", into = "[[f64; 2]; 3]")]
pub struct Domain([[f64; 2]; 3]);

/// Why a network cannot be made or trained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// A range is empty or endless.
    #[error("each range is a least and a greater most, such as [0, 40]")]
    Range,
    /// There is nothing to learn from, or an example is NaN or infinite.
    #[error("give at least one example, and only finite numbers")]
    Examples,
    /// The network's parts do not fit together.
    #[error(
        "the network has the wrong number of parts, or a part that is unusable; train it again"
    )]
    Shape,
}

/// A trained network.
pub trait Surface {
    /// Its ranges.
    fn domain(&self) -> Domain;

    /// Its output, which is always within the domain. A NaN input counts as the least.
    fn output(&self, inputs: [f64; 2]) -> f64;
}

impl Domain {
    /// Accepts finite ranges whose least is below their most.
    pub fn new([first, second]: [[f64; 2]; 2], output: [f64; 2]) -> Result<Self, FitError> {
        [first, second, output].try_into()
    }

    /// The inputs that lie these shares of the way along their ranges.
    pub fn inputs_at(self, shares: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| lerp(self.0[axis][0], self.0[axis][1], shares[axis]))
    }

    /// Networks work on inputs from 0 to 1.
    pub(crate) fn shares(self, inputs: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let [least, most] = self.0[axis];
            (inputs[axis].max(least).min(most) - least) / (most - least)
        })
    }

    /// Networks give the distance from this, so that weights of 0 are a neutral guess.
    pub(crate) fn middle(self) -> f64 {
        f64::midpoint(self.0[2][0], self.0[2][1])
    }

    pub(crate) fn output(self, from_middle: f64) -> f64 {
        (self.middle() + from_middle).max(self.0[2][0]).min(self.0[2][1])
    }
}

impl TryFrom<[[f64; 2]; 3]> for Domain {
    type Error = FitError;

    fn try_from(ranges: [[f64; 2]; 3]) -> Result<Self, FitError> {
        let is_sound = |[least, most]: &[f64; 2]| least < most && (most - least).is_finite();
        ranges.iter().all(is_sound).then_some(Self(ranges)).ok_or(FitError::Range)
    }
}

impl From<Domain> for [[f64; 2]; 3] {
    fn from(domain: Domain) -> Self {
        domain.0
    }
}

/// The mean squared error, if there are any examples.
pub fn mean_squared_error(surface: &dyn Surface, examples: &[Example]) -> Option<f64> {
    let errors = examples.iter().map(|it| surface.output(it.inputs) - it.target);
    (!examples.is_empty()).then(|| errors.map(|it| it * it).sum::<f64>() / examples.len() as f64)
}

/// The most that the output falls between any two points of a fine grid, near or far, where
/// `trends` say that it should not.
pub fn worst_drop(surface: &dyn Surface, trends: [Trend; 2]) -> f64 {
    let share = |axis: usize, step: usize| match trends[axis] {
        Trend::Falling => 1.0 - step as f64 / FINE_STEPS as f64,
        _ => step as f64 / FINE_STEPS as f64,
    };
    // The highest output at any point that should be no higher than this one.
    let (mut highest, mut worst) = ([f64::MIN; FINE_STEPS + 1], 0.0_f64);
    for first in 0..=FINE_STEPS {
        for second in 0..=FINE_STEPS {
            let here =
                surface.output(surface.domain().inputs_at([share(0, first), share(1, second)]));
            let before = [highest[second], if second > 0 { highest[second - 1] } else { here }];
            let bound = (0..2).filter(|axis| trends[*axis] != Trend::Free);
            highest[second] = bound.map(|axis| before[axis]).fold(here, f64::max);
            worst = worst.max(highest[second] - here);
        }
    }
    worst
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::maths::round_to;

    use super::*;

    struct Slope;

    impl Surface for Slope {
        fn domain(&self) -> Domain {
            Domain::new([[0.0, 1.0], [0.0, 2.0]], [0.0, 9.0]).unwrap()
        }

        fn output(&self, [first, second]: [f64; 2]) -> f64 {
            first + second
        }
    }

    #[test]
    fn a_drop_adds_up_over_any_distance_and_both_inputs() {
        use Trend::*;
        let drops = [[Rising, Rising], [Falling, Free], [Rising, Falling], [Falling, Falling]];
        let drops = drops.map(|trends| round_to(worst_drop(&Slope, trends), 9));
        assert_eq!(drops, [0.0, 1.0, 2.0, 3.0]);
    }

    #[test]
    fn an_empty_or_endless_range_is_refused() {
        for range in [[1.0, 1.0], [2.0, 1.0], [0.0, f64::INFINITY], [f64::NAN, 1.0]] {
            assert_eq!(Domain::new([[0.0, 1.0], range], [0.0, 1.0]), Err(FitError::Range));
        }
    }
}
