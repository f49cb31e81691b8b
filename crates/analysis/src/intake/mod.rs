//! From files to one [`Record`] for each participant.
//!
//! [`split`] cuts a file into logs, [`examine`] checks one and boils it down, and a [`Collection`]
//! keeps the best copy of each. Examining takes the time, and needs nothing but its own log.

mod collection;
mod examine;
mod record;
mod round;
mod split;

use tightrope_session::Inputs;

pub use self::{
    collection::{Collection, Problem},
    examine::{Examined, Sessions, examine},
    record::{Block, Ended, Record, Replay},
    round::Round,
    split::split,
};

/// An hour's play takes 2 MB at most.
pub const MAX_LOG_BYTES: u64 = 64 << 20;
/// A bundle is read a log at a time.
pub const MAX_FILE_BYTES: u64 = 4 << 30;
/// Over 400 hours, in one log.
const MAX_TICKS: u64 = 100_000_000;

/// Of every log so far.
const TICKS_PER_SECOND: u32 = 60;
// A round may last an hour, so this fails to compile if the games change their rate.
const _: () = assert!(Inputs::MAX_TICKS == 3600 * TICKS_PER_SECOND);
