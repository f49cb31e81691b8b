//! Makes a track's samples for `boot.js`, a bar at a time so that no frame waits.

use tightrope_music::Recording;
use wasm_bindgen::prelude::wasm_bindgen;

/// A track that is being made.
#[wasm_bindgen]
pub struct Music(Recording);

#[wasm_bindgen]
impl Music {
    /// `None` if there is no such track.
    pub fn begin(name: &str) -> Option<Self> {
        tightrope_music::find(name).map(|track| Self(Recording::new(track)))
    }

    /// Returns whether any bar is left.
    pub fn add_bar(&mut self) -> bool {
        self.0.add_bar()
    }

    /// One loop, at the rate of the games' sounds.
    pub fn samples(self) -> Vec<f32> {
        self.0.into_samples()
    }
}

fn main() {}
