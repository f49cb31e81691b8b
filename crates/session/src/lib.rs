//! The one play loop, with replay, the arena's players and a study's pilot.
//!
//! A [`Session`] is a run of rounds of one game under one director. People, bots and replays all
//! drive it through the same two calls, [`Session::begin`] and [`Session::tick`].
//!
//! ```
//! use tightrope_adapt::Skill;
//! use tightrope_determinism::Seed;
//! use tightrope_log::Setup;
//! use tightrope_session::{replay, simulate};
//!
//! let mut setup = Setup::new("maze", "fla", Seed::new(7));
//! setup.rounds = Some(2.try_into()?);
//! let log = simulate(setup, Skill::new(0.8)?, |_round| ())?;
//! assert_eq!(log.rounds.len(), 2);
//! replay(&log)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// For the command's `arena`. It is not kept stable for other programs.
#[cfg(feature = "arena")]
#[doc(hidden)]
pub mod arena;
mod comparison;
mod daily;
mod difference;
mod events;
mod opening;
pub mod own_director;
pub mod own_game;
pub mod pilot;
pub mod quitting;
mod replay;
mod round;
mod session;
mod setup;
mod simulation;
mod ticker;

pub use comparison::ReplayError;
pub use daily::{Day, DayError};
pub use events::happenings;
pub use opening::empty_log;
pub use replay::{replay, replay_as, verify};
pub use round::Round;
pub use session::Session;
pub use setup::SetupError;
pub use simulation::{SimulatedPlayer, simulate};
pub use ticker::Ticker;

const _: () = assert!(tightrope_games::TICKS_PER_SECOND == tightrope_log::TICKS_PER_SECOND);
