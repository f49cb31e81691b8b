use serde::{Deserialize, Serialize};

use crate::TICKS_PER_SECOND;

/// The buttons held on every tick of a round, as bits.
///
/// It is stored as runs of `buttons:ticks`, such as `8:12 0:3 18:1`. A tick with a reading has that
/// third, as in `8:1:73000`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Inputs {
    runs: Vec<(Input, u32)>,
    ticks: u32,
}

/// All that one tick takes from the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// As bits.
    pub buttons: u16,
    /// Of their body, in thousandths of the sensor's unit.
    pub reading: Option<i32>,
}

impl Inputs {
    /// An hour, which no round of any game lasts.
    pub const MAX_TICKS: u32 = 3600 * TICKS_PER_SECOND;

    /// How many ticks are recorded.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Each tick's in turn.
    pub fn iter(&self) -> impl Iterator<Item = Input> {
        self.runs.iter().flat_map(|(input, ticks)| std::iter::repeat_n(*input, *ticks as usize))
    }

    /// Those after the first `ticks`.
    pub fn after(&self, ticks: u32) -> Self {
        let mut rest = Self::default();
        self.iter().skip(ticks as usize).for_each(|input| rest.push(input, 1));
        rest
    }

    /// Adds `later` at the end.
    pub fn append(&mut self, later: &Self) {
        later.runs.iter().for_each(|(input, ticks)| self.push(*input, *ticks));
    }

    /// Adds `ticks` of this input.
    pub fn push(&mut self, input: Input, ticks: u32) {
        self.ticks += ticks;
        match self.runs.last_mut() {
            Some((last, length)) if *last == input => *length += ticks,
            _ => self.runs.push((input, ticks)),
        }
    }
}

impl From<Inputs> for String {
    fn from(inputs: Inputs) -> Self {
        let run = |(Input { buttons, reading }, ticks): &(Input, u32)| match reading {
            Some(reading) => format!("{buttons}:{ticks}:{reading}"),
            None => format!("{buttons}:{ticks}"),
        };
        inputs.runs.iter().map(run).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Inputs {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut inputs = Self::default();
        for (number, run) in (1..).zip(text.split_ascii_whitespace()) {
            let parse = || -> Option<(Input, u64)> {
                let mut parts = run.splitn(3, ':');
                let (buttons, ticks) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
                let reading = parts.next().map(str::parse).transpose().ok()?;
                (ticks > 0).then_some((Input { buttons, reading }, ticks))
            };
            let (input, ticks) = parse()
                .ok_or_else(|| format!("run {number} is not of the form `buttons:ticks`"))?;
            if ticks > u64::from(Self::MAX_TICKS - inputs.ticks) {
                return Err(format!("a round has at most {} ticks", Self::MAX_TICKS));
            }
            inputs.push(input, ticks as u32);
        }
        Ok(inputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_stored_as_runs_and_read_back() {
        let pressed = [(8, None), (8, None), (0, Some(-5)), (18, None)]
            .map(|(buttons, reading)| Input { buttons, reading });
        let mut inputs = Inputs::default();
        pressed.into_iter().for_each(|input| inputs.push(input, 1));
        let text = String::from(inputs);
        assert_eq!(text, "8:2 0:1:-5 18:1");
        assert!(Inputs::try_from(text).unwrap().iter().eq(pressed));
    }

    #[test]
    fn bad_runs_and_absurd_lengths_are_refused() {
        for text in ["8", "8:0", "x:1", "8:1:x", "70000:1", "0:9000000000", "0:200000 1:200000"] {
            assert!(Inputs::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
