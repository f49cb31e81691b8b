//! What players download.

use wasm_bindgen::prelude::wasm_bindgen;

/// `boot.js` calls it once miniquad is wired up, which is after `main`.
#[wasm_bindgen]
pub fn open_arcade() {
    tightrope_arcade::open(tightrope_arcade::route);
}

fn main() {}
