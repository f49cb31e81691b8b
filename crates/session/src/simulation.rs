use tightrope_adapt::{Difficulty, Skill};
use tightrope_games::{
    Bot, Game,
    registry::{self, Visitor},
};
use tightrope_log::{Log, RoundRecord, Setup};

use crate::{Session, SetupError};

/// A bot at the controls of a [`Session`].
pub struct SimulatedPlayer<G: Game> {
    skill: Skill,
    /// The bot, and the number of the round that it is playing.
    playing: Option<(u32, G::Bot)>,
}

impl<G: Game> SimulatedPlayer<G> {
    /// A player of this skill.
    pub fn new(skill: Skill) -> Self {
        Self { skill, playing: None }
    }

    /// Begins the next round. If asked, it picks a difficulty much as the paper's players did:
    /// low at first, then up a little after a win and down after a loss.
    pub fn begin(&self, session: &mut Session<G>) {
        let usual = match session.finished_rounds().last() {
            None => 0.1 + 0.3 * self.skill.get(),
            Some(last) if last.won => last.difficulty + 0.02 + 0.06 * last.margin,
            Some(last) => last.difficulty - 0.08,
        };
        let whim = 0.03 * session.setup().seed.stream("choice", session.round_number()).noise();
        session.begin(Some(Difficulty::nearest(usual + whim)));
    }

    /// Plays one tick of the round under way.
    pub fn tick(&mut self, session: &mut Session<G>) {
        if self.playing.as_ref().is_none_or(|(number, _)| *number != session.round_number()) {
            self.playing = self.join(session).map(|bot| (session.round_number(), bot));
        }
        if let (Some((_, bot)), Some(round)) = (&mut self.playing, session.round()) {
            let buttons = bot.press(&round.sight());
            session.tick(buttons);
        }
    }

    /// Begins the next round, unless one is under way, and plays it to its end.
    pub fn play_round(&mut self, session: &mut Session<G>) {
        self.begin(session);
        while session.is_mid_round() {
            self.tick(session);
        }
    }

    /// A bot for the round under way. After a reload it relives the round so far, to remember it.
    fn join(&self, session: &Session<G>) -> Option<G::Bot> {
        let mut bot = G::Bot::new(self.skill, session.setup().seed, session.round_number());
        let so_far = session.round()?.inputs();
        if so_far.ticks() > 0 {
            let mut round = session.rewound()?;
            for input in so_far.iter() {
                bot.press(&round.sight());
                round.take(input);
            }
        }
        Some(bot)
    }
}

/// Has a bot of `skill` play the whole of `setup`, and shows `on_round` each round as it ends.
pub fn simulate(
    setup: Setup,
    skill: Skill,
    on_round: impl FnMut(&RoundRecord),
) -> Result<Log, SetupError> {
    let game = setup.game.clone();
    registry::visit(&game, Simulation { setup, skill, on_round })?
}

struct Simulation<F> {
    setup: Setup,
    skill: Skill,
    on_round: F,
}

impl<F: FnMut(&RoundRecord)> Visitor for Simulation<F> {
    type Output = Result<Log, SetupError>;

    fn visit<G: Game>(mut self) -> Self::Output {
        let mut session = Session::<G>::new(Setup { bot: Some(self.skill), ..self.setup })?;
        let mut player = SimulatedPlayer::new(self.skill);
        while !session.is_over() {
            player.play_round(&mut session);
            session.finished_rounds().last().map(&mut self.on_round);
        }
        Ok(session.log)
    }
}
