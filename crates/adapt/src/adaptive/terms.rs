//! What narrows a director's choice of level.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{AdaptiveError, parse, pool::Pool};

/// A level, by its number from 0 or by its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Value")]
pub enum LevelName {
    /// Its place among the game's levels.
    Number(u32),
    /// Its id in the pool or the profile.
    Id(String),
}

/// Which levels may be served again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Repeat {
    /// Any, as when each round is generated afresh.
    #[default]
    Always,
    /// Only those that have not been won, as with puzzles.
    UntilWon,
}

/// Terms that hold for one round, such as a rest or a boss. They prevail over the bounds and the
/// largest step of the [`Options`](super::Options).
///
/// ```
/// use tightrope_adapt::{Adaptive, Terms};
///
/// let mut adaptive = Adaptive::new(40)?;
/// adaptive.decide_again(Terms::default().target(0.3).max(20))?;
/// assert_eq!(adaptive.level(), 20);
/// # Ok::<(), tightrope_adapt::AdaptiveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Terms {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) target: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) min: Option<LevelName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max: Option<LevelName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) level: Option<LevelName>,
}

impl Terms {
    /// Reads an object with any of `target`, `min` and `max`, or with a `level`.
    pub fn from_json(text: &str) -> Result<Self, AdaptiveError> {
        parse::read(text, r#"{"target": 0.5, "min": 3, "max": 20}"#)
    }

    /// The chance of winning to aim for, from 0.05 to 0.95. Only `flow` takes one.
    pub fn target(self, target: f64) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The first level that may be served.
    pub fn min(self, level: impl Into<LevelName>) -> Self {
        Self { min: Some(level.into()), ..self }
    }

    /// The last level that may be served.
    pub fn max(self, level: impl Into<LevelName>) -> Self {
        Self { max: Some(level.into()), ..self }
    }

    /// The very level to serve, whatever the other terms.
    pub fn level(self, level: impl Into<LevelName>) -> Self {
        Self { level: Some(level.into()), ..self }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A saved number would mean another level once the pool has changed.
    pub(super) fn by_ids(self, pool: &Pool) -> Self {
        let by_id = |name: LevelName| pool.number(&name).map_or(name, |level| pool.name(level));
        let [min, max, level] = [self.min, self.max, self.level].map(|name| name.map(by_id));
        Self { min, max, level, ..self }
    }
}

impl Repeat {
    pub(super) fn is_always(&self) -> bool {
        *self == Self::Always
    }
}

impl LevelName {
    /// Reads a whole number or a string.
    pub fn from_json(text: &str) -> Result<Self, AdaptiveError> {
        Self::try_from(serde_json::from_str::<Value>(text).unwrap_or_default())
            .map_err(|problem| AdaptiveError::Malformed { problem: problem.into(), example: "7" })
    }
}

impl TryFrom<Value> for LevelName {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(id) => Ok(Self::Id(id)),
            other => (other.as_u64().and_then(|it| it.try_into().ok()).map(Self::Number))
                .ok_or("a level is a whole number from 0, or an id in quotation marks"),
        }
    }
}

impl From<u32> for LevelName {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for LevelName {
    fn from(id: &str) -> Self {
        Self::Id(id.to_owned())
    }
}
