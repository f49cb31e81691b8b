//! The front door: any general director on a game's own levels, with checked input and a save.

mod error;
mod options;
mod parse;
mod report;
mod save;

use std::fmt;

use serde_json::json;

pub use self::{error::AdaptiveError, options::Options, report::Report};
use crate::{
    Decision, Director, Settings, SettingsError,
    directors::{self, Kind, Levels, Target},
};

/// Picks one player's next level from how their rounds went.
///
/// Levels count from 0, the easiest. A call that fails changes nothing, and the same calls give the
/// same levels on every platform.
///
/// ```
/// use tightrope_adapt::{Adaptive, Options, Report};
///
/// let mut adaptive = Adaptive::with(Options::new(50).director("staircase").target(0.8))?;
/// let first = adaptive.level();
/// adaptive.report(Report::lost())?;
/// assert!(adaptive.level() < first);
/// println!("{}", adaptive.decision().reason);
/// # Ok::<(), tightrope_adapt::AdaptiveError>(())
/// ```
pub struct Adaptive {
    kind: &'static Kind,
    levels: Levels,
    target: Target,
    choice: Option<u32>,
    director: Box<dyn Director>,
    decision: Decision,
}

impl Adaptive {
    /// `flow`, aiming at seven wins in ten, for a game with 1 to 10,000 `levels`.
    pub fn new(levels: u32) -> Result<Self, AdaptiveError> {
        Self::with(Options::new(levels))
    }

    /// Any general director, target and settings.
    pub fn with(options: Options) -> Result<Self, AdaptiveError> {
        let Options { director, levels, target, mut settings } = options;
        let kind = directors::find(&director).ok_or(AdaptiveError::UnknownDirector(director))?;
        let (levels, target) = (Levels::new(levels)?, Target::new(target)?);
        pass_aim(kind, levels, target, &mut settings)?;
        let mut director = (kind.build)(&mut settings)?;
        let decision = on_a_level(director.decide(None), levels);
        Ok(Self { kind, levels, target, choice: None, director, decision })
    }

    /// The level to play next, from 0 to one less than [`levels`](Self::levels).
    pub fn level(&self) -> u32 {
        self.levels.level(self.decision.difficulty)
    }

    /// Why that level. Its difficulties run from 0 at the first level to 1 at the last.
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// Learns how the round at [`level`](Self::level) went, and picks the next.
    pub fn report(&mut self, report: Report) -> Result<(), AdaptiveError> {
        self.director.observe(&report.checked()?);
        self.decide();
        Ok(())
    }

    /// Passes on the player's own pick, to a director that asks for one, such as `chosen`. It stands
    /// until the next.
    pub fn choose(&mut self, level: u32) -> Result<(), AdaptiveError> {
        if !self.director.asks_player() {
            return Err(AdaptiveError::TakesNoChoice(self.kind.name));
        }
        if level >= self.levels() {
            return Err(AdaptiveError::NoSuchLevel { last: self.levels() - 1 });
        }
        self.choice = Some(level);
        self.decide();
        Ok(())
    }

    /// The director's name.
    pub fn director(&self) -> &'static str {
        self.kind.name
    }

    /// How many levels the game has.
    pub fn levels(&self) -> u32 {
        self.levels.get()
    }

    /// The share of rounds that the player should win.
    pub fn target(&self) -> f64 {
        self.target.get()
    }

    fn decide(&mut self) {
        let choice = self.choice.map(|level| self.levels.difficulty(level));
        self.decision = on_a_level(self.director.decide(choice), self.levels);
    }
}

impl fmt::Debug for Adaptive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Adaptive"))
            .field("director", &self.director())
            .field("level", &self.level())
            .finish_non_exhaustive()
    }
}

fn on_a_level(decision: Decision, levels: Levels) -> Decision {
    Decision { difficulty: levels.difficulty(levels.level(decision.difficulty)), ..decision }
}

/// Gives the levels and the target to a director that has settings for them.
fn pass_aim(
    kind: &Kind,
    levels: Levels,
    target: Target,
    settings: &mut Settings,
) -> Result<(), SettingsError> {
    // Building fills in every setting that the director has, even if it then wants more.
    let mut defaults = Settings::default();
    _ = (kind.build)(&mut defaults);
    let given = json!(settings);
    for (name, value) in [("levels", json!(levels)), ("target", json!(target))] {
        if given.get(name).is_some_and(|given| *given != value) {
            let cure = format!("the option `{name}` is {value}; change that, and leave this out");
            return Err(SettingsError::new(name, cure));
        }
        if defaults.has(name) {
            settings.set(name, value);
        }
    }
    Ok(())
}
