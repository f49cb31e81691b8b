use serde::{Deserialize, Serialize};

use crate::TICKS_PER_SECOND;

/// The buttons held on every tick of a round, as bits.
///
/// It is stored as runs of `buttons:ticks`, such as `8:12 0:3 18:1`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Inputs {
    runs: Vec<(u16, u32)>,
    ticks: u32,
}

impl Inputs {
    /// An hour, which no round of any game lasts.
    pub const MAX_TICKS: u32 = 3600 * TICKS_PER_SECOND;

    /// How many ticks are recorded.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The buttons of each tick in turn.
    pub fn iter(&self) -> impl Iterator<Item = u16> {
        self.runs.iter().flat_map(|(buttons, ticks)| std::iter::repeat_n(*buttons, *ticks as usize))
    }

    /// Those after the first `ticks`.
    pub fn after(&self, ticks: u32) -> Self {
        let mut rest = Self::default();
        self.iter().skip(ticks as usize).for_each(|buttons| rest.push(buttons, 1));
        rest
    }

    /// Adds `later` at the end.
    pub fn append(&mut self, later: &Self) {
        later.runs.iter().for_each(|(buttons, ticks)| self.push(*buttons, *ticks));
    }

    /// Adds `ticks` with these buttons down.
    pub fn push(&mut self, buttons: u16, ticks: u32) {
        self.ticks += ticks;
        match self.runs.last_mut() {
            Some((last, length)) if *last == buttons => *length += ticks,
            _ => self.runs.push((buttons, ticks)),
        }
    }
}

impl From<Inputs> for String {
    fn from(inputs: Inputs) -> Self {
        let run = |(buttons, ticks): &(u16, u32)| format!("{}:{ticks}", buttons);
        inputs.runs.iter().map(run).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Inputs {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut inputs = Self::default();
        for (number, run) in (1..).zip(text.split_ascii_whitespace()) {
            let parse = || -> Option<(u16, u64)> {
                let (buttons, ticks) = run.split_once(':')?;
                Some((buttons.parse().ok()?, ticks.parse().ok().filter(|ticks| *ticks > 0)?))
            };
            let (buttons, ticks) = parse()
                .ok_or_else(|| format!("run {number} is not of the form `buttons:ticks`"))?;
            if ticks > u64::from(Self::MAX_TICKS - inputs.ticks) {
                return Err(format!("a round has at most {} ticks", Self::MAX_TICKS));
            }
            inputs.push(buttons, ticks as u32);
        }
        Ok(inputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_stored_as_runs_and_read_back() {
        let pressed = [8, 8, 0, 18];
        let mut inputs = Inputs::default();
        pressed.into_iter().for_each(|buttons| inputs.push(buttons, 1));
        let text = String::from(inputs);
        assert_eq!(text, "8:2 0:1 18:1");
        assert!(Inputs::try_from(text).unwrap().iter().eq(pressed));
    }

    #[test]
    fn bad_runs_and_absurd_lengths_are_refused() {
        for text in ["8", "8:0", "x:1", "70000:1", "0:9000000000", "0:200000 1:200000"] {
            assert!(Inputs::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
