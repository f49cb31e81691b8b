//! A small synthesiser: a sound is a run of notes on one wave.

use tightrope_determinism::{
    Seed,
    maths::{lerp, pow},
};

pub const SAMPLE_RATE: f64 = 22_050.0;
const ATTACK_SECONDS: f64 = 0.003;

#[derive(Clone, Copy)]
pub enum Wave {
    Square,
    Triangle,
    Saw,
    Noise,
}

pub struct Sound {
    pub wave: Wave,
    pub volume: f64,
    /// The pitch that each note slides from and to, as MIDI numbers, and its milliseconds.
    pub notes: &'static [(u8, u8, u16)],
}

impl Sound {
    pub fn samples(&self) -> Vec<f32> {
        let mut noise = Seed::new(0).stream("noise", 0);
        let (mut phase, mut held_noise, mut samples) = (0.0, 0.0, Vec::new());
        for &(from, to, milliseconds) in self.notes {
            let length = (f64::from(milliseconds) / 1000.0 * SAMPLE_RATE) as u32;
            for at in (0..length).map(f64::from) {
                let progress = at / f64::from(length);
                let pitch = lerp(from.into(), to.into(), progress);
                phase += 440.0 * pow(2.0, (pitch - 69.0) / 12.0) / SAMPLE_RATE;
                if phase >= 1.0 {
                    (phase, held_noise) = (phase % 1.0, noise.between(-1.0, 1.0));
                }
                let level = match self.wave {
                    Wave::Square => (0.5_f64 - phase).signum(),
                    Wave::Triangle => 4.0 * (phase - 0.5_f64).abs() - 1.0,
                    Wave::Saw => 2.0 * phase - 1.0,
                    Wave::Noise => held_noise,
                };
                let envelope = (at / SAMPLE_RATE / ATTACK_SECONDS).min(1.0) * (1.0 - progress);
                samples.push((level * envelope * self.volume) as f32);
            }
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_has_its_pitch_and_fades_without_a_click() {
        let sound = Sound { wave: Wave::Triangle, volume: 0.5, notes: &[(69, 69, 1000)] };
        let samples = sound.samples();
        let cycles = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((439..=441).contains(&cycles), "{cycles}");
        assert!(samples.iter().all(|sample| sample.abs() <= 0.5));
        assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.001);
    }
}
