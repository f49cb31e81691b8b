//! Plays sounds through Web Audio. Where that is missing or blocked, the game is just silent.

mod music;
mod synth;

use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioContext, AudioContextState};

pub use self::synth::{Sound, Wave};
use self::{music::Music, synth::SAMPLE_RATE};
use crate::settings;

/// Declares sounds. Each line is a name, a wave, a volume and notes. They are statics, since a
/// sound is known by its address.
macro_rules! sounds {
    ($($(#[$doc:meta])* $name:ident $wave:ident $volume:literal $notes:expr;)+) => {
        $($(#[$doc])* pub static $name: $crate::sound::Sound = $crate::sound::Sound {
            wave: $crate::sound::Wave::$wave,
            volume: $volume,
            notes: &$notes,
        };)+
    };
}
pub(crate) use sounds;

#[derive(Default)]
pub struct Speaker {
    context: Option<AudioContext>,
    buffers: Vec<(&'static Sound, AudioBuffer)>,
    music: Option<Music>,
}

impl Speaker {
    /// Browsers allow sound to start only during a key press or a touch, so call this then.
    pub fn wake(&mut self) {
        self.context = self.context.take().or_else(|| AudioContext::new().ok());
        if let Some(context) =
            self.context.as_ref().filter(|it| it.state() != AudioContextState::Running)
        {
            _ = context.resume();
        }
    }

    /// Keeps this track playing, at the player's volume for music. With `None`, it falls silent.
    pub fn play_music(&mut self, track: Option<&'static str>) {
        let volume = f32::from(settings::in_use().music.unwrap_or_default()) / 100.0;
        let track = track.filter(|_| volume > 0.0);
        let running = self.context.as_ref().filter(|it| it.state() == AudioContextState::Running);
        if let Some((name, context)) = track.zip(running)
            && self.music.as_ref().is_none_or(|playing| playing.name != name)
        {
            self.music = Music::begin(name, context).ok();
        }
        if let Some(music) = &mut self.music {
            music.set_gain(if track.is_some() { volume * volume } else { 0.0 });
        }
    }

    /// Plays at the player's volume.
    pub fn play(&mut self, sound: &'static Sound) {
        let volume = f32::from(settings::in_use().volume) / 100.0;
        if volume > 0.0 {
            // Squared, the slider's steps sound about even.
            _ = self.try_play(sound, volume * volume);
        }
    }

    fn try_play(&mut self, sound: &'static Sound, gain: f32) -> Result<(), JsValue> {
        let running = self.context.as_ref().filter(|it| it.state() == AudioContextState::Running);
        let Some(context) = running else { return Ok(()) };
        let buffer = match self.buffers.iter().find(|(known, _)| std::ptr::eq(*known, sound)) {
            Some((_, buffer)) => buffer.clone(),
            None => {
                let samples = sound.samples();
                let buffer = context.create_buffer(1, samples.len() as u32, SAMPLE_RATE as f32)?;
                buffer.copy_to_channel(&samples, 0)?;
                self.buffers.push((sound, buffer.clone()));
                buffer
            }
        };
        let source = context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        let amplifier = context.create_gain()?;
        amplifier.gain().set_value(gain);
        source
            .connect_with_audio_node(&amplifier)?
            .connect_with_audio_node(&context.destination())?;
        source.start()
    }
}
