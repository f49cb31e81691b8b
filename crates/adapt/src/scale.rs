//! Numbers that cannot leave their range or be NaN.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::round_to;

/// A number outside its scale, or no number at all.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{quantity} is a number from {least} to 1, such as 0.5")]
pub struct RangeError {
    quantity: &'static str,
    least: f64,
}

macro_rules! scale {
    ($(#[$doc:meta])* $name:ident, $quantity:literal, $least:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[cfg_attr(feature = "schema", schemars(extend("minimum" = $least, "maximum" = 1.0)))]
        #[serde(try_from = "f64")]
        pub struct $name(f64);

        impl $name {
            const ERROR: RangeError = RangeError { quantity: $quantity, least: $least };

            /// Accepts a value that lies on the scale.
            pub fn new(value: f64) -> Result<Self, RangeError> {
                if ($least..=1.0).contains(&value) { Ok(Self(value)) } else { Err(Self::ERROR) }
            }

            /// The nearest value on the scale, to four decimals. NaN gives the lowest.
            pub fn nearest(value: f64) -> Self {
                Self(round_to(value.max($least).min(1.0), 4))
            }

            /// The plain number.
            pub const fn get(self) -> f64 {
                self.0
            }
        }

        impl TryFrom<f64> for $name {
            type Error = RangeError;

            fn try_from(value: f64) -> Result<Self, RangeError> {
                Self::new(value)
            }
        }

        impl FromStr for $name {
            type Err = RangeError;

            fn from_str(text: &str) -> Result<Self, RangeError> {
                Self::new(text.parse().map_err(|_| Self::ERROR)?)
            }
        }
    };
}

scale! {
    /// How hard a round is, from 0 (the game's easiest) to 1 (its hardest).
    Difficulty, "a difficulty", 0.0
}

scale! {
    /// How a round went, from -1 (lost at once) through 0 (a near thing) to 1 (won with ease).
    Margin, "a margin", -1.0
}

scale! {
    /// How well a simulated player plays, from 0 (a first-timer) to 1 (an expert).
    Skill, "a skill", 0.0
}

scale! {
    /// A rate, a probability or a fitness, from 0 to 1.
    Share, "a share", 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_off_the_scale_are_refused_by_every_route() {
        for value in [-0.01, 1.01, f64::NAN, f64::INFINITY] {
            assert!(Difficulty::new(value).is_err());
            assert!(value.to_string().parse::<Skill>().is_err());
        }
        assert!(serde_json::from_str::<Margin>("-1.5").is_err());
        assert_eq!(serde_json::from_str::<Margin>("-1").unwrap().get(), -1.0);
    }

    #[test]
    fn nearest_clamps_and_rounds() {
        assert_eq!(Difficulty::nearest(0.1 + 0.2).get(), 0.3);
        assert_eq!(Difficulty::nearest(7.0).get(), 1.0);
        assert_eq!(Margin::nearest(f64::NAN).get(), -1.0);
    }
}
