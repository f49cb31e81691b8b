//! Crude players, who do what people do and a game's own bot does not: stand still, hold a button,
//! mash, or loop two or three moves without looking. A *trick* is one such way to play.
//!
//! No trick should win more at difficulty 1 than the best honest bot, or win more at a harder
//! setting than at an easier one. [`search`] looks for those that do.

mod family;
pub mod search;
mod trick;

use rayon::prelude::*;
use tightrope_adapt::{Difficulty, Outcome};
use tightrope_determinism::Seed;
use tightrope_games::{Game, TICKS_PER_SECOND};

pub use self::trick::{Hands, Move, Trick};

/// A round that lasts longer than this is given up, and counts as lost.
const PATIENCE: u32 = 5 * 60 * TICKS_PER_SECOND;

/// How a round at `difficulty` ends for `trick`, unless it is given up.
pub fn play<G: Game>(trick: &Trick, difficulty: f64, seed: Seed) -> Option<Outcome> {
    let mut game = G::start(&G::plan(Difficulty::nearest(difficulty)), seed);
    let (mut hands, mut events) = (Hands::<G>::new(trick, seed), Vec::new());
    (0..PATIENCE).find_map(|_| {
        let buttons = hands.press(&game.sight());
        events.clear();
        game.step(buttons, &mut events);
        game.ending().map(|ending| ending.outcome)
    })
}

/// The share of so many `rounds` that `trick` wins.
pub fn win_rate<G: Game>(trick: &Trick, difficulty: f64, rounds: u32, seed: Seed) -> f64 {
    let is_won = |round: &u32| {
        play::<G>(trick, difficulty, seed.derive("round", *round)).is_some_and(|it| it.won)
    };
    (0..rounds).into_par_iter().filter(is_won).count() as f64 / f64::from(rounds)
}
