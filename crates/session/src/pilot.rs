//! Bots go through a protocol by the same steps as people.

use std::collections::BTreeMap;

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream};
use tightrope_games::{
    Game, TICKS_PER_SECOND,
    registry::{self, Visitor},
};
use tightrope_log::Log;
use tightrope_study::{
    Finish, StudyLog,
    position::Task,
    protocol::{Item, Protocol, Scale},
    run::{Arrival, Run},
};

use crate::{ReplayError, Session, SetupError, SimulatedPlayer, empty_log};

// What people are taken to need, since bots neither read nor rest.
const SECONDS_A_WORD: f64 = 0.3;
const SECONDS_AN_ANSWER: f64 = 3.0;
const SECONDS_A_TEXT: f64 = 40.0;
const SECONDS_BETWEEN_ROUNDS: f64 = 3.0;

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
pub fn take_part(protocol: &Protocol, place: u32, seed: Seed) -> Result<Piloted, PilotError> {
    let mut bot = Participant::new(protocol, place, seed);
    bot.take_part()?;
    Ok(Piloted { log: bot.run.log().clone(), seconds: bot.seconds })
}

impl Participant {
    fn new(protocol: &Protocol, place: u32, seed: Seed) -> Self {
        let (started_at, identifiers) = (None, BTreeMap::new());
        let arrival =
            Arrival { seed, place, placed_by: "pilot", started_at, identifiers, simulated: true };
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

    fn take_part(&mut self) -> Result<Finish, PilotError> {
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
                    registry::visit(&log.setup.game, Block(self, &log))
                        .map_err(SetupError::from)??;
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

    fn at_ms(&self) -> u64 {
        (1000.0 * self.seconds) as u64
    }
}

fn reading_time(text: &str) -> f64 {
    text.split_whitespace().count() as f64 * SECONDS_A_WORD
}

struct Block<'a>(&'a mut Participant, &'a Log);

impl Visitor for Block<'_> {
    type Output = Result<(), PilotError>;

    fn visit<G: Game>(self) -> Result<(), PilotError> {
        let Self(bot, log) = self;
        let mut session = Session::<G>::resume(log)?;
        loop {
            match bot.run.next() {
                Ok((_, Task::Rate)) => bot.answer()?,
                Ok((_, Task::Play)) => {
                    if session.is_over() {
                        return Err(PilotError::OutOfRounds);
                    }
                    SimulatedPlayer::new(bot.skill).play_round(&mut session);
                    let ticks = session.finished_rounds().last().map_or(0, |round| round.ticks);
                    bot.seconds +=
                        f64::from(ticks) / f64::from(TICKS_PER_SECOND) + SECONDS_BETWEEN_ROUNDS;
                    bot.run.follow(session.log());
                }
                _ => return Ok(()),
            }
        }
    }
}
