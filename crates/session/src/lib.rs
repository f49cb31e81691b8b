//! The one play loop, the log that it writes, and replay.
//!
//! A [`Session`] is a run of rounds of one game under one director. People, bots and replays all
//! drive it through the same two calls, [`Session::begin`] and [`Session::tick`].
//!
//! ```
//! use tightrope_adapt::Skill;
//! use tightrope_determinism::Seed;
//! use tightrope_session::{Setup, replay, simulate};
//!
//! let mut setup = Setup::new("maze", "fla", Seed::new(7));
//! setup.rounds = Some(2.try_into()?);
//! let log = simulate(setup, Skill::new(0.8)?, |_round| ())?;
//! assert_eq!(log.rounds.len(), 2);
//! replay(&log)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// For the command's `arena`. It is not kept stable for other programs.
#[doc(hidden)]
pub mod arena;
mod briefing;
mod difference;
mod file;
mod frames;
mod inputs;
mod log;
mod replay;
mod round;
mod session;
mod setup;
mod simulation;
pub mod study;
mod ticker;

pub use file::{FileError, MAX_FILE_BYTES, bundle, read_logs, schema};
pub use frames::{Frames, Timing};
pub use inputs::Inputs;
pub use log::{
    Interruption, InterruptionKind, Log, PlayerSettings, RoundRecord, SettingsChange, Status,
    Unfinished,
};
pub use replay::{ReplayError, replay};
pub use round::Round;
pub use session::Session;
pub use setup::{RoundCount, RoundCountError, Setup, SetupError};
pub use simulation::{SimulatedPlayer, simulate};
pub use ticker::Ticker;
