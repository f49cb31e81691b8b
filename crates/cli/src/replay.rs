use std::{collections::BTreeMap, path::PathBuf, sync::Mutex};

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;
use tightrope_analysis::intake::{Fault, Found, Sessions};
use tightrope_log::{Grade, Log, Setup};
use tightrope_session::{ReplayError, replay};

use crate::{
    logs,
    output::{Output, Verdict, complain, printable},
};

#[derive(clap::Args)]
pub struct Options {
    /// Downloaded or simulated logs, bundles from "Download all", or folders or zips of them
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
}

/// What became of one log, or of one session of a study's log.
#[derive(Serialize)]
struct ReplayResult {
    log: String,
    ok: bool,
    message: String,
    /// The first round that differs.
    round: Option<u32>,
    /// How far it was checked, unless it differs.
    grade: Option<&'static str>,
    #[serde(skip)]
    verdict: Verdict,
}

pub fn run(Options { logs }: Options, output: Output) -> Result<Verdict> {
    let (mut files, mut faults) = (Vec::new(), Vec::new());
    for path in logs {
        if path.is_dir() {
            let (within, unlisted) = logs::list(&[path], None)?;
            files.extend(within);
            faults.extend(unlisted);
        } else {
            files.push(path);
        }
    }
    ensure!(files.len() + faults.len() > 0, "there is no log in that folder; check the path");
    let checked = Mutex::new(BTreeMap::new());
    logs::each(&files, "Replaying", |at, found| {
        let reports = found.map_or_else(|fault| vec![fault.into()], check_log);
        checked.lock().expect("no holder of the lock panics").insert(at, reports);
    });
    let checked = checked.into_inner().expect("no holder of the lock panics");
    let reports = faults.into_iter().map(ReplayResult::from).chain(checked.into_values().flatten());
    let reports = Vec::from_iter(reports);
    let line = |report: &ReplayResult| printable(&format!("{}: {}", report.log, report.message));
    let passed: Vec<String> = reports.iter().filter(|report| report.ok).map(line).collect();
    output.print(&passed.join("\n"), &json!({ "results": reports }))?;
    reports.iter().filter(|report| !report.ok).for_each(|report| complain(&line(report)));
    Ok(reports.iter().map(|report| report.verdict).max().unwrap_or(Verdict::Passed))
}

fn check_log(Found { source, text }: Found) -> Vec<ReplayResult> {
    let name = source.to_string();
    let Sessions { logs, study } = match Sessions::read(&text) {
        Ok(sessions) => sessions,
        Err(message) => return vec![ReplayResult::new(name, Verdict::BadInput, message)],
    };
    let mut reports = match &logs[..] {
        [] => vec![ReplayResult::new(
            name.clone(),
            Verdict::Passed,
            "keeps to its protocol, and has no play".into(),
        )],
        [log] => vec![check_session(name.clone(), log)],
        logs => {
            let check = |(number, log)| check_session(format!("{name}, session {number}"), log);
            (1..).zip(logs).map(check).collect()
        }
    };
    if let Some(breach) = study.and_then(|it| it.check().err()) {
        reports.retain(|report| !report.ok);
        let message = format!("it does not keep to its protocol: {breach}; get an unedited copy");
        reports.push(ReplayResult::new(name, Verdict::Failed, message));
    }
    reports
}

fn check_session(name: String, log: &Log) -> ReplayResult {
    match replay(log) {
        Ok(grade) => {
            let extent = format!(
                "finished rounds: {}, ticks: {}{}",
                log.rounds.len(),
                log.ticks(),
                if log.simulated { ", simulated" } else { "" },
            );
            let Log { setup: Setup { game, director, .. }, release, .. } = log;
            let (verdict, message) = match grade {
                Grade::Verified => (Verdict::Passed, format!("replays exactly ({extent})")),
                Grade::PlayVerified if log.setup.director_hash.is_some() => (
                    Verdict::Passed,
                    format!(
                        "its play replays exactly ({extent}), and the decisions of your own `{director:.40}` stand as recorded"
                    ),
                ),
                Grade::NoVerifier if log.setup.game_hash.is_some() => (
                    Verdict::Passed,
                    format!(
                        "not verified by replay, as `{game:.40}` is your own game; its results stand as recorded ({extent})"
                    ),
                ),
                Grade::PlayVerified => (
                    Verdict::Passed,
                    format!(
                        "its play replays exactly ({extent}), but this release lacks the version of `{director:.40}` that made its decisions"
                    ),
                ),
                Grade::OtherVersion => (
                    Verdict::BadInput,
                    format!(
                        "some of it was played under other rules than this release's {game}; replay it with Tightrope {release:.40}, which wrote it"
                    ),
                ),
                Grade::NoVerifier => (
                    Verdict::BadInput,
                    format!(
                        "there is no game called `{game:.40}` here, so it cannot be replayed; `analyze` takes it unverified"
                    ),
                ),
            };
            ReplayResult { grade: Some(grade.name()), ..ReplayResult::new(name, verdict, message) }
        }
        Err(error @ ReplayError::Differs { round, .. }) => ReplayResult {
            round: Some(round),
            ..ReplayResult::new(name, Verdict::Failed, error.to_string())
        },
        Err(error) => ReplayResult::new(name, Verdict::BadInput, error.to_string()),
    }
}

impl ReplayResult {
    fn new(log: String, verdict: Verdict, message: String) -> Self {
        Self { log, ok: verdict == Verdict::Passed, message, round: None, grade: None, verdict }
    }
}

impl From<Fault> for ReplayResult {
    fn from(Fault { source, message, .. }: Fault) -> Self {
        Self::new(source.to_string(), Verdict::BadInput, message)
    }
}
