use serde::Deserialize;

use super::{AdaptiveError, Guess, LevelName, Repeat, parse};
use crate::{Profile, Settings, directors::Target};

/// What to make an [`Adaptive`](super::Adaptive) from. The values are checked when it is made.
///
/// ```
/// use tightrope_adapt::{Adaptive, Options, Settings};
///
/// let mut settings = Settings::default();
/// settings.set("difficulty", 0.5);
/// let adaptive = Adaptive::with(Options::new(11).director("fixed").settings(settings))?;
/// assert_eq!(adaptive.level(), 5);
/// # Ok::<(), tightrope_adapt::AdaptiveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Options {
    pub(super) levels: Option<u32>,
    pub(super) pool: Option<Vec<Guess>>,
    pub(super) profile: Option<Profile>,
    pub(super) start: Option<LevelName>,
    pub(super) min: Option<LevelName>,
    pub(super) max: Option<LevelName>,
    pub(super) max_step: Option<u32>,
    #[serde(default)]
    pub(super) repeat: Repeat,
    #[serde(default = "usual_director")]
    pub(super) director: String,
    #[serde(default = "usual_target")]
    pub(super) target: f64,
    #[serde(default)]
    pub(super) settings: Settings,
}

impl Options {
    /// `flow` and a target of 0.7, for a game with 1 to 10,000 `levels`.
    pub fn new(levels: u32) -> Self {
        Self {
            levels: Some(levels),
            pool: None,
            profile: None,
            start: None,
            min: None,
            max: None,
            max_step: None,
            repeat: Repeat::default(),
            director: usual_director(),
            target: usual_target(),
            settings: Settings::default(),
        }
    }

    /// `flow` and a target of 0.7, for a designer's list of levels: ids from easiest to hardest, or
    /// [`Guess`]es in any order.
    pub fn from_pool(pool: impl IntoIterator<Item = impl Into<Guess>>) -> Self {
        Self {
            levels: None,
            pool: Some(pool.into_iter().map(Into::into).collect()),
            ..Self::new(0)
        }
    }

    /// `flow` and a target of 0.7, for the levels of a profile.
    pub fn from_profile(profile: Profile) -> Self {
        Self::new(profile.levels().len() as u32).profile(profile)
    }

    /// Gives `flow` a profile. If that has another number of levels than the game, the game's are
    /// taken to lie evenly along the designer's scale. A level of a pool that it lacks is placed between
    /// its neighbours.
    pub fn profile(self, profile: Profile) -> Self {
        Self { profile: Some(profile), ..self }
    }

    /// Which levels may be served again.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// A new player's first level.
    pub fn start(self, level: impl Into<LevelName>) -> Self {
        Self { start: Some(level.into()), ..self }
    }

    /// The easiest level that may be served.
    pub fn min(self, level: impl Into<LevelName>) -> Self {
        Self { min: Some(level.into()), ..self }
    }

    /// The hardest level that may be served.
    pub fn max(self, level: impl Into<LevelName>) -> Self {
        Self { max: Some(level.into()), ..self }
    }

    /// The most levels by which one round may be harder or easier than the one before.
    pub fn max_step(self, levels: u32) -> Self {
        Self { max_step: Some(levels), ..self }
    }

    /// Reads an object with `levels`, `pool` or `profile`, and any of `director`, `target`, `repeat`,
    /// `start`, `min`, `max`, `max_step` and `settings`.
    pub fn from_json(text: &str) -> Result<Self, AdaptiveError> {
        let examples =
            r#"{"levels": 20, "target": 0.7} or {"pool": [{"id": "cave", "difficulty": 0.4}]}"#;
        parse::read(text, examples)
    }

    /// One of the names in [`directors::ALL`](crate::directors::ALL).
    pub fn director(self, name: impl Into<String>) -> Self {
        Self { director: name.into(), ..self }
    }

    /// The share of rounds that the player should win, from 0.05 to 0.95. It has no effect on a
    /// director without a `target` setting.
    pub fn target(self, target: f64) -> Self {
        Self { target, ..self }
    }

    /// The director's own settings, which its type in [`directors`](crate::directors) lists.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }
}

fn usual_director() -> String {
    "flow".to_owned()
}

fn usual_target() -> f64 {
    Target::default().get()
}
