//! The front door: any general director on a game's own levels, with checked input and a save.

mod error;
mod guess;
mod limits;
mod options;
pub(crate) mod parse;
mod pool;
mod report;
mod resume;
mod save;
mod setup;
mod terms;

use std::fmt;

use serde_json::{Value, json};
use tightrope_determinism::maths::round_to;

pub use self::{
    error::AdaptiveError,
    guess::Guess,
    options::Options,
    report::Report,
    terms::{LevelName, Repeat, Terms},
};
use self::{limits::Limits, pool::Pool};
use crate::{
    Decision, Director, Outcome,
    directors::{self, Kind, Target},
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
    limits: Limits,
    /// Those of the coming round.
    terms: Terms,
    /// The designer's first level, until it has been played.
    start: Option<u32>,
    /// The level of the latest round that had no terms of its own, which steps are measured from.
    latest: Option<u32>,
    choice: Option<u32>,
    is_frozen: bool,
    director: Box<dyn Director>,
    /// What the director would serve if it had every level to pick from.
    wish: Decision,
    level: u32,
    decision: Decision,
}

impl Adaptive {
    /// `flow`, aiming at seven wins in ten, for a game with 1 to 10,000 `levels`.
    pub fn new(levels: u32) -> Result<Self, AdaptiveError> {
        Self::with(Options::new(levels))
    }

    /// Any general director, target and settings.
    pub fn with(options: Options) -> Result<Self, AdaptiveError> {
        let kind = directors::find(&options.director)
            .ok_or_else(|| AdaptiveError::UnknownDirector(options.director.clone()))?;
        let mut settings = options.settings.clone();
        let (pool, steps) = setup::pool(kind, &options, &mut settings)?;
        let start = options.start.map(|name| pool.number(&name)).transpose()?;
        let limits = Limits { min: options.min, max: options.max, max_step: options.max_step };
        limits.check(&pool, start)?;
        let target = Target::new(options.target)?;
        setup::pass_aim(kind, (steps, target), start.map(|it| pool.place(it)), &mut settings)?;
        let mut director = (kind.build)(&mut settings)?;
        let wish = director.decide(None);
        let mut adaptive = Self {
            terms: Terms::default(),
            latest: None,
            choice: None,
            is_frozen: false,
            level: 0,
            decision: wish.clone(),
            kind,
            pool,
            target,
            limits,
            start,
            director,
            wish,
        };
        adaptive.decide_again(Terms::default())?;
        Ok(adaptive)
    }

    /// The level to play next, from 0 to one less than [`levels`](Self::levels). In a pool, it is the
    /// level's place in the list.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// That level's id, if the levels are a pool's or a profile's.
    pub fn id(&self) -> Option<&str> {
        self.ids().get(self.level() as usize).map(String::as_str)
    }

    /// The id of each level in order, if they have ids. Otherwise it is empty.
    pub fn ids(&self) -> &[String] {
        &self.pool.ids
    }

    /// Whether every level within the bounds has been won, under [`Repeat::UntilWon`], and none is
    /// forced. Then [`level`](Self::level) is the one that would suit if it were served again.
    pub fn is_done(&self) -> bool {
        self.terms.level.is_none() && self.offer(&self.terms).is_ok_and(|offer| offer.is_empty())
    }

    /// The player's chance of winning a level now, by `flow` or `elo`.
    pub fn chance(&self, level: impl Into<LevelName>) -> Result<f64, AdaptiveError> {
        let difficulty = self.pool.place(self.pool.number(&level.into())?);
        self.director.chance(difficulty).ok_or(AdaptiveError::NoModel(self.kind.name))
    }

    /// Decides the coming round again, on terms that hold for that round only. They replace any
    /// earlier ones.
    pub fn decide_again(&mut self, terms: Terms) -> Result<(), AdaptiveError> {
        (self.level, self.decision) = self.decision_on(&terms)?;
        self.terms = terms.by_ids(&self.pool);
        Ok(())
    }

    /// Serves this level in the coming round, as when the player picks it from a map. It may have been
    /// won, or lie beyond the bounds.
    pub fn force(&mut self, level: impl Into<LevelName>) -> Result<(), AdaptiveError> {
        self.decide_again(Terms::default().level(level))
    }

    /// While it is frozen, reports teach it nothing, so the level stays as it is. That suits a tutorial,
    /// or a guest at the controls. A level that is won is still not repeated.
    pub fn freeze(&mut self, is_frozen: bool) {
        self.is_frozen = is_frozen;
    }

