//! Plays the arena's sessions. Every director meets the same bots.

use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use tightrope_adapt::{Skill, directors::Target};
use tightrope_determinism::Seed;
use tightrope_games::{Game, registry::Visitor};
use tightrope_log::Setup;
use tightrope_session::{
    Session, SetupError,
    arena::{Contestant, Family},
};

use crate::output::progress;

pub const SKILLS: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
pub const ROUNDS: u32 = 30;

pub struct Tournament {
    pub directors: Vec<String>,
    pub players: u32,
    pub samples: u32,
    pub family: Family,
    pub target: Target,
    pub seed: Seed,
}

/// A director's name, and its bouts for each skill.
pub type Entrant = (String, Vec<Vec<Bout>>);

/// One bot's session.
#[derive(Default)]
pub struct Bout {
    /// Whether each round was won, the chance that was predicted, and its ticks.
    pub rounds: Vec<(bool, Option<f64>, u32)>,
    pub true_chances: Vec<f64>,
    /// The best bot then hands over to the worst, which loses this many rounds before it wins.
    pub lost_after_switch: Option<u32>,
}

impl Visitor for &Tournament {
    type Output = Result<Vec<Entrant>, SetupError>;

    fn visit<G: Game>(self) -> Self::Output {
        let mut names = self.directors.clone();
        if names.is_empty() {
            let own = G::DIRECTORS.first().map(|kind| kind.name);
            names =
                ["flow", "elo", "staircase"].into_iter().chain(own).map(str::to_owned).collect();
        }
        let setups: Vec<Setup> =
            names.iter().map(|it| self.setup::<G>(it)).collect::<Result<_, _>>()?;
        let (players, each) = (self.players as usize, SKILLS.len() * self.players as usize);
        let count = setups.len() * each;
        let bout = |at: usize| {
            self.bout::<G>(&setups[at / each], at % each / players, (at % players) as u32)
        };
        let bouts =
            (0..count).into_par_iter().with_max_len(1).progress_with(progress("Playing", count));
        let mut bouts = bouts.map(bout).collect::<Result<Vec<Bout>, _>>()?.into_iter();
        let mut by_skill = || SKILLS.map(|_| bouts.by_ref().take(players).collect()).into();
        Ok(names.into_iter().map(|name| (name, by_skill())).collect())
    }
}

impl Tournament {
    /// The director's settings, worked out once, with the target if it has one.
    fn setup<G: Game>(&self, director: &str) -> Result<Setup, SetupError> {
        let mut setup =
            Session::<G>::new(Setup::new(G::NAME, director, self.seed))?.setup().clone();
        if setup.settings.has("target") {
            setup.settings.set("target", self.target);
        }
        Ok(setup)
    }

    fn bout<G: Game>(&self, setup: &Setup, rank: usize, player: u32) -> Result<Bout, SetupError> {
        let mut setup = setup.clone();
        setup.seed = self.seed.derive("skill", rank as u32).derive("player", player);
        let (mut bot, mut bout) = (Contestant::<G>::new(setup, self.family)?, Bout::default());
        // Between them, the bots of one skill sample every part of a session evenly.
        let shift = (f64::from(player) + (rank as f64 + 0.5) / SKILLS.len() as f64)
            / f64::from(self.players);
        let sampled: Vec<u32> = (0..self.samples)
            .map(|it| {
                (f64::from(ROUNDS) * (f64::from(it) + shift) / f64::from(self.samples)) as u32
            })
            .collect();
        let [skill, novice] = [SKILLS[rank], SKILLS[0]].map(Skill::nearest);
        for round in 0..ROUNDS {
            if sampled.contains(&round) {
                bout.true_chances.push(bot.true_chance(skill));
            }
            bout.rounds.extend(bot.play(skill).map(|it| (it.won, it.decision.predicted, it.ticks)));
        }
        if rank + 1 == SKILLS.len() {
            let losses = (0..ROUNDS).take_while(|_| bot.play(novice).is_some_and(|it| !it.won));
            bout.lost_after_switch = Some(losses.count() as u32);
        }
        Ok(bout)
    }
}
