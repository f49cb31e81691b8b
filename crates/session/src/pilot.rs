//! Bots go through a protocol by the same steps as people.

use std::collections::BTreeMap;

use tightrope_adapt::{Decision, Skill};
use tightrope_determinism::{Seed, Stream};
use tightrope_games::{
    Game, TICKS_PER_SECOND,
    registry::{self, Visitor},
};
use tightrope_log::{Log, RoundRecord, Setup};
use tightrope_study::{
    Finish, StudyLog,
    position::Task,
    protocol::{Item, Protocol, Scale, Script},
    run::{Arrival, Run},
};

use crate::{
    ReplayError, Session, SetupError, SimulatedPlayer, empty_log, own_director::OwnDirector,
    own_game::OwnGameSession, quitting,
};

// What people are taken to need, since bots neither read nor rest.
const SECONDS_A_WORD: f64 = 0.3;
const SECONDS_AN_ANSWER: f64 = 3.0;
const SECONDS_A_TEXT: f64 = 40.0;
const SECONDS_BETWEEN_ROUNDS: f64 = 3.0;

/// Starts a director that is a JavaScript module. The error says why it cannot.
pub type ScriptRunner = fn(&Script, &Setup) -> Result<OwnDirector, String>;

struct Participant {
    run: Run,
    skill: Skill,
    whims: Stream,
    seconds: f64,
}

/// What one bot's taking part came to.
pub struct Piloted {
    /// It has ended.
    pub log: StudyLog,
    /// How long a person would have taken.
    pub seconds: f64,
}

/// Why a bot could not reach the end.
#[derive(Debug, thiserror::Error)]
pub enum PilotError {
    /// A block cannot be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A session cannot be carried on.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// Its log has a gap.
    #[error("the block has no session")]
    NoSession,
    /// One session would pass its limit.
    #[error("a director has run out of rounds; shorten the study")]
    OutOfRounds,
    /// With the items' ids.
    #[error("a bot could not answer these items: {}; check their ranges", .0.join(", "))]
    Unanswerable(Vec<String>),
}

/// A bot takes part at `place`, with a skill that `seed` picks.
pub fn take_part(
    protocol: &Protocol,
    place: u32,
    seed: Seed,
    scripts: ScriptRunner,
) -> Result<Piloted, PilotError> {
    let mut bot = Participant::new(protocol, place, seed);
    bot.take_part(scripts)?;
    Ok(Piloted { log: bot.run.log().clone(), seconds: bot.seconds })
}

impl Participant {
    fn new(protocol: &Protocol, place: u32, seed: Seed) -> Self {
        let arrival = Arrival { simulated: true, ..Arrival::new(seed, place, "pilot") };
        let mut whims = seed.stream("whims", 0);
        let unlogged = protocol
            .steps
            .first()
            .map(|consent| &consent.prose)
            .into_iter()
            .chain(&protocol.debrief);
        Self {
            seconds: unlogged.map(|prose| reading_time(&prose.text)).sum(),
            run: Run::begin(protocol.clone(), arrival),
            skill: Skill::nearest(whims.between(0.1, 0.9)),
            whims,
        }
    }

    fn take_part(&mut self, scripts: ScriptRunner) -> Result<Finish, PilotError> {
        loop {
            let (stop, task) = match self.run.next() {
                Ok(next) => next,
                Err(finish) => return Ok(finish),
            };
            if task != Task::Play {
                self.seconds += reading_time(&stop.step.prose.text);
            }
            match task {
                Task::Begin => self.run.begin_block(Some(self.skill), self.at_ms(), empty_log)?,
                Task::Answer | Task::Rate => self.answer()?,
                Task::Play => {
                    let log = self.run.session().ok_or(PilotError::NoSession)?;
                    let script = stop.spec.and_then(|spec| spec.script.as_ref());
                    let director = script.map(|it| scripts(it, &log.setup)).transpose();
                    let block = Block {
                        director: director.map_err(SetupError::OwnDirector)?,
                        bot: self,
                        log: &log,
                    };
                    match log.setup.game_hash {
                        Some(_) => block.play_own_game()?,
                        None => {
                            registry::visit(&log.setup.game, block).map_err(SetupError::from)??
                        }
                    }
                }
            }
        }
    }