    /// Whether it is [frozen](Self::freeze).
    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// Why that level. Its difficulties run from 0 at the first level to 1 at the last.
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// The decision with its `level` and any `id`, as other languages get it.
    pub fn decision_json(&self) -> Value {
        let mut json = json!(self.decision);
        json["level"] = self.level.into();
        if let Some(id) = self.id() {
            json["id"] = id.into();
        }
        json
    }

    /// Learns how the round went, and picks the next. It was at [`level`](Self::level), unless the
    /// report names another.
    pub fn report(&mut self, report: Report) -> Result<(), AdaptiveError> {
        let level = report.level.as_ref().map_or(Ok(self.level()), |it| self.pool.number(it))?;
        let outcome = report.checked()?;
        if !self.is_frozen {
            self.learn(level, &outcome)?;
        }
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

    fn learn(&mut self, level: u32, outcome: &Outcome) -> Result<(), AdaptiveError> {
        let place = self.pool.place(level);
        // A director with no model would take an easy level of the player's for one of its own.
        if self.terms.level.is_some() && self.director.chance(place).is_none() {
            return Ok(());
        }
        if self.terms.is_empty() {
            self.hold_staircase_at_limits()?;
            (self.start, self.latest) = (None, Some(self.level));
        }
        self.director.observe_at(place, outcome);
        Ok(())
    }

    /// Otherwise it would climb on past a bound, and be slow to come back.
    fn hold_staircase_at_limits(&mut self) -> Result<(), AdaptiveError> {
        let wished = self.pool.nearest(self.pool.in_order(), self.wish.difficulty);
        if self.kind.name == "staircase" && !self.limits.is_empty() && wished != self.level {
            let mut state = self.director.save();
            state.set("difficulty", self.decision.difficulty);
            self.director = (self.kind.build)(&mut state)?;
        }
        Ok(())
    }

    fn decide(&mut self, terms: Terms) -> Result<(), AdaptiveError> {
        self.wish = self.director.decide(self.choice.map(|level| self.pool.place(level)));
        self.decide_again(terms)
    }

    fn offer(&self, terms: &Terms) -> Result<Vec<u32>, AdaptiveError> {
        let mut offer = self.limits.offer(&self.pool, terms, self.latest)?;
        if let Some(start) = self.start.filter(|it| terms.is_empty() && offer.contains(it)) {
            offer = vec![start];
        }
        Ok(offer)
    }

    fn decision_on(&self, terms: &Terms) -> Result<(u32, Decision), AdaptiveError> {
        let target = terms.target.map(Target::new).transpose()?.unwrap_or(self.target);
        if let Some(forced) = &terms.level {
            let level = self.pool.number(forced)?;
            let chosen = Decision::new(self.pool.place(level), directors::reason("reason-chosen"));
            return Ok(self.at(level, &chosen));
        }
        let offer = self.offer(terms)?;
        if offer.is_empty() && !self.offer(&Terms::default())?.is_empty() {
            return Err(AdaptiveError::NothingWithin);
        }
        let mut among =
            if offer.is_empty() { self.pool.in_order().to_vec() } else { offer.clone() };
        let offered = Vec::from_iter(among.iter().map(|level| self.pool.place(*level)));
        let is_unrestricted = terms.is_empty()
            && self.pool.guesses.is_empty()
            && offer.len() == self.levels() as usize;
        let weighed =
            (!is_unrestricted).then(|| self.director.decide_among(&offered, target)).flatten();
        if weighed.is_none() && !offer.is_empty() && target != self.target {
            return Err(AdaptiveError::NoModel(self.kind.name));
        }
        let decision = weighed.as_ref().unwrap_or(&self.wish);
        // Levels that are equally hard take turns.
        if let Some(latest) = self.latest.filter(|_| !self.pool.guesses.is_empty()) {
            let later = among.partition_point(|it| self.pool.rank(*it) <= self.pool.rank(latest));
            among.rotate_left(later);
        }
        Ok(self.at(self.pool.nearest(&among, decision.difficulty), decision))
    }

    /// `decision`, moved to where `level` lies.
    fn at(&self, level: u32, decision: &Decision) -> (u32, Decision) {
        let difficulty = self.pool.place(level);
        let chance = || self.director.chance(difficulty).map(|it| round_to(it, 3));
        let predicted = decision.predicted.filter(|_| decision.difficulty == difficulty);
        (level, Decision { difficulty, predicted: predicted.or_else(chance), ..decision.clone() })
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
