//! Reads the text of one log, of free play or of a study.

use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use tightrope_log::{FileError, Inputs, Log, RoundRecord};
use tightrope_study::StudyLog;

use super::MAX_TICKS;

/// A log as the sessions that it holds. Free play is one.
pub struct Sessions {
    pub logs: Vec<Log>,
    pub study: Option<StudyLog>,
}

#[derive(Deserialize)]
#[serde(expecting = "a log")]
struct Outline {
    format: Option<u32>,
    rounds: Option<IgnoredAny>,
    protocol: Option<IgnoredAny>,
}

impl Sessions {
    /// The error says what is wrong with the log, and what to do.
    pub fn read(text: &str) -> Result<Self, String> {
        match parse(text)? {
            Outline { format: Some(format), .. } if format != Log::FORMAT => {
                Err(FileError::Format(format).to_string())
            }
            Outline { format: Some(_), rounds: Some(_), protocol: None } => {
                Ok(Self { logs: vec![parse(text)?], study: None })
            }
            Outline { format: Some(_), rounds: Some(_), .. } => {
                let study: StudyLog = parse(text)?;
                Ok(Self { logs: study.logs().map_err(damaged)?, study: Some(study) })
            }
            _ => Err("it has no `format` and `rounds`, so it is not a Tightrope log; leave it out"
                .into()),
        }
    }

    /// Whether it can be put in the tables at all, even as a log that is left out.
    pub(super) fn check_ranges(&self) -> Result<(), String> {
        self.fault_in_ranges().map_err(damaged)
    }

    fn fault_in_ranges(&self) -> Result<(), String> {
        let ticks: u64 = self.logs.iter().map(Log::ticks).sum();
        if ticks > MAX_TICKS {
            return Err(format!("it claims {ticks} ticks, and the limit is {MAX_TICKS}"));
        }
        if let Some(StudyLog { blocks, rounds, .. }) = &self.study {
            let is_whole = blocks.iter().all(|it| (it.session as usize) < self.logs.len());
            if !is_whole || !rounds.is_sorted_by_key(|it| it.block) {
                return Err("its `blocks` do not fit its `sessions` and `rounds`".into());
            }
        }
        let mut rounds = self.logs.iter().flat_map(|log| (1..).zip(&log.rounds));
        rounds.try_for_each(|(due, round)| check_round(due, round))
    }
}

fn check_round(due: u32, round: &RoundRecord) -> Result<(), String> {
    let fault = if round.number != due {
        format!("there is a gap, as round {} comes in its place", round.number)
    } else if round.ticks > Inputs::MAX_TICKS {
        format!("it claims {} ticks, and the limit is {}", round.ticks, Inputs::MAX_TICKS)
    } else if !(0.0..=1.0).contains(&round.difficulty) {
        "`difficulty` is not from 0 to 1".into()
    } else if !(-1.0..=1.0).contains(&round.margin) {
        "`margin` is not from -1 to 1".into()
    } else if round.decision.predicted.is_some_and(|it| !(0.0..=1.0).contains(&it)) {
        "`predicted` is not from 0 to 1".into()
    } else {
        return Ok(());
    };
    Err(format!("round {due}: {fault}"))
}

fn parse<L: DeserializeOwned>(text: &str) -> Result<L, String> {
    serde_json::from_str(text).or_else(|_| {
        // Tracking the path is slow, so it is done only to name a fault. Lines were lost in splitting.
        let json = &mut serde_json::Deserializer::from_str(text);
        serde_path_to_error::deserialize(json).map_err(|error| {
            let fault = error.to_string();
            damaged(format!("{:.300}", fault.rsplit_once(" at line ").map_or(&*fault, |it| it.0)))
        })
    })
}

fn damaged(fault: String) -> String {
    FileError::Damaged(fault).to_string()
}
