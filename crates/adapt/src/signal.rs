//! Changes triggered by the player's body, after Stein, Yotam, Puzis, Shani and Taieb-Maimon,
//! "EEG-Triggered Dynamic Difficulty Adjustment for Multiplayer Games" (2018). Their threshold and
//! timings are unknown to us, so this follows their idea and is no reproduction.
//!
//! A [`Trigger`] learns one player's usual level of a signal such as excitement. When the signal stays
//! a deviation below that, it calls for a change, and then rests.
//!
//! ```
//! use tightrope_adapt::signal::{Phase, Timing, Trigger};
//!
//! let mut trigger = Trigger::new(Timing::default());
//! let pulse = |second: i32| if second < 100 { 80 } else { 60 } + second % 5;
//! let first = (0..200).find(|second| trigger.second(Some(pulse(*second))) == Phase::Triggered);
//! assert_eq!(first, Some(104));
//! ```

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// Readings are whole numbers of this part of the sensor's unit.
const STEPS: f64 = 1000.0;

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Timing {
    /// Of readings, to learn what is usual: 60 by default.
    pub calibrate: NonZeroU16,
    /// For which the signal must be low: 5.
    pub low: NonZeroU16,
    /// For which a change lasts: 15.
    pub change: NonZeroU16,
    /// The cool-down after that: 20.
    pub rest: u16,
}

/// What a second came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Nothing is called for.
    Quiet,
    /// A change begins.
    Triggered,
    /// It goes on.
    Changing,
}

/// Watches one player's signal.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trigger {
    timing: Timing,
    /// Their count, their mean and the sum of their squared distances from it, until it has calibrated.
    readings: (u16, f64, f64),
    threshold: Option<f64>,
    /// How many readings in a row have been low, and the first of them.
    low: (u16, i32),
    /// Of the change and the rest.
    seconds_left: u32,
}

impl Default for Timing {
    fn default() -> Self {
        let [calibrate, low, change] =
            [60, 5, 15].map(|it| NonZeroU16::new(it).expect("it is not 0"));
        Self { calibrate, low, change, rest: 20 }
    }
}

impl Trigger {
    /// One that has heard nothing.
    pub fn new(timing: Timing) -> Self {
        Self { timing, readings: (0, 0.0, 0.0), threshold: None, low: (0, 0), seconds_left: 0 }
    }

    /// A second has passed. Sensors that have lost contact give 0, so that is no reading.
    pub fn second(&mut self, reading: Option<i32>) -> Phase {
        let (reading, rest) = (reading.filter(|it| *it != 0), u32::from(self.timing.rest));
        if self.seconds_left > 0 {
            self.seconds_left -= 1;
            return if self.seconds_left > rest { Phase::Changing } else { Phase::Quiet };
        }
        match (reading, self.threshold) {
            (Some(reading), None) => self.calibrate(reading.into()),
            (Some(reading), Some(threshold)) if f64::from(reading) < threshold => {
                let (count, first) = if self.low.0 == 0 { (0, reading) } else { self.low };
                self.low = (count.saturating_add(1), first);
                // A sensor that has stuck repeats one value.
                if self.low.0 >= self.timing.low.get() && reading != first {
                    (self.low, self.seconds_left) =
                        ((0, 0), u32::from(self.timing.change.get()) + rest);
                    return Phase::Triggered;
                }
            }
            _ => self.low = (0, 0),
        }
        Phase::Quiet
    }

    /// A signal that has been flat throughout says nothing of the player, so it begins again.
    fn calibrate(&mut self, reading: f64) {
        let (count, before, squares) = self.readings;
        let mean = before + (reading - before) / f64::from(count + 1);
        let squares = squares + (reading - before) * (reading - mean);
        self.readings = (count + 1, mean, squares);
        if count + 1 == self.timing.calibrate.get() {
            self.threshold =
                (squares > 0.0).then(|| mean - (squares / f64::from(count + 1)).sqrt());
            self.readings = (0, 0.0, 0.0);
        }
    }
}

/// A sensor's value in thousandths, unless it is too large or no number.
pub fn reading(value: f64) -> Option<i32> {
    (value.abs() * STEPS < f64::from(i32::MAX)).then(|| (value * STEPS).round() as i32)
}

/// The beats a minute in a Bluetooth Heart Rate Measurement (0x2A37), unless the strap is off the skin.
pub fn heart_rate(packet: &[u8]) -> Option<u16> {
    let (flags, rest) = packet.split_first()?;
    let rate = match flags & 1 {
        0 => (*rest.first()?).into(),
        _ => u16::from_le_bytes(*rest.first_chunk()?),
    };
    (flags & 0b110 != 0b100 && rate > 0).then_some(rate)
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;

    fn phases(mut reading: impl FnMut(i32) -> Option<i32>) -> Vec<Phase> {
        let mut trigger = Trigger::new(Timing::default());
        (0..2000).map(|second| trigger.second(reading(second))).collect()
    }

    #[test]
    fn every_change_lasts_15_seconds_and_20_pass_before_the_next() {
        for seed in 0..30 {
            let mut stream = Seed::new(seed).stream("signal", 0);
            let phases = phases(|at| {
                (!stream.chance(0.05)).then(|| 900 - at / 20 + stream.below(40) as i32)
            });
            let runs = Vec::from_iter(
                phases.chunk_by(|a, b| (*a == Phase::Quiet) == (*b == Phase::Quiet)),
            );
            assert!(runs.len() > 20 && runs[0].len() >= 64);
            for run in &runs[..runs.len() - 1] {
                assert!(if run[0] == Phase::Quiet { run.len() >= 20 } else { run.len() == 15 });
            }
        }
    }

    #[test]
    fn a_flat_stuck_lost_or_absent_signal_never_triggers() {
        for later in [None, Some(0), Some(40)] {
            let phases =
                [phases(|_| later), phases(|at| if at < 90 { Some(70 + at % 7) } else { later })];
            assert!(phases.concat().iter().all(|it| *it == Phase::Quiet), "{later:?}");
        }
    }

    #[test]
    fn a_straps_packet_is_read_by_its_flags() {
        let packets: [&[u8]; 7] = [
            &[0, 72],
            &[1, 4, 1],
            &[0b11110, 80, 1, 2, 0, 4],
            &[0b010, 66],
            &[0b100, 72],
            &[1, 72],
            &[],
        ];
        assert_eq!(
            packets.map(heart_rate),
            [Some(72), Some(260), Some(80), Some(66), None, None, None]
        );
    }
}
