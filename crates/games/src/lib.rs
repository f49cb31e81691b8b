//! The rules, bots and directors of every game. Nothing here draws, plays sound or keeps time.
//!
//! A *round* is one run of a [`Game`], from a *plan* (what its director asked for) and a seed to
//! an [`Ending`]. It advances one *tick* at a time, given the [`Buttons`] that are down.

mod buttons;
mod citations;
mod curve;
pub mod directors;
mod game;
mod journey;
mod matching;
pub mod own_levels;
mod readings;
pub mod registry;

// Views and the command see inside the games. Other programs go through `registry` and `Game`,
// since these are not kept stable.
#[doc(hidden)]
pub mod assembly;
#[doc(hidden)]
pub mod fighter;
#[doc(hidden)]
pub mod hazards;
#[doc(hidden)]
pub mod maze;
#[doc(hidden)]
pub mod platformer;
#[doc(hidden)]
pub mod roguelike;
#[doc(hidden)]
mod sampling;
pub mod shooter;

pub use buttons::Buttons;
pub use game::{Bot, Ending, EndingOf, Game, GameDirector, Place, Quirk, TICKS_PER_SECOND};
pub use journey::{Journey, Next};
pub use readings::Readings;
