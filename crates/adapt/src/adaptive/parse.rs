//! Reads JSON from other programs, and says what is wrong in words that need no Rust.

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;

use super::AdaptiveError;
use crate::type_names::in_plain_words;

/// Reads one object. A refusal offers `example`.
pub fn read<T: DeserializeOwned>(text: &str, example: &'static str) -> Result<T, AdaptiveError> {
    (object(text).and_then(|object| fields(&object)))
        .map_err(|problem| AdaptiveError::Malformed { problem, example })
}

/// Reads a save in format 1.
pub fn save<T: DeserializeOwned>(text: &str) -> Result<T, AdaptiveError> {
    let object = object(text).map_err(AdaptiveError::DamagedSave)?;
    match object["format"].as_u64() {
        Some(format @ 2..) => Err(AdaptiveError::LaterFormat(format)),
        Some(1) => fields(&object).map_err(AdaptiveError::DamagedSave),
        _ => Err(AdaptiveError::DamagedSave("it names no known `format`".to_owned())),
    }
}

/// Only an object will do: serde alone would also take a list for a struct's fields.
pub fn object(text: &str) -> Result<Value, String> {
    match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err("expected an object".to_owned()),
        Err(error) => Err(format!("not JSON: {error}")),
    }
}

pub fn fields<T: DeserializeOwned>(object: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(object).map_err(|error| in_plain_words(&error))
}

/// Many languages write `null` for an empty list or map.
pub fn null_as_empty<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
