use std::collections::BTreeMap;

use serde::Deserialize;

use super::{AdaptiveError, LevelName, parse};
use crate::{Challenge, Margin, Outcome, profile::readings};

/// How a round went, in plain numbers. They are checked when it is reported.
///
/// ```
/// use tightrope_adapt::{Adaptive, AdaptiveError, Report};
///
/// let mut adaptive = Adaptive::new(20)?;
/// adaptive.report(Report::won().margin(0.4).challenges([true, false, true]))?;
/// assert_eq!(adaptive.report(Report::lost().margin(0.4)), Err(AdaptiveError::Contradiction));
/// # Ok::<(), AdaptiveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Report {
    won: bool,
    pub(super) level: Option<LevelName>,
    margin: Option<f64>,
    #[serde(default, deserialize_with = "parse::null_as_empty")]
    challenges: Vec<bool>,
    #[serde(default, deserialize_with = "parse::null_as_empty")]
    measures: BTreeMap<String, f64>,
    #[serde(default, deserialize_with = "parse::null_as_empty")]
    readings: BTreeMap<String, f64>,
}

impl Report {
    /// The most challenges that a round may have.
    pub const MAX_CHALLENGES: usize = 1000;

    /// A bare win or loss.
    pub fn new(won: bool) -> Self {
        let (challenges, measures, readings) = Default::default();
        Self { won, level: None, margin: None, challenges, measures, readings }
    }

    /// A bare win.
    pub fn won() -> Self {
        Self::new(true)
    }

    /// A bare loss.
    pub fn lost() -> Self {
        Self::new(false)
    }

    /// Reads an object with `won`, and optionally `level`, `margin`, `challenges`, `measures` and
    /// `readings`.
    pub fn from_json(text: &str) -> Result<Self, AdaptiveError> {
        parse::read(text, r#"{"won": false, "margin": -0.2}"#)
    }

    /// The level that was really played, where that is not the one served.
    pub fn level(self, level: impl Into<LevelName>) -> Self {
        Self { level: Some(level.into()), ..self }
    }

    /// By how much: from -1 (lost at once) to 1 (won with ease). Exactly 0 counts as no margin.
    pub fn margin(self, margin: f64) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Whether the player passed each test within the round, such as an enemy, a room or a wave.
    pub fn challenges(self, passed: impl IntoIterator<Item = bool>) -> Self {
        // One too many is enough to be refused.
        Self { challenges: passed.into_iter().take(Self::MAX_CHALLENGES + 1).collect(), ..self }
    }

    /// Adds something that the game counted, for [`Metrics`](crate::directors::Metrics) to track.
    pub fn measure(mut self, name: impl Into<String>, value: f64) -> Self {
        self.measures.insert(name.into(), value);
        self
    }

    /// Adds one of the game's own [readings](Outcome::readings).
    pub fn reading(mut self, name: impl Into<String>, value: f64) -> Self {
        self.readings.insert(name.into(), value);
        self
    }

    pub(super) fn checked(self) -> Result<Outcome, AdaptiveError> {
        let Self { won, margin, challenges, measures, readings, .. } = self;
        let outcome = match margin.map(Margin::new).transpose()? {
            None => Outcome::ungraded(won),
            Some(margin) if margin.get() == 0.0 || (margin.get() > 0.0) == won => {
                Outcome::new(won, margin)
            }
            Some(_) => return Err(AdaptiveError::Contradiction),
        };
        if challenges.len() > Self::MAX_CHALLENGES {
            return Err(AdaptiveError::TooManyChallenges);
        }
        if let Some((name, _)) = measures.iter().find(|(_, value)| !value.is_finite()) {
            return Err(AdaptiveError::Measure(name.clone()));
        }
        let is_allowed = |(name, value): (&String, &f64)| readings::is_allowed(name, *value);
        if readings.len() > readings::MOST_OWN || !readings.iter().all(is_allowed) {
            return Err(AdaptiveError::BadReading);
        }
        Ok(Outcome {
            measures,
            readings,
            ..outcome.with_challenges(challenges.into_iter().map(Challenge::new))
        })
    }
}
