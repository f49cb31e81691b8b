//! A *journey* is a run of rounds with a beginning and an end. Play moves it on, and the director
//! still sets how hard each round is.
//!
//! All that carries over is in each round's plan, so the next round follows from the last one's
//! record alone. That record may be from an earlier version of the game.

use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;
use tightrope_log::RoundRecord;

use crate::Game;

/// One game's journey. Each function is given the last finished round, if there is one.
pub struct Journey<G: Game> {
    /// The director to use when none is named.
    pub director: &'static str,
    /// Its own [`Game::PROFILE`], if its rounds are unlike those that stand alone.
    pub profile: Option<&'static str>,
    /// What comes next.
    pub next: fn(Option<&RoundRecord>) -> Next,
    /// The next round, at the director's difficulty. The seed is the one that it will start from.
    pub plan: fn(Option<&RoundRecord>, Difficulty, Seed) -> G::Plan,
    /// A round from anywhere along the journey that stands alone, for the daily challenge.
    pub excerpt: fn(Difficulty, Seed) -> G::Plan,
}

/// What comes next on a journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// A round that teaches. It is the same for everyone, so the director only hears how it went.
    Practice,
    /// A round at the director's difficulty.
    Directed,
    /// Nothing: the player has reached the ending.
    Ending,
}
