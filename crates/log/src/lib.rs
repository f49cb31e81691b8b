//! The record of play: its types, its schema and its reader. It knows no game.

mod blocks;
mod declaration;
mod file;
mod frames;
mod happening;
mod inputs;
mod record;
mod setup;
mod signal;
mod verification;
mod versions;
mod warm_start;

pub use blocks::{Block, Role, Stopped, StudyRound, whole_sessions};
pub use declaration::{Citation, Declaration, Figure, GraphUse, Route, Summary};
pub use file::{FileError, MAX_FILE_BYTES, bundle, read_logs, schema};
pub use frames::{Frames, Timing};
pub use happening::Happening;
pub use inputs::{Input, Inputs};
pub use record::{
    Interruption, InterruptionKind, Log, PlayerSettings, RoundRecord, SettingsChange, Status,
    Unfinished,
};
pub use setup::{Mode, RoundCount, RoundCountError, Setup};
pub use signal::SignalSource;
pub use verification::{Grade, Verifier};
pub use versions::Versions;
pub use warm_start::WarmStartError;

/// A log counts time in ticks.
pub const TICKS_PER_SECOND: u32 = 60;
