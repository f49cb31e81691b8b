mod report;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tightrope_analysis::rating::Model;
use tightrope_determinism::Seed;
use tightrope_research::rating::{Ratings, rate};

use crate::{
    decimal::Decimal,
    files,
    guard::{Force, OutFile},
    output::{Bar, Output, Verdict},
};

const MAX_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// The ratings.json from `analyze`, or DungeonGrams levels as a JSON list of {id, difficulty, rows}
    ratings: PathBuf,
    /// Where to write the fitted model
    #[arg(long, value_name = "MODEL")]
    out: Option<PathBuf>,
    /// The same seed gives the same bots, and so the same model
    #[arg(long, default_value = "1")]
    seed: Seed,
    #[command(flatten)]
    decimal: Decimal,
    #[command(flatten)]
    force: Force,
}

pub fn run(
    Options { ratings, out, seed, decimal, force }: Options,
    output: Output,
) -> Result<Verdict> {
    let source = || ratings.display().to_string();
    let ratings = read(&ratings, decimal).with_context(source)?;
    let out = OutFile::claim_if_given(&out, "rate", force, |text| {
        Model::from_json(text).is_ok_and(|model| model.to_json() == text)
    })?;
    let fit = rate(ratings, seed, &Bar::new()).with_context(source)?;
    if let Some(out) = out {
        out.write(fit.model.to_json())?;
    }
    output.print(&report::text(&fit), &report::json(&fit))?;
    Ok(Verdict::Passed)
}

fn read(path: &Path, Decimal { decimal }: Decimal) -> Result<Ratings> {
    Ratings::parse(&files::read_text(path, MAX_BYTES)?, decimal).map_err(Decimal::offer)
}
