//! A director for any engine: one line of JSON out at the start, and one for every line in.

mod lines;
mod message;
mod state_file;

use std::{
    io::{self, ErrorKind, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use serde::Serialize;
use tightrope_adapt::{Adaptive, Decision, Repeat, Settings};
use tightrope_determinism::{Seed, maths::round_to};

use self::{
    message::{Reply, obey},
    state_file::StateFile,
};
use crate::{
    files::{read_profile, read_settings},
    output::Verdict,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// A general director, such as `flow`, `staircase` or `elo`
    #[arg(long, default_value = "flow")]
    director: String,
    /// How many levels the game has, from 1 to 10000
    #[arg(long, required_unless_present = "profile")]
    levels: Option<u32>,
    /// A profile from `calibrate`, whose levels `flow` then serves
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Which levels may be served again
    #[arg(long, value_enum, default_value = "always")]
    repeat: RepeatFlag,
    /// The share of rounds that the player should win, from 0.05 to 0.95
    #[arg(long, default_value = "0.7")]
    target: f64,
    /// No general director draws at random, so every seed gives the same levels
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// A JSON file of the director's settings, for a player who has no state yet
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Carry on from this file if it exists, and keep it up to date after every line
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RepeatFlag {
    /// Any
    Always,
    /// Only those that have not been won
    UntilWon,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a> {
    Next {
        level: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a str>,
        #[serde(flatten)]
        decision: &'a Decision,
    },
    Done {
        done: bool,
    },
    Chance {
        chance: f64,
    },
    Refused {
        error: String,
    },
}

impl<'a> Answer<'a> {
    fn next(adaptive: &'a Adaptive) -> Self {
        match adaptive.is_done() {
            true => Self::Done { done: true },
            false => Self::Next {
                level: adaptive.level(),
                id: adaptive.id(),
                decision: adaptive.decision(),
            },
        }
    }

    /// Returns whether anyone is still listening.
    fn send(&self) -> Result<bool> {
        let (line, mut out) = (serde_json::to_string(self)? + "\n", io::stdout().lock());
        match out.write_all(line.as_bytes()).and_then(|()| out.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
            other => other.map(|()| true).context("cannot write the answer"),
        }
    }
}

pub fn run(options: Options) -> Result<Verdict> {
    let mut adaptive = start(&options)?;
    let state = options.state.as_deref().map(StateFile::claim).transpose()?;
    if let Some(state) = &state {
        adaptive = state.resume(adaptive)?;
    }

    let mut input = io::stdin().lock();
    let mut is_heard = Answer::next(&adaptive).send()?;
    while is_heard && let Some(line) = lines::next(&mut input).context("cannot read the input")? {
        let answer = match line.and_then(|line| obey(&mut adaptive, &line)) {
            Err(error) => Answer::Refused { error: error.to_string() },
            Ok(Reply::Chance(chance)) => Answer::Chance { chance: round_to(chance, 4) },
            Ok(Reply::Decision) => {
                // Saved first, so that a round which was answered is never lost.
                if let Some(Err(error)) = state.as_ref().map(|state| state.write(&adaptive)) {
                    Answer::Refused { error: format!("{error:#}") }.send()?;
                    return Err(error);
                }
                Answer::next(&adaptive)
            }
        };
        is_heard = answer.send()?;
    }
    Ok(Verdict::Passed)
}

fn start(options: &Options) -> Result<Adaptive> {
    let name = |path: &PathBuf| path.display().to_string();
    let settings = match &options.settings {
        Some(path) => read_settings(path).with_context(|| name(path))?,
        None => Settings::default(),
    };
    let profile = options.profile.as_ref().map(|it| read_profile(it).with_context(|| name(it)));
    let wanted = match (options.levels, profile.transpose()?) {
        (Some(levels), Some(profile)) => tightrope_adapt::Options::new(levels).profile(profile),
        (None, Some(profile)) => tightrope_adapt::Options::from_profile(profile),
        (levels, None) => tightrope_adapt::Options::new(levels.unwrap_or_default()),
    };
    let repeat = match options.repeat {
        RepeatFlag::Always => Repeat::Always,
        RepeatFlag::UntilWon => Repeat::UntilWon,
    };
    let wanted = wanted.director(&options.director).target(options.target).repeat(repeat);
    Ok(Adaptive::with(wanted.settings(settings))?)
}
