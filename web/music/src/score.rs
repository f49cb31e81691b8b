//! How a track is written.
//!
//! Every line is bars parted by `|`, and a bar is steps parted by spaces. `-` holds the step before,
//! and `.` is a rest. A line that is shorter than the melody repeats.

use crate::instruments::Instrument;

/// One loop of music.
pub struct Track {
    /// What a view asks for.
    pub name: &'static str,
    pub(crate) steps_a_minute: f32,
    /// A step is a note such as `c5`, `f#4` or `bb4`.
    pub(crate) melody: (Instrument, &'static str),
    /// One for each bar, such as `c`, `f#m` or `bb`.
    pub(crate) chords: &'static str,
    /// A step is a note of the bar's chord: 1, 3, 5, or 8 for the octave.
    pub(crate) bass: (Instrument, &'static str),
    /// The same, two octaves higher.
    pub(crate) harmony: (Instrument, &'static str),
    /// A step is `k` for a kick, `s` for a snare or `h` for a hi-hat.
    pub(crate) drums: &'static str,
}

/// What begins at one step of a bar.
pub(crate) struct Mark {
    pub step: usize,
    pub steps_held: usize,
    pub text: &'static str,
}

/// The lowest root of a chord, as a MIDI number.
const BASS_E: i32 = 40;

impl Track {
    pub(crate) fn bars(&self) -> usize {
        self.melody.1.split('|').count()
    }

    pub(crate) fn steps_a_bar(&self) -> usize {
        bar(self.melody.1, 0).split_ascii_whitespace().count()
    }

    /// The MIDI number of a `degree` of a bar's chord, in the bass.
    pub(crate) fn chord_note(&self, number: usize, degree: &str) -> Option<i32> {
        let chord = self.chords.split_ascii_whitespace().cycle().nth(number)?;
        let (root, third) = chord.strip_suffix('m').map_or((chord, 4), |root| (root, 3));
        let above_root = match degree {
            "1" => 0,
            "3" => third,
            "5" => 7,
            "8" => 12,
            _ => return None,
        };
        Some(BASS_E + (semitones(root)? - BASS_E).rem_euclid(12) + above_root)
    }
}

pub(crate) fn bar(line: &'static str, number: usize) -> &'static str {
    line.split('|').cycle().nth(number).unwrap_or_default()
}

pub(crate) fn marks(bar: &'static str) -> Vec<Mark> {
    let steps = Vec::from_iter(bar.split_ascii_whitespace());
    let begun = steps.iter().enumerate().filter(|(_, text)| !matches!(**text, "-" | "."));
    let mark = |(step, text): (usize, &&'static str)| {
        let held = steps[step + 1..].iter().take_while(|it| **it == "-").count();
        Mark { step, steps_held: 1 + held, text }
    };
    begun.map(mark).collect()
}

/// The MIDI number of a note such as `f#4`.
pub(crate) fn pitch(note: &str) -> Option<i32> {
    let (name, octave) = note.split_at_checked(note.len().checked_sub(1)?)?;
    Some(12 * (octave.parse::<i32>().ok()? + 1) + semitones(name)?)
}

/// Above C.
fn semitones(name: &str) -> Option<i32> {
    let (letter, sign) = name.split_at_checked(1)?;
    let natural = "c.d.ef.g.a.b".find(letter).filter(|_| letter != ".")? as i32;
    match sign {
        "" => Some(natural),
        "#" => Some(natural + 1),
        "b" => Some(natural - 1),
        _ => None,
    }
}
