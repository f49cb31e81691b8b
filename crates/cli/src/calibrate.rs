//! Fits a game's profile to a table of attempts, or to our logs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tightrope_adapt::Profile;
use tightrope_analysis::{
    calibration::{Choice, Columns, Findings, Gathered, LIMITS},
    intake::{Problem, begins_as_log, is_table},
};
use tightrope_determinism::Seed;
use tightrope_log::Mode;
use tightrope_research::profiling;

use crate::{
    analyze::gather,
    decimal::Decimal,
    files,
    guard::{Force, OutFile},
    output::{Bar, Output, Verdict, printable, warn},
};

#[derive(clap::Args)]
pub struct Options {
    /// A table with `player`, `level` and `won`; or logs, bundles, or folders or zips of them
    #[arg(required_unless_present = "bots", value_name = "ATTEMPTS")]
    paths: Vec<PathBuf>,
    /// Where to write the profile
    #[arg(long, value_name = "PROFILE")]
    out: Option<PathBuf>,
    /// Where to write the plots [default: beside the profile, ending in .report.html]
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    /// In place of ATTEMPTS, let this many bots play the `--game`, as for the profile that it ships with
    #[arg(long, requires = "game", conflicts_with = "paths", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    bots: Option<u32>,
    /// Have those bots play the game's journey
    #[arg(long, requires = "bots")]
    journey: bool,
    /// Deals the players into folds, and seeds any bots
    #[arg(long, default_value = "1")]
    seed: Seed,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    logs: LogOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For a table")]
struct TableOptions {
    /// The column of players' ids [default: player]
    #[arg(long, value_name = "COLUMN")]
    player: Option<String>,
    /// The column of levels' ids [default: level]
    #[arg(long, value_name = "COLUMN")]
    level: Option<String>,
    /// The column that has 1 or TRUE for a win [default: won]
    #[arg(long, value_name = "COLUMN")]
    won: Option<String>,
    /// The column of counts or times that orders a player's attempts, or `none` [default: order]
    #[arg(long, value_name = "COLUMN")]
    order: Option<String>,
    /// The column of margins, from -1 to 1, or `none` [default: margin]
    #[arg(long, value_name = "COLUMN")]
    margin: Option<String>,
    /// The column of the designer's own scale, from 0 to 1, or `none` [default: difficulty]
    #[arg(long, value_name = "COLUMN")]
    difficulty: Option<String>,
    #[command(flatten)]
    decimal: Decimal,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For logs")]
struct LogOptions {
    /// The game to fit, if the logs have several
    #[arg(long)]
    game: Option<String>,
    /// Where the logs have both, fit the bots and leave out the people
    #[arg(long)]
    simulated: bool,
    /// Trust the logs without replaying them
    #[arg(long)]
    no_replay: bool,
}

/// A pipe is not looked into, as that would use up its start.
fn holds_logs(path: &std::path::Path) -> bool {
    use std::io::Read;
    let mut start = [0; 16];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok()
        && begins_as_log(&String::from_utf8_lossy(&start))
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let Options { paths, out, report, bots, journey, seed, force, table, logs } = options;
    let is_a_table = |path: &&PathBuf| {
        !path.is_dir()
            && (path.extension().is_none() || is_table(&path.to_string_lossy()))
            && !holds_logs(path)
    };
    let gathered = match (paths.iter().find(is_a_table), bots.zip(logs.game.as_deref())) {
        (_, Some((bots, game))) => {
            let mode = if journey { Mode::Journey } else { Mode::Rounds };
            let attempts = profiling::attempts(game, mode, bots, seed, &Bar::new())?;
            Gathered { attempts, ..Gathered::default() }
        }
        (Some(path), _) => {
            let name = || path.display().to_string();
            ensure!(paths.len() == 1, "{}: give one table and nothing else, or only logs", name());
            read_table(path, table).with_context(name)?
        }
        (None, _) => read_logs(&paths, logs)?,
    };
    let beside = out.as_ref().filter(|it| it.is_file() || !it.exists());
    let report = report.or(beside.map(|it| it.with_extension("report.html")));
    let out = OutFile::claim_if_given(&out, "calibrate", force, |text| {
        Profile::from_json(text).is_ok_and(|profile| profile.to_json() == text)
    })?;
    let report = OutFile::claim_if_given(&report, "calibrate --report", force, |text| {
        text.contains("<title>Tightrope profile</title>")
    })?;

    let findings = Findings::of(gathered, seed)?;
    let (mut lines, mut json) = (findings.text(), findings.json());
    for (name, file, contents) in
        [("profile", out, findings.fit.profile.to_json()), ("report", report, findings.report())]
    {
        if let Some(file) = file {
            file.write(contents)?;
            lines.push(format!("The {name} is {}", file.path().display()));
            json[name] = json!(file.path().to_string_lossy());
        }
    }
    output.print(&Vec::from_iter(lines.iter().map(|it| printable(it))).join("\n"), &json)?;
    Ok(Verdict::Passed)
}

fn read_table(path: &Path, options: TableOptions) -> Result<Gathered> {
    let TableOptions { player, level, won, order, margin, difficulty, decimal } = options;
    let columns = Columns { player, level, won, order, margin, difficulty };
    let bytes = files::read_bytes(path, LIMITS.bytes)?;
    Gathered::from_table(&bytes, &columns, decimal.decimal, |ours| {
        format!("name yours with --{ours}")
    })
    .map_err(Decimal::offer)
}

fn read_logs(paths: &[PathBuf], options: LogOptions) -> Result<Gathered> {
    let LogOptions { game, simulated, no_replay } = options;
    let collection = gather(paths, None, !no_replay)?;
    for Problem { source, message } in collection.problems(&collection.mask(false)) {
        warn(&format!("{source}: {message}"));
    }
    Gathered::from_logs(&collection, &Choice { game, simulated }, "choose one with --game")
}
