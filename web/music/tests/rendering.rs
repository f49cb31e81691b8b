//! Writes each track to a WAV file under `target/tmp`, and measures what is in the file.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use std::path::Path;

use ebur128::{EbuR128, Mode};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use tightrope_music::{Recording, SAMPLE_RATE, TRACKS, Track};

/// Two loops, as a player hears them.
fn rendered(track: &'static Track) -> Vec<f32> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.wav", track.name));
    let spec = WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 32,
        sample_format: SampleFormat::Float,
    };
    let mut writer = WavWriter::create(&file, spec).unwrap();
    for sample in Recording::new(track).into_samples().repeat(2) {
        writer.write_sample(sample).unwrap();
    }
    writer.finalize().unwrap();
    WavReader::open(file).unwrap().samples().map(Result::unwrap).collect()
}

/// How far a sample is from the line through the two before it. A click is far.
fn bend(samples: &[f32]) -> f32 {
    (samples[2] - 2.0 * samples[1] + samples[0]).abs()
}

/// Whether the samples round `at` bend more than those of the five milliseconds before.
fn clicks_at(samples: &[f32], at: usize) -> bool {
    let sharpest = |part: &[f32]| part.windows(3).map(bend).fold(0.0, f32::max);
    sharpest(&samples[at - 2..at + 2]) > 2.0 * sharpest(&samples[at - 110..at]) + 1e-3
}

#[test]
fn every_track_is_quiet_and_even_never_clips_and_loops_with_no_click() {
    for track in TRACKS {
        let (samples, name) = (rendered(track), track.name);
        let mut meter = EbuR128::new(1, SAMPLE_RATE, Mode::I | Mode::SAMPLE_PEAK).unwrap();
        meter.add_frames_f32(&samples).unwrap();
        let (loudness, peak) = (meter.loudness_global().unwrap(), meter.sample_peak(0).unwrap());
        let seconds = samples.len() as u32 / 2 / SAMPLE_RATE;
        println!("{name}: {seconds} s, {loudness:.1} LUFS, peak {peak:.2}");
        assert!((-27.0..=-23.0).contains(&loudness), "{name} is at {loudness} LUFS");
        // The rest is left for the game's own sounds.
        assert!(peak < 0.5, "{name} peaks at {peak}");
        assert!(!clicks_at(&samples, samples.len() / 2), "{name} clicks as it loops");
    }
}

#[test]
fn a_loop_that_is_cut_in_the_wrong_place_is_caught() {
    let samples = Recording::new(&TRACKS[2]).into_samples();
    let loudest = (200..samples.len()).max_by(|a, b| samples[*a].total_cmp(&samples[*b])).unwrap();
    assert!(clicks_at(&[&samples[..loudest], &samples].concat(), loudest));
}
