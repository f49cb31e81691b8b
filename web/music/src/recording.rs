//! Mixes a track into one loop.

use crate::{
    instruments::{Instrument, SAMPLE_RATE, drum},
    score::{Track, bar, marks, pitch},
};

const MELODY: f32 = 0.085;
const BASS: f32 = 0.07;
const HARMONY: f32 = 0.03;
const DRUMS: f32 = 0.11;
/// The melody is heard again this many steps later, at this share of its strength.
const ECHO: (usize, f32) = (3, 0.2);
/// A note is let go a little early, so that it is heard apart from the next.
const HELD_SHARE: f32 = 0.9;

/// A track's samples, so far.
pub struct Recording {
    track: &'static Track,
    samples: Vec<f32>,
    bars_added: usize,
    step_samples: usize,
}

impl Recording {
    /// Silence, as long as one loop.
    pub fn new(track: &'static Track) -> Self {
        let step_samples = (60.0 * SAMPLE_RATE as f32 / track.steps_a_minute) as usize;
        let samples = vec![0.0; step_samples * track.steps_a_bar() * track.bars()];
        Self { track, samples, bars_added: 0, step_samples }
    }

    /// Returns whether any bar is left.
    pub fn add_bar(&mut self) -> bool {
        let (track, number) = (self.track, self.bars_added);
        if number == track.bars() {
            return false;
        }
        let echoed = [(0, MELODY), (ECHO.0, ECHO.1 * MELODY)];
        self.add_line(track.melody, &echoed, pitch);
        self.add_line(track.bass, &[(0, BASS)], |degree| track.chord_note(number, degree));
        self.add_line(track.harmony, &[(0, HARMONY)], |degree| {
            Some(track.chord_note(number, degree)? + 24)
        });
        for mark in marks(bar(track.drums, number)) {
            self.mix(mark.step, &drum(mark.text).expect("a test plays every track"), DRUMS);
        }
        self.bars_added += 1;
        self.bars_added < track.bars()
    }

    /// With any bars that were left.
    pub fn into_samples(mut self) -> Vec<f32> {
        while self.add_bar() {}
        self.samples
    }

    /// `copies` are how many steps late each copy of a note is, and how loud.
    fn add_line(
        &mut self,
        (instrument, line): (Instrument, &'static str),
        copies: &[(usize, f32)],
        pitch: impl Fn(&str) -> Option<i32>,
    ) {
        for mark in marks(bar(line, self.bars_added)) {
            let seconds = (mark.steps_held * self.step_samples) as f32 / SAMPLE_RATE as f32;
            let pitch = pitch(mark.text).expect("a test plays every track");
            let note = instrument.note(pitch, HELD_SHARE * seconds);
            copies.iter().for_each(|(delay, gain)| self.mix(mark.step + delay, &note, *gain));
        }
    }

    /// What rings on past the end goes to the start, so the loop has no join.
    fn mix(&mut self, step: usize, sound: &[f32], gain: f32) {
        let start = (self.bars_added * self.track.steps_a_bar() + step) * self.step_samples;
        let length = self.samples.len();
        for (at, sample) in (start..).zip(sound) {
            self.samples[at % length] += gain * sample;
        }
    }
}
