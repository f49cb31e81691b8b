//! JSON is read through a `Value`, so that each type has one reader in the download.

use serde::de::DeserializeOwned;
use serde_json::Value;

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, serde_json::Error> {
    T::deserialize(&serde_json::from_str::<Value>(text)?)
}
