//! The home page, the settings and the player's logs. It has no game's code.

use wasm_bindgen::prelude::wasm_bindgen;

/// `boot.js` calls it.
#[wasm_bindgen]
pub fn open_page() {
    tightrope_arcade::open_home();
}

fn main() {}
