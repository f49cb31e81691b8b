//! What players and participants download.

use wasm_bindgen::prelude::wasm_bindgen;

/// `boot.js` calls it once miniquad is wired up, which is after `main`.
#[wasm_bindgen]
pub fn open_arcade() {
    tightrope_web::open_arcade();
}

fn main() {}
