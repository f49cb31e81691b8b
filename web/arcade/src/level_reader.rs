//! Reads the files that `levels=` names. Few addresses have any, so this is a module of its own.

use tightrope_games::own_levels::{LevelSet, Trust};
use wasm_bindgen::prelude::wasm_bindgen;

/// Takes the game, and each file's name and text, as JSON. Gives the levels as a setup holds them.
#[wasm_bindgen]
pub fn read(json: &str) -> Result<String, String> {
    let (game, files): (String, Vec<(String, String)>) =
        serde_json::from_str(json).map_err(|error| error.to_string())?;
    let levels = LevelSet::read(&game, &files, Trust::Forge);
    levels.map(|it| it.pack()).map_err(|mistakes| mistakes.into_iter().next().unwrap_or_default())
}

fn main() {}
