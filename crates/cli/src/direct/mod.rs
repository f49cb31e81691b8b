//! A director for any engine: one line of JSON out at the start, and one for every line in.

mod lines;
mod state_file;

use std::{
    io::{self, ErrorKind, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Map, Value};
use tightrope_adapt::{Adaptive, AdaptiveError, Decision, Report, Settings};
use tightrope_determinism::Seed;

use self::state_file::StateFile;
use crate::{files::read_settings, output::Verdict};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// A general director, such as `flow`, `staircase` or `elo`
    #[arg(long, default_value = "flow")]
    director: String,
    /// How many levels the game has, from 1 to 10000
    #[arg(long)]
    levels: u32,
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

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a> {
    Next {
        level: u32,
        #[serde(flatten)]
        decision: &'a Decision,
    },
    Refused {
        error: String,
    },
}

impl<'a> Answer<'a> {
    fn next(adaptive: &'a Adaptive) -> Self {
        Self::Next { level: adaptive.level(), decision: adaptive.decision() }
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
        if let Err(error) = line.and_then(|line| obey(&mut adaptive, &line)) {
            is_heard = Answer::Refused { error: error.to_string() }.send()?;
            continue;
        }
        // Saved first, so that a round which was answered is never lost.
        if let Some(Err(error)) = state.as_ref().map(|state| state.write(&adaptive)) {
            Answer::Refused { error: format!("{error:#}") }.send()?;
            return Err(error);
        }
        is_heard = Answer::next(&adaptive).send()?;
    }
    Ok(Verdict::Passed)
}

fn start(options: &Options) -> Result<Adaptive> {
    let settings = match &options.settings {
        Some(path) => read_settings(path).with_context(|| path.display().to_string())?,
        None => Settings::default(),
    };
    let wanted = tightrope_adapt::Options::new(options.levels).director(&options.director);
    Ok(Adaptive::with(wanted.target(options.target).settings(settings))?)
}

/// A line is a report, or the player's `{"choice": 3}`.
fn obey(adaptive: &mut Adaptive, line: &str) -> Result<()> {
    let fields: Map<String, Value> = serde_json::from_str(line).unwrap_or_default();
    let Some(choice) = fields.get("choice") else {
        return Ok(adaptive.report(Report::from_json(line)?)?);
    };
    ensure!(fields.len() == 1, "send a `choice` on a line of its own");
    let level = choice.as_u64().and_then(|level| level.try_into().ok());
    let last = adaptive.levels() - 1;
    Ok(adaptive.choose(level.ok_or(AdaptiveError::NoSuchLevel { last })?)?)
}
