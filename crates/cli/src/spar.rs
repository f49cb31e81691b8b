use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tightrope_determinism::Seed;
use tightrope_games::fighter::Schooling;

use crate::{
    guard::{Force, OutFile, is_compact_json},
    output::{Output, Verdict, progress},
};

#[derive(clap::Args)]
pub struct Options {
    /// How many fights the Q-learner has
    #[arg(long, default_value_t = Schooling::FIGHTS, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    fights: u32,
    /// The same seed gives the same opponents
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// Where to write what they learnt, as a settings file for `q-learning` and its kin
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(Options { fights, seed, out, force }: Options, output: Output) -> Result<Verdict> {
    let out =
        OutFile::claim_if_given(&out, "spar", force, |it| is_compact_json(it, &["schooling"]))?;
    let bar = progress("Sparring", fights as usize);
    let schooling = Schooling::train(fights, seed, || bar.inc(1));
    drop(bar);
    if let Some(out) = out {
        out.write(format!("{}\n", json!({ "schooling": schooling })))?;
    }
    let record = schooling.record(seed);
    let [random, machine] =
        [record.against_random, record.against_state_machine].map(|it| 100.0 * it);
    output.print(
        &format!(
            "After {fights} fights, `q-learning` wins {random:.1}% of fresh fights against a random \
             fighter, and {machine:.1}% against `state-machine`"
        ),
        &json!({ "fights": fights, "wins": record }),
    )?;
    Ok(Verdict::Passed)
}
