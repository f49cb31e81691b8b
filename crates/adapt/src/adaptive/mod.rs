//! The front door: any general director on a game's own levels, with checked input and a save.

mod error;
mod options;
mod parse;
mod pool;
mod report;
mod save;
mod terms;

use std::{collections::BTreeSet, fmt};

use serde_json::json;
use tightrope_determinism::maths::round_to;

use self::pool::Pool;
pub use self::{
    error::AdaptiveError,
    options::Options,
    report::Report,
    terms::{LevelName, Repeat, Terms},
};
use crate::{
    Decision, Director, Profile, Settings, SettingsError,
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
    pool: Pool,
    target: Target,
    /// Those of the coming round.
    terms: Terms,
    choice: Option<u32>,
    director: Box<dyn Director>,
    /// What the director would serve if it had every level to pick from.
    wish: Decision,
    decision: Decision,
}

impl Adaptive {
    /// `flow`, aiming at seven wins in ten, for a game with 1 to 10,000 `levels`.
    pub fn new(levels: u32) -> Result<Self, AdaptiveError> {
        Self::with(Options::new(levels))
    }

    /// Any general director, target and settings.
    pub fn with(options: Options) -> Result<Self, AdaptiveError> {
        let Options { director, levels, profile, repeat, target, mut settings } = options;
        let kind = directors::find(&director).ok_or(AdaptiveError::UnknownDirector(director))?;
        if let Some(profile) = profile {
            settings.set("profile", profile);
        }
        let ids = profile_ids(kind, &settings)?;
        let count = levels.or(ids.as_ref().map(|ids| ids.len() as u32));
        let count = count.ok_or(SettingsError::new("levels", "give it, or a `profile`"))?;
        let (levels, target) = (Levels::new(count)?, Target::new(target)?);
        pass_aim(kind, levels, target, &mut settings)?;
        let mut director = (kind.build)(&mut settings)?;
        let wish = on_a_level(director.decide(None), levels);
        let ids = ids.filter(|ids| ids.len() == count as usize).unwrap_or_default();
        let pool = Pool { levels, ids, repeat, won: BTreeSet::new() };
        let (terms, decision) = (Terms::default(), wish.clone());
        Ok(Self { kind, pool, target, terms, choice: None, director, wish, decision })
    }

    /// The level to play next, from 0 to one less than [`levels`](Self::levels).
    pub fn level(&self) -> u32 {
        self.pool.levels.level(self.decision.difficulty)
    }

    /// That level's id, if the levels are a profile's.
    pub fn id(&self) -> Option<&str> {
        self.ids().get(self.level() as usize).map(String::as_str)
    }

    /// The id of each level in order, if they are a profile's. Otherwise it is empty.
    pub fn ids(&self) -> &[String] {
        &self.pool.ids
    }

    /// Whether every level has been won, under [`Repeat::UntilWon`]. Then [`level`](Self::level) is
    /// the one that would suit if it were served again.
    pub fn is_done(&self) -> bool {
        self.pool.is_empty()
    }

    /// The player's chance of winning a level now, by `flow` or `elo`.
    pub fn chance(&self, level: impl Into<LevelName>) -> Result<f64, AdaptiveError> {
        let difficulty = self.pool.levels.difficulty(self.pool.number(&level.into())?);
        self.director.chance(difficulty).ok_or(AdaptiveError::NoModel(self.kind.name))
    }

    /// Decides the coming round again, on terms that hold for that round only. They replace any
    /// earlier ones.
    pub fn decide_again(&mut self, terms: Terms) -> Result<(), AdaptiveError> {
        self.decision = self.decision_on(&terms)?;
        self.terms = terms;
        Ok(())
    }

    /// Why that level. Its difficulties run from 0 at the first level to 1 at the last.
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// Learns how the round went, and picks the next. It was at [`level`](Self::level), unless the
    /// report names another.
    pub fn report(&mut self, report: Report) -> Result<(), AdaptiveError> {
        let level = report.level.as_ref().map_or(Ok(self.level()), |it| self.pool.number(it))?;
        let outcome = report.checked()?;
        self.director.observe_at(self.pool.levels.difficulty(level), &outcome);
        if outcome.won {
            self.pool.note_win(level);
        }
        self.decide(Terms::default())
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
        self.decide(self.terms.clone())
    }

    /// The director's name.
    pub fn director(&self) -> &'static str {
        self.kind.name
    }

    /// How many levels the game has.
    pub fn levels(&self) -> u32 {
        self.pool.levels.get()
    }

    /// Which levels may be served again.
    pub fn repeat(&self) -> Repeat {
        self.pool.repeat
    }

    /// The share of rounds that the player should win.
    pub fn target(&self) -> f64 {
        self.target.get()
    }

    fn decide(&mut self, terms: Terms) -> Result<(), AdaptiveError> {
        let levels = self.pool.levels;
        let choice = self.choice.map(|level| levels.difficulty(level));
        self.wish = on_a_level(self.director.decide(choice), levels);
        self.decide_again(terms)
    }

    fn decision_on(&self, terms: &Terms) -> Result<Decision, AdaptiveError> {
        if terms.is_empty() && self.pool.won.is_empty() {
            return Ok(self.wish.clone());
        }
        let target = terms.target.map(Target::new).transpose()?.unwrap_or(self.target);
        let (levels, offer) = (self.pool.levels, self.pool.offer(terms)?);
        let offered = Vec::from_iter(offer.iter().map(|level| levels.difficulty(*level)));
        if let Some(decision) = self.director.decide_among(&offered, target) {
            return Ok(decision);
        }
        let wished = levels.level(self.wish.difficulty);
        match offer.into_iter().min_by_key(|level| level.abs_diff(wished)) {
            None => Ok(self.wish.clone()),
            Some(_) if target != self.target => Err(AdaptiveError::NoModel(self.kind.name)),
            Some(nearest) => {
                let difficulty = levels.difficulty(nearest);
                let predicted = self.director.chance(difficulty).map(|it| round_to(it, 3));
                Ok(Decision { difficulty, predicted, ..self.wish.clone() })
            }
        }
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

/// The ids of the levels of the profile among the settings, if there is one.
fn profile_ids(kind: &Kind, settings: &Settings) -> Result<Option<Vec<String>>, AdaptiveError> {
    let Some(json) = settings.get("profile").filter(|it| !it.is_null()) else { return Ok(None) };
    if kind.name != "flow" {
        let cure = format!("`{}` takes none; use `flow`, or leave it out", kind.name);
        return Err(SettingsError::new("profile", cure).into());
    }
    Ok(Some(Profile::try_from(json.clone())?.levels.into_iter().map(|it| it.id).collect()))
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
    for (name, value) in [("levels", json!(levels)), ("target", json!(target))] {
        if settings.get(name).is_some_and(|given| *given != value) {
            let cure = format!("the option `{name}` is {value}; change that, and leave this out");
            return Err(SettingsError::new(name, cure));
        }
        if defaults.has(name) {
            settings.set(name, value);
        }
    }
    Ok(())
}
