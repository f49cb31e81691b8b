use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::directors::DirectorError;
use tightrope_log::{Mode, RoundCount, Setup, SignalSource, read_logs};
use tightrope_session::{SetupError, replay, simulate};
use tightrope_study::reader::{Surroundings, caveat, level_files, signal};

use crate::{
    files,
    guard::{Force, OutFile},
    output::{Output, Verdict, complain_with_picture, progress, warn},
    study::folder::Folder,
};

const USUAL_ROUNDS: u32 = 10;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The game, such as `maze`
    #[arg(long)]
    game: String,
    /// The director, such as `fla`
    #[arg(long)]
    director: String,
    /// The bot's skill, from 0 to 1
    #[arg(long, default_value = "0.5")]
    skill: Skill,
    /// How many rounds to play [default: 10, or a journey to its ending]
    #[arg(long)]
    rounds: Option<RoundCount>,
    /// Play the game's journey, and not rounds that stand alone
    #[arg(long)]
    journey: bool,
    /// The same seed gives the same log
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// The level of `fixed`, or where `flow`, `ramp`, `staircase`, `elo` or `metrics` starts, from 0 to 1
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// A JSON file of the director's settings
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// A profile from `calibrate`, for `flow` or `engagement`
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// A recording for the shooter's `signal`: a table with a `time` in seconds, and a column of values
    #[arg(long, value_name = "FILE")]
    signal: Option<PathBuf>,
    /// That column [default: heart_rate, excitement, value, or the only other]
    #[arg(long, value_name = "COLUMN", requires = "signal")]
    signal_column: Option<String>,
    /// Your own levels for the platformer or the roguelike: text files from easiest to hardest, a folder of them, or a graph
    #[arg(long, num_args = 1.., value_name = "PATH")]
    levels: Vec<String>,
    /// Logs for the director to start from: a partner's for `yoked`, peers' for `metrics`, or the
    /// player's own for `flow`
    #[arg(long, num_args = 1.., value_name = "LOG")]
    from: Vec<PathBuf>,
    /// Where to write the log [default: standard output]
    #[arg(long, value_name = "LOG")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let mut setup = Setup::new(options.game, options.director, options.seed);
    (setup.mode, setup.rounds) = match options.journey {
        true => (Mode::Journey, options.rounds),
        false => (Mode::Rounds, options.rounds.or(USUAL_ROUNDS.try_into().ok())),
    };
    if let Some(path) = &options.settings {
        setup.settings = files::read_settings(path).with_context(|| path.display().to_string())?;
    }
    if let Some(path) = &options.profile {
        let profile = files::read_profile(path).with_context(|| path.display().to_string())?;
        setup.settings.set("profile", profile);
    }
    if let Some(path) = &options.signal {
        ensure!(
            setup.director == SignalSource::DIRECTOR,
            "`--signal` needs `--game shooter --director signal`"
        );
        let table = files::read_bytes(path, signal::LIMITS.bytes);
        let values = table.and_then(|it| signal::read(&it, options.signal_column.as_deref()));
        setup.settings.set("recording", values.with_context(|| path.display().to_string())?);
    }
    if let Some(difficulty) = options.difficulty {
        setup.settings.set("difficulty", difficulty);
    }
    if !options.levels.is_empty() {
        setup.levels = Some(pack_levels(&setup.game, &options.levels)?);
    }
    if !options.from.is_empty() {
        brief(&mut setup, &options.from)?;
    }
    let out = OutFile::claim_if_given(&options.out, "simulate", options.force, is_own_log)?;
    if let Some(caveat) = caveat(&setup) {
        warn(caveat);
    } else if setup.director == SignalSource::DIRECTOR && !setup.settings.has("recording") {
        warn(
            "a bot has no body, so it plays at a fixed difficulty; give a recording with --signal",
        );
    }

    let bar = progress("Playing", setup.rounds.map_or(0, RoundCount::get) as usize);
    let log = simulate(setup, options.skill, |_| bar.inc(1)).map_err(|error| {
        match (&error, options.settings.as_ref().or(options.profile.as_ref())) {
            (SetupError::Director(DirectorError::Settings(_)), Some(path)) => {
                anyhow::Error::new(error).context(path.display().to_string())
            }
            _ => error.into(),
        }
    })?;
    drop(bar);

    let Some(out) = out else {
        return output.print(log.to_json().trim_end(), &json!(log)).map(|()| Verdict::Passed);
    };
    out.write(log.to_json())?;
    let (rounds, path) = (log.rounds.len(), out.path().display().to_string());
    let won = log.rounds.iter().filter(|round| round.won).count();
    output.print(
        &format!("{path}: a simulated player won {won} of {rounds} rounds"),
        &json!({"log": path, "simulated": true, "rounds": rounds, "won": won, "ticks": log.ticks()}),
    )?;
    Ok(Verdict::Passed)
}

/// A bot's log as this command writes it. Only a browser's has a start time.
fn is_own_log(text: &str) -> bool {
    let logs = read_logs(text).unwrap_or_default();
    logs.first().is_some_and(|log| {
        log.simulated && log.started_at.is_none() && log.to_json() == text && replay(log).is_ok()
    })
}

fn pack_levels(game: &str, names: &[String]) -> Result<String> {
    let here = Folder("".as_ref());
    here.levels(game, &level_files(names, &here)?).map_err(|mistakes| {
        mistakes.iter().for_each(|it| complain_with_picture(it));
        anyhow!("mend the levels above, and try again")
    })
}

fn brief(setup: &mut Setup, paths: &[PathBuf]) -> Result<()> {
    let (mut logs, mut names) = (Vec::new(), Vec::new());
    for path in paths {
        logs.extend(files::read_logs(path).with_context(|| path.display().to_string())?);
        names.push(path.display().to_string());
    }
    setup.warm_start_from(&logs).with_context(|| names.join(", "))
}
