//! The sound of one note, or of one beat of a drum.

use std::f32::consts::TAU;

use tightrope_determinism::{Seed, maths::pow};

/// Samples a second.
pub const SAMPLE_RATE: u32 = 22_050;
const RATE: f32 = SAMPLE_RATE as f32;
const TABLE: usize = 256;
const VIBRATO_HERTZ: f32 = 5.5;

#[derive(Clone, Copy)]
pub struct Instrument {
    /// The strength of each, from the fundamental up. A few only, so that high notes stay clean.
    harmonics: &'static [f32],
    attack_seconds: f32,
    /// How long a held note takes to fall to half its strength.
    half_life_seconds: f32,
    release_seconds: f32,
    /// The share by which a long note's pitch wavers.
    vibrato: f32,
    /// Evens out how loud they sound.
    gain: f32,
}

pub const FLUTE: Instrument = Instrument {
    harmonics: &[1.0, 0.25, 0.12, 0.04],
    attack_seconds: 0.025,
    half_life_seconds: 1.4,
    release_seconds: 0.07,
    vibrato: 0.005,
    gain: 0.8,
};
pub const REED: Instrument = Instrument {
    harmonics: &[1.0, 0.05, 0.35, 0.03, 0.16, 0.0, 0.07],
    attack_seconds: 0.012,
    half_life_seconds: 0.9,
    release_seconds: 0.05,
    vibrato: 0.004,
    gain: 0.8,
};
pub const BRASS: Instrument = Instrument {
    harmonics: &[1.0, 0.55, 0.36, 0.22, 0.13, 0.07],
    attack_seconds: 0.018,
    half_life_seconds: 0.8,
    release_seconds: 0.05,
    vibrato: 0.004,
    gain: 0.72,
};
pub const BELL: Instrument = Instrument {
    harmonics: &[1.0, 0.0, 0.08, 0.22],
    attack_seconds: 0.003,
    half_life_seconds: 0.3,
    release_seconds: 0.45,
    vibrato: 0.0,
    gain: 1.15,
};
pub const HARP: Instrument = Instrument {
    harmonics: &[1.0, 0.45, 0.2, 0.1, 0.04],
    attack_seconds: 0.003,
    half_life_seconds: 0.2,
    release_seconds: 0.2,
    vibrato: 0.0,
    gain: 1.2,
};
pub const STRINGS: Instrument = Instrument {
    harmonics: &[1.0, 0.4, 0.25, 0.12],
    attack_seconds: 0.2,
    half_life_seconds: 4.0,
    release_seconds: 0.35,
    vibrato: 0.003,
    gain: 0.7,
};
pub const BASS: Instrument = Instrument {
    harmonics: &[1.0, 0.5, 0.25, 0.1],
    attack_seconds: 0.005,
    half_life_seconds: 0.5,
    release_seconds: 0.04,
    vibrato: 0.0,
    gain: 1.0,
};

impl Instrument {
    /// A MIDI `pitch`, held for `seconds` and then let go.
    pub fn note(self, pitch: i32, seconds: f32) -> Vec<f32> {
        let table: [f32; TABLE] = std::array::from_fn(|at| {
            let phase = at as f32 / TABLE as f32;
            (1_u8..).zip(self.harmonics).map(|(nth, it)| it * sine(phase * f32::from(nth))).sum()
        });
        let hertz = 440.0 * pow(2.0, f64::from(pitch - 69) / 12.0) as f32;
        let decay = pow(0.5, f64::from(1.0 / (self.half_life_seconds * RATE))) as f32;
        let (end, mut phase, mut strength) = (seconds + self.release_seconds, 0.0, self.gain);
        let sample = |time: f32| {
            let waver = self.vibrato * (3.0 * time).min(1.0) * sine(VIBRATO_HERTZ * time);
            phase = (phase + hertz * (1.0 + waver) / RATE).fract();
            strength *= decay;
            let edges = (time / self.attack_seconds).min((end - time) / self.release_seconds);
            let place = phase * TABLE as f32;
            let [before, after] = [0, 1].map(|next| table[(place as usize + next) % TABLE]);
            (before + (after - before) * place.fract()) * strength * edges.min(1.0)
        };
        times(end).map(sample).collect()
    }
}

/// `None` if no drum has that `letter`.
pub fn drum(letter: &str) -> Option<Vec<f32>> {
    let (seconds, hertz, tone, hiss) = match letter {
        "k" => (0.14, 130.0, 1.0, 0.02),
        "s" => (0.12, 260.0, 0.3, 0.3),
        "h" => (0.035, 0.0, 0.0, 0.16),
        _ => return None,
    };
    let (mut noise, mut phase) = (Seed::new(0).stream("drum", 0), 0.0);
    let sample = |time: f32| {
        let left = 1.0 - time / seconds;
        phase += hertz * (0.35 + 0.65 * left * left) / RATE;
        let level = tone * sine(phase) + hiss * noise.between(-1.0, 1.0) as f32;
        level * left * left * (time / 0.002).min(1.0)
    };
    Some(times(seconds).map(sample).collect())
}

fn times(seconds: f32) -> impl Iterator<Item = f32> {
    (0..(seconds * RATE) as u32).map(|at| at as f32 / RATE)
}

/// Of an angle in turns, by Bhaskara's formula: within 0.002, and far quicker than libm.
fn sine(turns: f32) -> f32 {
    let angle = (2.0 * turns).fract() * TAU / 2.0;
    let product = angle * (TAU / 2.0 - angle);
    let height = 16.0 * product / (1.25 * TAU * TAU - 4.0 * product);
    if turns.fract() < 0.5 { height } else { -height }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_has_its_pitch_and_no_click_at_either_end() {
        let samples = FLUTE.note(69, 1.0);
        let second = &samples[..SAMPLE_RATE as usize];
        let cycles = second.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((439..=441).contains(&cycles), "{cycles}");
        assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.002);
    }
}
