//! From files to one [`Record`] for each participant.
//!
//! [`read_file`] cuts a file into logs, [`examine`] checks one and boils it down, and a
//! [`Collection`] keeps one copy of each. Examining takes the time, and needs only its own log.

mod collection;
mod copies;
mod examine;
mod fault;
mod fields;
mod file;
mod free_choice;
mod jatos;
mod mask;
mod record;
mod round;
mod sessions;
mod split;
mod text;

use tightrope_log::TICKS_PER_SECOND;

pub(crate) use self::fields::{Place, json_text};
pub use self::{
    collection::{Collection, Duplicate},
    examine::{Examined, examine},
    fault::{Fault, Problem, ServerProblem, Source},
    file::{Found, begins_as_log, is_clutter, is_table, read_file},
    mask::Mask,
    record::{Block, Ended, Leaving, Record, Replay, Session},
    round::Round,
    sessions::Sessions,
};

/// An hour's play takes 2 MB at most.
pub const MAX_LOG_BYTES: u64 = 64 << 20;
/// A bundle is read a log at a time.
pub const MAX_FILE_BYTES: u64 = 4 << 30;
/// In a bundle or a zip.
const MAX_LOGS_IN_FILE: usize = 100_000;
/// Over 400 hours, in one log.
const MAX_TICKS: u64 = 100_000_000;
