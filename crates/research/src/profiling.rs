//! Bots' attempts at one of our games, for the profile that it ships with.

use anyhow::Result;
use rayon::prelude::*;
use tightrope_adapt::{
    Difficulty, Outcome, Skill,
    calibration::{Attempt, Attempts, Played},
};
use tightrope_determinism::Seed;
use tightrope_games::{
    Game,
    directors::{self, NO_PROFILE},
    registry::{self, Visitor},
};
use tightrope_log::{Mode, Setup};
use tightrope_session::arena::{Contestant, Family};

use crate::Progress;

const ROUNDS: u32 = 20;
/// One bot in this many improves as it plays, as people do.
const LEARNERS: u32 = 5;
/// The bots' directors aim at these shares of wins in turn, so that each level is seen from both sides.
const TARGETS: [f64; 3] = [0.5, 0.7, 0.85];

/// Bots with skills spread evenly from 0 to 1 each play up to 20 rounds, under the usual director
/// with no profile.
pub fn attempts(
    game: &str,
    mode: Mode,
    bots: u32,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Attempts> {
    let play = registry::visit(game, PlayerOf)?;
    progress.begin("Simulating players", bots as usize);
    let played = (0..bots).into_par_iter().map(|bot| play(mode, bot, bots, seed));
    let played: Vec<_> = played.inspect(|_| progress.advance(1)).collect::<Result<_>>()?;

    let mut attempts = Attempts::default();
    (attempts.game, attempts.simulated) = (Some(game.to_owned()), true);
    for (bot, rounds) in played.iter().enumerate() {
        for (difficulty, Outcome { won, margin, challenges, readings, .. }) in rounds {
            let passed = challenges.iter().filter(|it| it.won).count();
            attempts.add(Attempt {
                player: &bot.to_string(),
                order: 0.0,
                level: Played::Scale(*difficulty),
                won: *won,
                margin: *margin,
                challenges: (passed as u32, challenges.len() as u32),
                readings: &Vec::from_iter(readings.iter().map(|(name, value)| (&**name, *value))),
            })?;
        }
    }
    Ok(attempts)
}

struct PlayerOf;

impl Visitor for PlayerOf {
    type Output = fn(Mode, u32, u32, Seed) -> Result<Vec<(Difficulty, Outcome)>>;

    fn visit<G: Game>(self) -> Self::Output {
        play::<G>
    }
}

fn play<G: Game>(
    mode: Mode,
    bot: u32,
    bots: u32,
    seed: Seed,
) -> Result<Vec<(Difficulty, Outcome)>> {
    let mut setup = Setup::new(
        G::NAME,
        directors::usual::<G>(mode == Mode::Journey),
        seed.derive("profiled", bot),
    );
    setup.mode = mode;
    setup.settings.set("profile", NO_PROFILE);
    setup.settings.set("target", TARGETS[bot as usize % TARGETS.len()]);
    let family = if bot.is_multiple_of(LEARNERS) { Family::Learning } else { Family::Steady };
    let mut contestant = Contestant::<G>::new(setup, family)?;
    let skill = Skill::nearest((f64::from(bot) + 0.5) / f64::from(bots));
    let round =
        |_| contestant.play(skill).map(|it| (Difficulty::nearest(it.difficulty), it.outcome()));
    Ok((0..ROUNDS).filter_map(round).collect())
}
