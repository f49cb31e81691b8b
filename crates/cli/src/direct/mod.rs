//! A director for any engine: one line of JSON out at the start, and one for every line in.

mod lines;
mod message;
mod player;
mod pool;
mod state_file;

use std::{
    io::{self, ErrorKind, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tightrope_adapt::{
    Adaptive, LevelName, Options as AdaptiveOptions, Repeat, Settings, mdp::WalkOptions,
};
use tightrope_determinism::Seed;

use self::{player::Wanted, state_file::StateFile};
use crate::{
    files::{self, read_profile, read_settings},
    output::Verdict,
};

const MAX_GRAPH_BYTES: usize = 64 << 20;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// A general director, such as `flow`, `staircase` or `elo`. With a graph, `mdp-adaptive`, `mdp`, `greedy` or `random` [default: the first of each]
    #[arg(long)]
    director: Option<String>,
    /// How many levels the game has, from 1 to 10000
    #[arg(long, required_unless_present_any = ["profile", "pool", "graph"])]
    levels: Option<u32>,
    /// A table of your levels: a `level` column of ids, and your guess at each one's `difficulty` from 0 to 1
    #[arg(long, value_name = "FILE", conflicts_with = "levels")]
    pool: Option<PathBuf>,
    /// A graph from `forge`, from which each level is built
    #[arg(long, value_name = "FILE", conflicts_with_all = ["levels", "pool", "profile", "repeat", "target", "start", "min", "max", "max_step", "settings"])]
    graph: Option<PathBuf>,
    /// How many of the graph's segments make a level [default: 5]
    #[arg(long, requires = "graph")]
    segments: Option<u32>,
    /// A new player's first level, by its id or its number from 0
    #[arg(long, value_name = "LEVEL")]
    start: Option<String>,
    /// The easiest level that may be served
    #[arg(long, value_name = "LEVEL")]
    min: Option<String>,
    /// The hardest level that may be served
    #[arg(long, value_name = "LEVEL")]
    max: Option<String>,
    /// The most levels by which a round may differ from the one before
    #[arg(long, value_name = "N")]
    max_step: Option<u32>,
    /// A profile from `calibrate`, whose levels `flow` then serves
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Which levels may be served again
    #[arg(long, value_enum, default_value = "always")]
    repeat: RepeatFlag,
    /// The share of rounds that the player should win, from 0.05 to 0.95
    #[arg(long, default_value = "0.7")]
    target: f64,
    /// Only `random` draws on it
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

/// Returns whether anyone is still listening.
fn send(answer: &Value) -> Result<bool> {
    let mut out = io::stdout().lock();
    match out.write_all(format!("{answer}\n").as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        other => other.map(|()| true).context("cannot write the answer"),
    }
}

pub fn run(options: Options) -> Result<Verdict> {
    let wanted = wanted(&options)?;
    let mut player = wanted.start()?;
    let state = options.state.as_deref().map(|it| StateFile::claim(it, &wanted)).transpose()?;
    if let Some(state) = &state {
        player = state.resume(&wanted, player)?;
    }

    let mut input = io::stdin().lock();
    let mut is_heard = send(&player.next())?;
    while is_heard && let Some(line) = lines::next(&mut input).context("cannot read the input")? {
        let answer = match line.and_then(|line| player.hear(&line)) {
            Err(error) => json!({"error": error.to_string()}),
            Ok(Some(answer)) => answer,
            Ok(None) => {
                // Saved first, so that a round which was answered is never lost.
                if let Some(Err(error)) = state.as_ref().map(|state| state.write(&player)) {
                    send(&json!({"error": format!("{error:#}")}))?;
                    return Err(error);
                }
                player.next()
            }
        };
        is_heard = send(&answer)?;
    }
    Ok(Verdict::Passed)
}

fn wanted(options: &Options) -> Result<Wanted> {
    let name = |path: &PathBuf| path.display().to_string();
    if let Some(path) = &options.graph {
        let graph = files::read_text(path, MAX_GRAPH_BYTES).with_context(|| name(path))?;
        let director = json!({"director": options.director.as_deref().unwrap_or("mdp-adaptive")});
        let seed = options
            .seed
            .to_string()
            .parse()
            .context("with a graph, `--seed` is below 4294967296")?;
        let walk = WalkOptions::from_json(&director.to_string())
            .ok()
            .context("with a graph, `--director` is mdp-adaptive, mdp, greedy or random")?
            .seed(seed);
        let wanted =
            Wanted::Walk(options.segments.map_or(walk, |count| walk.segments(count)), graph);
        return wanted.start().map(|_| wanted).with_context(|| name(path));
    }
    let settings = match &options.settings {
        Some(path) => read_settings(path).with_context(|| name(path))?,
        None => Settings::default(),
    };
    let pool =
        options.pool.as_ref().map(|it| pool::read(it).with_context(|| name(it))).transpose()?;
    let profile = options
        .profile
        .as_ref()
        .map(|it| read_profile(it).with_context(|| name(it)))
        .transpose()?;
    let mut wanted = match (pool, options.levels, &profile) {
        (Some(pool), ..) => AdaptiveOptions::from_pool(pool),
        (None, None, Some(profile)) => AdaptiveOptions::new(profile.levels().len() as u32),
        (None, levels, _) => AdaptiveOptions::new(levels.unwrap_or_default()),
    };
    if let Some(profile) = profile {
        wanted = wanted.profile(profile);
    }
    let repeat = match options.repeat {
        RepeatFlag::Always => Repeat::Always,
        RepeatFlag::UntilWon => Repeat::UntilWon,
    };
    let director = options.director.as_deref().unwrap_or("flow");
    let wanted = wanted.director(director).target(options.target).repeat(repeat).settings(settings);
    Ok(Wanted::Levels(limited(wanted, options)?.into()))
}

fn limited(mut wanted: AdaptiveOptions, options: &Options) -> Result<AdaptiveOptions> {
    let unlimited = Adaptive::with(wanted.clone())?;
    let level = |given: &String| match given.parse::<u32>() {
        Ok(number) if !unlimited.ids().contains(given) => LevelName::from(number),
        _ => given.as_str().into(),
    };
    let setters = [AdaptiveOptions::start, AdaptiveOptions::min, AdaptiveOptions::max];
    for (set, given) in setters.into_iter().zip([&options.start, &options.min, &options.max]) {
        if let Some(given) = given {
            wanted = set(wanted, level(given));
        }
    }
    Ok(options.max_step.into_iter().fold(wanted, AdaptiveOptions::max_step))
}
