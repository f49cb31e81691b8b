use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use tightrope_session::{Log, ReplayError, replay};

use crate::{
    files,
    output::{Output, Verdict, complain, progress},
};

#[derive(clap::Args)]
pub struct Options {
    /// Downloaded or simulated logs, or bundles from "Download all"
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
}

/// What became of one log.
#[derive(Serialize)]
struct Report {
    log: String,
    ok: bool,
    message: String,
    /// The first round that differs.
    round: Option<u32>,
    #[serde(skip)]
    verdict: Verdict,
}

pub fn run(Options { logs }: Options, output: Output) -> Result<Verdict> {
    let bar = progress("Replaying", logs.len());
    let reports: Vec<Report> =
        logs.par_iter().progress_with(bar).flat_map_iter(|path| check_file(path)).collect();
    let line = |report: &Report| format!("{}: {}", report.log, report.message);
    let passed: Vec<String> = reports.iter().filter(|report| report.ok).map(line).collect();
    output.print(&passed.join("\n"), &json!({ "results": reports }))?;
    reports.iter().filter(|report| !report.ok).for_each(|report| complain(&line(report)));
    Ok(reports.iter().map(|report| report.verdict).max().unwrap_or(Verdict::Passed))
}

fn check_file(path: &Path) -> Vec<Report> {
    let name = path.display().to_string();
    match read(path).as_deref() {
        Err(error) => vec![Report::new(name, Verdict::BadInput, format!("{error:#}"))],
        Ok([log]) => vec![check(name, log)],
        Ok(logs) => {
            (1..).zip(logs).map(|(at, log)| check(format!("{name}, log {at}"), log)).collect()
        }
    }
}

fn read(path: &Path) -> Result<Vec<Log>> {
    let logs = files::read_logs(path)?;
    ensure!(!logs.is_empty(), "the bundle holds no logs; download it again after playing");
    Ok(logs)
}

fn check(name: String, log: &Log) -> Report {
    match replay(log) {
        Ok(()) => {
            let message = format!(
                "replays exactly (finished rounds: {}, ticks: {}{})",
                log.rounds.len(),
                log.ticks(),
                if log.simulated { ", simulated" } else { "" },
            );
            Report::new(name, Verdict::Passed, message)
        }
        Err(error @ ReplayError::Differs { round, .. }) => {
            Report { round: Some(round), ..Report::new(name, Verdict::Failed, error.to_string()) }
        }
        Err(error) => Report::new(name, Verdict::BadInput, error.to_string()),
    }
}

impl Report {
    fn new(log: String, verdict: Verdict, message: String) -> Self {
        Self { log, ok: verdict == Verdict::Passed, message, round: None, verdict }
    }
}