    /// Bots answer at random, and pass every attention check.
    fn answer(&mut self) -> Result<(), PilotError> {
        let items: Vec<Item> =
            self.run.next().map_or(Vec::new(), |(stop, _)| stop.step.items.clone());
        let mut given = BTreeMap::new();
        for item in items {
            let options = item.options(&self.run.log().assignment.conditions);
            let (value, seconds) = match item.scale {
                Scale::Text => ("A simulated answer.".to_owned(), SECONDS_A_TEXT),
                Scale::Slider { least, most, .. } => (
                    (least + self.whims.below(most.abs_diff(least) + 1) as i32).to_string(),
                    SECONDS_AN_ANSWER,
                ),
                Scale::Number => (self.number(&item), SECONDS_AN_ANSWER),
                _ => (options[self.whims.index(options.len())].0.clone(), SECONDS_AN_ANSWER),
            };
            self.seconds += seconds + reading_time(&item.text);
            given.insert(item.id, item.expected.values().first().cloned().unwrap_or(value));
        }
        self.run
            .answer(&given, self.at_ms())
            .map_err(|complaints| PilotError::Unanswerable(complaints.into_keys().collect()))
    }

    /// An adult's age, or the nearest number that the item allows.
    fn number(&mut self, item: &Item) -> String {
        let age = f64::from(18 + self.whims.below(50));
        let number = age.max(item.min.unwrap_or(age)).min(item.max.unwrap_or(f64::MAX));
        // Three decimals could be read as thousands.
        if number.fract() == 0.0 { number.to_string() } else { format!("{number}000") }
    }

    /// Stops playing, if it may and [`quitting`] says so.
    fn has_had_enough(&mut self) -> bool {
        if !self.run.may_stop() {
            return false;
        }
        let rounds = &self.run.log().rounds;
        let wins = Vec::from_iter(
            rounds[rounds.len() - self.run.rounds_in_block()..].iter().map(|it| it.round.won),
        );
        let stops = self.whims.chance(quitting::chance(&wins));
        if stops {
            self.run.stop(self.at_ms());
        }
        stops
    }

    fn at_ms(&self) -> u64 {
        (1000.0 * self.seconds) as u64
    }
}

fn reading_time(text: &str) -> f64 {
    text.split_whitespace().count() as f64 * SECONDS_A_WORD
}

struct Block<'a> {
    bot: &'a mut Participant,
    log: &'a Log,
    director: Option<OwnDirector>,
}

impl Block<'_> {
    /// `play_round` plays one round, which the researcher's director may have decided, and gives the log.
    fn play<S>(
        mut self,
        mut session: S,
        play_round: fn(&mut S, Skill, Option<Decision>) -> &Log,
    ) -> Result<(), PilotError> {
        let (mut played, mut proposed) = (self.log.rounds.len(), self.proposal(&self.log.rounds)?);
        while !self.bot.has_had_enough() {
            match self.bot.run.next() {
                Ok((_, Task::Rate)) => self.bot.answer()?,
                Ok((_, Task::Play)) => {
                    let log = play_round(&mut session, self.bot.skill, proposed);
                    let ticks = log.rounds.get(played).ok_or(PilotError::OutOfRounds)?.ticks;
                    self.bot.seconds +=
                        f64::from(ticks) / f64::from(TICKS_PER_SECOND) + SECONDS_BETWEEN_ROUNDS;
                    self.bot.run.follow(log);
                    (played, proposed) = (played + 1, self.proposal(&log.rounds)?);
                }
                _ => break,
            }
        }
        Ok(())
    }

    fn play_own_game(self) -> Result<(), PilotError> {
        let session = OwnGameSession::resume(self.log)?;
        self.play(session, |session, skill, proposed| {
            session.begin(Some(OwnGameSession::models_choice(skill)), proposed);
            session.let_model_play(skill);
            session.log()
        })
    }

    fn proposal(&mut self, rounds: &[RoundRecord]) -> Result<Option<Decision>, SetupError> {
        self.director
            .as_mut()
            .map(|it| it.decision_after(rounds))
            .transpose()
            .map_err(SetupError::OwnDirector)
    }
}

impl Visitor for Block<'_> {
    type Output = Result<(), PilotError>;

    fn visit<G: Game>(self) -> Result<(), PilotError> {
        let session = Session::<G>::resume(self.log)?;
        self.play(session, |session, skill, proposed| {
            if let Some(decision) = proposed {
                session.propose(decision);
            }
            SimulatedPlayer::new(skill).play_round(session);
            session.log()
        })
    }
}
