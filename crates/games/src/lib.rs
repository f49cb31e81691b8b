//! The rules, bots and directors of every game. Nothing here draws, plays sound or keeps time.
//!
//! A *round* is one run of a [`Game`], from a *plan* (what its director asked for) and a seed to
//! an [`Ending`]. It advances one *tick* at a time, given the [`Buttons`] that are down.

pub mod assembly;
mod buttons;
mod curve;
pub mod directors;
pub mod fighter;
mod game;
pub mod maze;
pub mod platformer;
pub mod registry;
pub mod roguelike;
pub mod shooter;

pub use buttons::Buttons;
pub use game::{Bot, Directs, Ending, Game, TICKS_PER_SECOND};
