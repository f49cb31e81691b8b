//! Loops one track at a time.

use std::{cell::RefCell, rc::Rc};

use js_sys::{Float32Array, Promise};
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AudioContext, GainNode};

use super::synth::SAMPLE_RATE;

/// How quickly the volume follows a change, so that it never clicks.
const FADE_SECONDS: f64 = 0.12;

#[wasm_bindgen]
extern "C" {
    /// In `boot.js`, which fetches the module that has the music.
    #[wasm_bindgen(js_name = makeMusic)]
    fn make_music(name: &str) -> Promise;
}

/// A track that is playing, or soon will be. It fades out when it is dropped.
pub struct Music {
    pub name: &'static str,
    context: AudioContext,
    amplifier: GainNode,
    gain: f32,
    /// What stops it, once it has begun.
    source: Rc<RefCell<Option<web_sys::AudioBufferSourceNode>>>,
}

impl Music {
    /// Silent, until it is given a gain.
    pub fn begin(name: &'static str, context: &AudioContext) -> Result<Self, JsValue> {
        let amplifier = context.create_gain()?;
        amplifier.gain().set_value(0.0);
        amplifier.connect_with_audio_node(&context.destination())?;
        let source = context.create_buffer_source()?;
        source.set_loop(true);
        source.connect_with_audio_node(&amplifier)?;
        let music =
            Self { name, context: context.clone(), amplifier, gain: 0.0, source: Rc::default() };
        let (context, slot) = (context.clone(), Rc::downgrade(&music.source));
        let start = async move || -> Result<(), JsValue> {
            let samples: Float32Array = JsFuture::from(make_music(name)).await?.unchecked_into();
            let Some(slot) = slot.upgrade() else { return Ok(()) };
            let buffer = context.create_buffer(1, samples.length(), SAMPLE_RATE as f32)?;
            buffer.copy_to_channel_with_f32_array(&samples, 0)?;
            source.set_buffer(Some(&buffer));
            slot.borrow_mut().insert(source).start()
        };
        // Where the module cannot be fetched, the game has no music.
        spawn_local(async move { _ = start().await });
        Ok(music)
    }

    pub fn set_gain(&mut self, gain: f32) {
        if std::mem::replace(&mut self.gain, gain) != gain {
            _ = self.amplifier.gain().set_target_at_time(
                gain,
                self.context.current_time(),
                FADE_SECONDS,
            );
        }
    }
}

impl Drop for Music {
    fn drop(&mut self) {
        self.set_gain(0.0);
        if let Some(source) = self.source.take() {
            let source: &web_sys::AudioScheduledSourceNode = &source;
            _ = source.stop_with_when(self.context.current_time() + 8.0 * FADE_SECONDS);
        }
    }
}
