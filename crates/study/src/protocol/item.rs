//! One question, and how it is answered.

use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub text: String,
    pub scale: Scale,
    pub factor: Option<String>,
    pub reversed: bool,
    pub optional: bool,
    pub expected: Expected,
    /// The ends of a number's range. Left out when absent, so that protocols keep their hash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// Whether each participant gets its options in an order of their own. Left out likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuffles: bool,
}

/// The values of the options that pass an attention check. Any other item has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Option<OneOrMore>", into = "Option<OneOrMore>")]
pub struct Expected(Vec<String>);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl Expected {
    pub fn is_check(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn values(&self) -> &[String] {
        &self.0
    }
}

impl From<Vec<String>> for Expected {
    fn from(values: Vec<String>) -> Self {
        Self(values)
    }
}

impl From<Option<OneOrMore>> for Expected {
    fn from(stored: Option<OneOrMore>) -> Self {
        Self(match stored {
            None => Vec::new(),
            Some(OneOrMore::One(value)) => vec![value],
            Some(OneOrMore::More(values)) => values,
        })
    }
}

impl From<Expected> for Option<OneOrMore> {
    fn from(Expected(mut values): Expected) -> Self {
        match values.len() {
            0 | 1 => values.pop().map(OneOrMore::One),
            _ => Some(OneOrMore::More(values)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    /// One label, which may be empty, for each point from `least` up.
    Points {
        least: i32,
        labels: Vec<String>,
    },
    Choice(Vec<String>),
    /// Any number of these.
    Multiple(Vec<String>),
    /// Whole numbers, with labels spread evenly beneath them.
    Slider {
        least: i32,
        most: i32,
        labels: Vec<String>,
    },
    /// A box to tick.
    Tick,
    /// One of the conditions, known to the participant only by its place in their order.
    Conditions,
    Number,
    #[default]
    Text,
}

impl Scale {
    /// The ends of points or a slider.
    pub fn range(&self) -> Option<[f64; 2]> {
        match self {
            Self::Points { least, labels } => {
                Some([0, labels.len().max(1) - 1].map(|it| f64::from(*least) + it as f64))
            }
            Self::Slider { least, most, .. } => Some([*least, *most].map(f64::from)),
            _ => None,
        }
    }
}
