use serde::Deserialize;

use super::{AdaptiveError, Repeat, parse};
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
    pub(super) profile: Option<Profile>,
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
        let (director, target) = (usual_director(), usual_target());
        let (repeat, settings) = Default::default();
        Self { levels: Some(levels), profile: None, repeat, director, target, settings }
    }

    /// `flow` and a target of 0.7, for the levels of a profile.
    pub fn from_profile(profile: Profile) -> Self {
        Self::new(profile.levels().len() as u32).profile(profile)
    }

    /// Gives `flow` a profile. If that has another number of levels than the game, the game's are
    /// taken to lie evenly along the designer's scale.
    pub fn profile(self, profile: Profile) -> Self {
        Self { profile: Some(profile), ..self }
    }

    /// Which levels may be served again.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Reads an object with `levels` or `profile`, and optionally `director`, `target`, `repeat` and
    /// `settings`.
    pub fn from_json(text: &str) -> Result<Self, AdaptiveError> {
        parse::read(text, r#"{"levels": 20, "director": "flow", "target": 0.7}"#)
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
