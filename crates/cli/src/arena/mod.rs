mod external;
mod plot;
mod program;
mod report;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::json;
use tightrope_adapt::directors::Target;
use tightrope_determinism::Seed;
use tightrope_games::Quirk;
use tightrope_session::arena::{ArenaResults, Bout, Family, Terms, Tournament};
use tightrope_study::protocol::is_script;

use crate::{
    guard::{Force, OutFile},
    output::{Output, Verdict, progress},
    picture::is_picture_with,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The game, such as `platformer`
    #[arg(long)]
    game: String,
    /// The directors to compare [default: flow, elo, staircase and the game's first]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    directors: Vec<String>,
    /// A director of your own: a program that talks as `direct` does, or a JavaScript module. It may be given several times
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,
    /// How long such a program has for each line
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=3600))]
    patience: u64,
    /// Bots for each director and skill
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    players: u32,
    /// Rounds of each bot's 30 whose true chance is measured, by 100 fresh plays each
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=30))]
    samples: u32,
    /// What kind of player the bots are
    #[arg(long, ignore_case = true, default_value = "steady")]
    family: FamilyName,
    /// The success rate to judge by, and to set in directors that aim at one
    #[arg(long, default_value_t = Target::default().get())]
    target: f64,
    /// The same seed gives the same results
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// Where to draw the results, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, ValueEnum)]
enum FamilyName {
    /// Its skill never changes
    Steady,
    /// Gains up to 0.3
    Learning,
    /// Swings by 0.15, and is 0 in one round of 20
    Erratic,
    /// Presses at random in its first two rounds
    Fumbler,
    /// Takes its time, and goes out of its way to pick things up
    Collector,
    /// Is far worse at one thing than at the rest
    OneWeakness,
}

impl From<FamilyName> for Family {
    fn from(name: FamilyName) -> Self {
        match name {
            FamilyName::Steady => Self::Steady,
            FamilyName::Learning => Self::Learning,
            FamilyName::Erratic => Self::Erratic,
            FamilyName::Fumbler => Self::Fumbling,
            FamilyName::Collector => Self::With(Quirk::Collecting),
            FamilyName::OneWeakness => Self::With(Quirk::OneWeakness),
        }
    }
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let directors: Vec<&str> = options.directors.iter().map(|it| it.trim()).collect();
    for (index, name) in directors.iter().enumerate() {
        ensure!(
            !is_script(name),
            "`{name}` is a file of your own; give it as --external mine={name}"
        );
        ensure!(!directors[..index].contains(name), "`--directors` names `{name}` twice; keep one");
    }
    let terms = Terms {
        players: options.players,
        samples: options.samples,
        family: options.family.into(),
        target: Target::new(options.target)?,
        seed: options.seed,
    };
    let plot = OutFile::claim_if_given(&options.plot, "arena", options.force, |text| {
        is_picture_with(text, "simulated players, with 95% intervals")
    })?;
    let mut tournament = Tournament::new(&options.game, &directors, terms)?;
    for given in &options.external {
        let (name, starter) = external::read(given, Duration::from_secs(options.patience))?;
        let is_taken = tournament.directors().any(|it| it == name)
            || Tournament::new(&options.game, &[&name], terms).is_ok();
        ensure!(!is_taken, "there is a director called `{name}` already; give yours another name");
        tournament.enter(&name, starter)?;
    }
    let count = tournament.bout_count();
    let bouts =
        (0..count).into_par_iter().with_max_len(1).progress_with(progress("Playing", count));
    let bouts: Vec<Bout> = bouts.map(|it| tournament.play(it)).collect::<Result<_, _>>()?;
    let report = ArenaResults::new(&tournament, &bouts);
    if let Some(file) = plot {
        file.write(plot::draw(&report))?;
    }
    output.print(&report::table(&report), &json!(report))?;
    Ok(Verdict::Passed)
}
