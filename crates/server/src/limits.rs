//! The limits on what one participant may store.

use tightrope_analysis::intake::MAX_LOG_BYTES;
use tightrope_study::{
    entry::Entry,
    weight::{MAX_ENTRY_WEIGHT, weigh},
};

use crate::refusal::Refusal;

/// A round's, besides its inputs.
const MAX_ROUND_WEIGHT: usize = 1 << 20;
/// A change of buttons on every tick.
const INPUT_BYTES_A_TICK: usize = 8;

/// The entry and its weight. One that is too heavy is refused unread.
pub fn read_entry(json: &str) -> Result<(Entry, usize), Refusal> {
    let weight = weigh(json);
    if weight > MAX_ENTRY_WEIGHT {
        return Err(Refusal::TooLarge);
    }
    let entry = serde_json::from_str(json).or(Err(Refusal::NotAnEntry))?;
    let ticks = match &entry {
        Entry::Round { round, .. } => round.round.inputs.ticks(),
        Entry::Played { unfinished, .. } => unfinished.inputs.ticks(),
        _ => return Ok((entry, weight)),
    };
    let fits = weight <= MAX_ROUND_WEIGHT + INPUT_BYTES_A_TICK * ticks as usize;
    if fits { Ok((entry, weight)) } else { Err(Refusal::TooLarge) }
}

pub fn ensure_log_fits(weight: i64) -> Result<(), Refusal> {
    if weight <= MAX_LOG_BYTES as i64 { Ok(()) } else { Err(Refusal::TooLarge) }
}
