//! The limits on what one participant may store.
//!
//! They go by *weight*: about the memory that JSON takes once it is read. For many small values,
//! that is up to a hundred times its length.

use serde_json::json;
use tightrope_analysis::intake::MAX_LOG_BYTES;
use tightrope_session::study::{entry::Entry, protocol::Protocol};

use super::refusal::Refusal;

pub const MAX_REQUEST_BYTES: usize = 4 << 20;
const MAX_ENTRY_WEIGHT: usize = 16 << 20;
/// A round's, besides its inputs.
const MAX_ROUND_WEIGHT: usize = 1 << 20;
/// A change of buttons on every tick.
const INPUT_BYTES_A_TICK: usize = 8;
/// For what goes with a protocol in the first entry.
const ROOM_ROUND_PROTOCOL: usize = 64 << 10;
const OBJECT_WEIGHT: usize = 640;
const VALUE_WEIGHT: usize = 32;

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

/// Whether the first entry of a log, which holds all of `protocol`, would be taken.
pub fn can_be_uploaded(protocol: &Protocol) -> bool {
    let json = json!(protocol).to_string();
    json.len() + ROOM_ROUND_PROTOCOL <= MAX_REQUEST_BYTES
        && weigh(&json) + ROOM_ROUND_PROTOCOL <= MAX_ENTRY_WEIGHT
}

fn weigh(json: &str) -> usize {
    let (mut weight, mut is_in_text, mut bytes) = (json.len(), false, json.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_text = !is_in_text,
            b'\\' => _ = bytes.next(),
            b'{' if !is_in_text => weight += OBJECT_WEIGHT,
            b'[' | b',' if !is_in_text => weight += VALUE_WEIGHT,
            _ => {}
        }
    }
    weight
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_weighs_its_length_whatever_it_holds() {
        let text = json!(r#"{[,\"{[,"#).to_string();
        assert_eq!(weigh(&text), text.len());
        assert_eq!(weigh("[{},1]"), 6 + OBJECT_WEIGHT + 2 * VALUE_WEIGHT);
    }
}
