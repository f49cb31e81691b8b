//! How much may be uploaded at once.
//!
//! An entry's *weight* is about the memory that its JSON takes once it is read. For many small
//! values, that is up to a hundred times its length.

use serde_json::json;

use crate::protocol::Protocol;

pub const MAX_REQUEST_BYTES: usize = 4 << 20;
pub const MAX_ENTRY_WEIGHT: usize = 16 << 20;
/// For what goes with a protocol in the first entry.
const ROOM_ROUND_PROTOCOL: usize = 64 << 10;
const OBJECT_WEIGHT: usize = 640;
const VALUE_WEIGHT: usize = 32;

/// Whether the first entry of a log, which holds all of `protocol`, would be taken.
pub fn can_be_uploaded(protocol: &Protocol) -> bool {
    let json = json!(protocol).to_string();
    json.len() + ROOM_ROUND_PROTOCOL <= MAX_REQUEST_BYTES
        && weigh(&json) + ROOM_ROUND_PROTOCOL <= MAX_ENTRY_WEIGHT
}

pub fn weigh(json: &str) -> usize {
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
