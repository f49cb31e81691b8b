//! Reads the file that `from=` names. Few addresses have one, so this is a module of its own.

use wasm_bindgen::prelude::wasm_bindgen;

/// The sessions in any log or bundle, as a plain JSON list.
#[wasm_bindgen]
pub fn read(text: &str) -> Result<String, String> {
    let logs = tightrope_log::read_logs(text).map_err(|error| error.to_string())?;
    serde_json::to_string(&logs).map_err(|error| error.to_string())
}

fn main() {}
