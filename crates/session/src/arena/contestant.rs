//! One simulated player's run under one director, with the truth that the director never sees.

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream, maths::exp};
use tightrope_games::{Bot, Buttons, Game, Quirk};
use tightrope_log::{RoundRecord, Setup};

use crate::{Session, SetupError, SimulatedPlayer, own_director::OwnDirector};

/// Fresh plays of a round that estimate its true chance.
const PLAYS: u32 = 100;
const LEARNING: (f64, f64) = (0.3, 12.0);
const MOOD_SWING: f64 = 0.15;
const DISTRACTION: f64 = 0.05;
const FUMBLED_ROUNDS: u32 = 2;
/// A fumbler's hands move about this often, in ticks.
const FUMBLING_PACE: f64 = 20.0;

/// What kind of player a bot is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Its skill never changes.
    Steady,
    /// It gains up to 0.3, with a time constant of 12 rounds.
    Learning,
    /// It swings by 0.15 from round to round, and is 0 in one round of 20.
    Erratic,
    /// It presses at random throughout its first two rounds, and is steady after that.
    Fumbling,
    /// It is steady, with this quirk.
    With(Quirk),
}

/// A bot in a session.
pub struct Contestant<G: Game> {
    session: Session<G>,
    seed: Seed,
    family: Family,
}

/// What presses the buttons in one play of a round.
enum Hands<G: Game> {
    Bot(G::Bot),
    Fumbling(Stream, Buttons),
}

impl<G: Game> Contestant<G> {
    /// A bot that has not played yet. The `setup`'s seed gives it its habits.
    pub fn new(setup: Setup, family: Family) -> Result<Self, SetupError> {
        Ok(Self { seed: setup.seed, session: Session::new(setup)?, family })
    }

    /// Has the researcher's own `director` decide the next round.
    pub fn consult(&mut self, director: &mut OwnDirector) -> Result<(), SetupError> {
        let decision = director.decision_after(self.session.finished_rounds());
        self.session.propose(decision.map_err(SetupError::OwnDirector)?);
        Ok(())
    }

    /// Plays the next round at about this `skill`, unless the session is over.
    pub fn play(&mut self, skill: Skill) -> Option<&RoundRecord> {
        if self.session.is_over() {
            return None;
        }
        SimulatedPlayer::new(skill).begin(&mut self.session);
        let mut hands = self.hands(0, skill);
        while let Some(round) = self.session.round().filter(|_| self.session.is_mid_round()) {
            let buttons = hands.press(&round.sight());
            self.session.tick(buttons);
        }
        self.session.finished_rounds().last()
    }

    /// The share of 100 fresh plays of the very round that comes next that this bot wins.
    pub fn true_chance(&mut self, skill: Skill) -> f64 {
        SimulatedPlayer::new(skill).begin(&mut self.session);
        let wins = |play: &u32| {
            let hands = self.hands(*play, skill);
            self.session.rewound().is_some_and(|round| round.play_out(hands).outcome.won)
        };
        (1..=PLAYS).filter(wins).count() as f64 / f64::from(PLAYS)
    }

    fn hands(&self, play: u32, usual: Skill) -> Hands<G> {
        let round = self.session.round_number();
        // It differs for every play of every round.
        let slips = play << 16 | round;
        let mut mood = self.seed.stream("mood", slips);
        let practice = 1.0 - exp(-f64::from(round - 1) / LEARNING.1);
        let skill = match self.family {
            Family::Learning => usual.get() + LEARNING.0 * practice,
            Family::Erratic if mood.chance(DISTRACTION) => 0.0,
            Family::Erratic => usual.get() + MOOD_SWING * mood.noise(),
            Family::Fumbling if round <= FUMBLED_ROUNDS => {
                return Hands::Fumbling(mood, Buttons::NONE);
            }
            _ => usual.get(),
        };
        let mut hands = Hands::new(Skill::nearest(skill), self.seed, slips);
        if let (Family::With(quirk), Hands::<G>::Bot(bot)) = (self.family, &mut hands) {
            bot.take_on(quirk);
        }
        hands
    }
}

impl<G: Game> Bot<G> for Hands<G> {
    fn new(skill: Skill, player: Seed, round: u32) -> Self {
        Self::Bot(G::Bot::new(skill, player, round))
    }

    fn press(&mut self, sight: &G::Sight<'_>) -> Buttons {
        match self {
            Self::Bot(bot) => bot.press(sight),
            Self::Fumbling(stream, held) => {
                if stream.chance(1.0 / FUMBLING_PACE) {
                    // Any of the four directions and the two main buttons.
                    *held = Buttons::from_bits(stream.below(1 << 6) as u16);
                }
                *held
            }
        }
    }
}
