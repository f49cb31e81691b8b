//! One simulated player's run under one director, with the truth that the director never sees.

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, maths::exp};
use tightrope_games::{Bot, Game};
use tightrope_log::{RoundRecord, Setup};

use crate::{Session, SetupError, SimulatedPlayer};

/// Fresh plays of a round that estimate its true chance.
const PLAYS: u32 = 100;
const LEARNING: (f64, f64) = (0.3, 12.0);
const MOOD_SWING: f64 = 0.15;
const DISTRACTION: f64 = 0.05;

/// How a bot's skill changes from round to round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// It never does.
    Steady,
    /// It gains up to 0.3, with a time constant of 12 rounds.
    Learning,
    /// It swings by 0.15 from round to round, and is 0 in one round of 20.
    Erratic,
}

/// A bot in a session.
pub struct Contestant<G: Game> {
    session: Session<G>,
    seed: Seed,
    family: Family,
}

impl<G: Game> Contestant<G> {
    /// A bot that has not played yet. The `setup`'s seed gives it its habits.
    pub fn new(setup: Setup, family: Family) -> Result<Self, SetupError> {
        Ok(Self { seed: setup.seed, session: Session::new(setup)?, family })
    }

    /// Plays the next round at about this `skill`.
    pub fn play(&mut self, skill: Skill) -> Option<&RoundRecord> {
        SimulatedPlayer::new(self.skill_in(0, skill)).play_round(&mut self.session);
        self.session.finished_rounds().last()
    }

    /// The share of 100 fresh plays of the very round that comes next that this bot wins.
    pub fn true_chance(&mut self, skill: Skill) -> f64 {
        SimulatedPlayer::new(skill).begin(&mut self.session);
        let wins = |play: &u32| {
            let bot = G::Bot::new(self.skill_in(*play, skill), self.seed, self.slips(*play));
            self.session.rewound().is_some_and(|round| round.play_out(bot).outcome.won)
        };
        (1..=PLAYS).filter(wins).count() as f64 / f64::from(PLAYS)
    }

    /// A number that differs for every play of every round.
    fn slips(&self, play: u32) -> u32 {
        play << 16 | self.session.round_number()
    }

    fn skill_in(&self, play: u32, usual: Skill) -> Skill {
        let mut mood = self.seed.stream("mood", self.slips(play));
        let played = f64::from(self.session.round_number() - 1);
        Skill::nearest(match self.family {
            Family::Steady => usual.get(),
            Family::Learning => usual.get() + LEARNING.0 * (1.0 - exp(-played / LEARNING.1)),
            Family::Erratic if mood.chance(DISTRACTION) => 0.0,
            Family::Erratic => usual.get() + MOOD_SWING * mood.noise(),
        })
    }
}
