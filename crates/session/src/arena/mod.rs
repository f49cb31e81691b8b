//! Compares directors on simulated players.
//!
//! A *bout* is one bot's session under one director. The caller plays a [`Tournament`]'s bouts, on
//! as many threads as it likes, and [`ArenaResults`] sums them up.

mod contestant;
mod results;
mod tournament;

pub use self::{
    contestant::{Contestant, Family},
    results::{ArenaResults, Row},
    tournament::{Bout, SKILLS, Starter, Terms, Tournament},
};
