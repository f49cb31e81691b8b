use super::{Adaptive, Report};
use crate::{ProfileError, RangeError, SettingsError, directors};

/// Why an [`Adaptive`] refused a call. Its message says the cure.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AdaptiveError {
    /// No general director has this name.
    #[error("there is no director `{0:.40}`; use one of: {names}", names = director_names())]
    UnknownDirector(String),
    /// The levels, the target or one of the director's settings cannot be used.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The margin is NaN, or outside -1 to 1.
    #[error(transparent)]
    Margin(#[from] RangeError),
    /// A win has a negative margin, or a loss a positive one.
    #[error("the margin contradicts `won`; give a win 0 to 1, and a loss -1 to 0")]
    Contradiction,
    /// There are more than [`Report::MAX_CHALLENGES`].
    #[error("a round has at most {} challenges; report the main ones", Report::MAX_CHALLENGES)]
    TooManyChallenges,
    /// The measure of this name is NaN or infinite.
    #[error("the measure `{0:.40}` is not a finite number; give one, or leave it out")]
    Measure(String),
    /// There are too many readings, or one has a name or a value that it may not.
    #[error("{}", crate::profile::readings::RULE)]
    BadReading,
    /// The director of this name picks every level itself.
    #[error(
        "`{0}` picks the level itself; force a level for one round, or use `chosen` to let the player choose each"
    )]
    TakesNoChoice(&'static str),
    /// The player chose a level that the game does not have.
    #[error("there is no such level; choose a whole number from 0 to {last}")]
    NoSuchLevel {
        /// The hardest level.
        last: u32,
    },
    /// The pool or the profile has no level with this id.
    #[error("there is no level `{0:.40}`; use an `id` from the pool or the profile")]
    NoSuchId(String),
    /// No level that may be served lies within a round's [`Terms`](super::Terms).
    #[error("no level is left from `min` to `max`; widen them, and put the earlier level first")]
    NothingWithin,
    /// The director of this name has no model of the player's chances.
    #[error("`{0}` cannot weigh a level's chance in this way; use `flow`")]
    NoModel(&'static str),
    /// The profile cannot be read.
    #[error(transparent)]
    Profile(#[from] ProfileError),
    /// Some JSON is not in the shape of a [`Report`] or of [`Options`](super::Options).
    #[error("{problem}; write something like {example}")]
    #[non_exhaustive]
    Malformed {
        /// What is wrong, and where.
        problem: String,
        /// JSON that would do.
        example: &'static str,
    },
    /// A save is cut short, or was edited into another shape.
    #[error("this is not a whole save ({0}); restore a copy, or start afresh")]
    DamagedSave(String),
    /// The save is of the director of this name, and the options name another.
    #[error("the save was made with the director `{0}`; use that, or start afresh")]
    OtherDirector(&'static str),
    /// A [`Walker`](crate::mdp::Walker) cannot use its graph, its options or a report.
    #[error("{0}")]
    Walk(String),
    /// A later release wrote the save, in this format.
    #[error("the save is in format {0} and this release reads format {known}; update Tightrope", known = Adaptive::FORMAT)]
    LaterFormat(u64),
}

impl AdaptiveError {
    /// Its kind, for other languages: `damaged-save`, `later-format`, or else `bad-value`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::DamagedSave(_) => "damaged-save",
            Self::LaterFormat(_) => "later-format",
            _ => "bad-value",
        }
    }
}

fn director_names() -> String {
    directors::ALL.iter().map(|kind| kind.name).collect::<Vec<_>>().join(", ")
}
