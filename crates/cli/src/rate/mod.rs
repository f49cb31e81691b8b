mod dungeon_grams;
mod ratings;
mod report;
mod shipped;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use tightrope_analysis::rating::{Example, Model, Validation};
use tightrope_determinism::Seed;

use self::{
    ratings::{LeftOut, Level, Rated, Ratings},
    report::RatingFit,
};
use crate::{
    decimal::Decimal,
    guard::{Force, OutFile},
    output::{Output, Verdict, progress},
};

/// Levels are measured in batches, so that an error comes soon and is always the file's first.
const BATCH: usize = 16;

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
    let ratings =
        ratings::read(&ratings, decimal.decimal).map_err(Decimal::offer).with_context(source)?;
    let out = OutFile::claim_if_given(&out, "rate", force, |text| {
        Model::from_json(text).is_ok_and(|model| model.to_json() == text)
    })?;
    let report = rate(ratings, seed).with_context(source)?;
    if let Some(out) = out {
        out.write(report.model.to_json())?;
    }
    output.print(&report.text(), &report.json())?;
    Ok(Verdict::Passed)
}

fn rate(ratings: Ratings, seed: Seed) -> Result<RatingFit> {
    let Ratings { levels, mut left_out, copies, simulated } = ratings;
    // Too few or constant ratings are refused before any level is played.
    let unmeasured = levels.iter().map(|it| Example::new([].into(), it.rating));
    fit(&Vec::from_iter(unmeasured), &left_out)?;

    let (mut ids, mut examples) = (Vec::new(), Vec::new());
    let bar = progress("Playing", levels.len());
    let nodes = shipped::Measured::of(levels.iter().filter_map(|it| match &it.level {
        Level::Shipped(level) => Some(level),
        Level::DungeonGrams(_) => None,
    }));
    let measure = |rated: &Rated| match &rated.level {
        Level::Shipped(level) => Ok(nodes.heuristics(level)),
        Level::DungeonGrams(level) => dungeon_grams::measure(level, seed),
    };
    for batch in levels.chunks(BATCH) {
        let measured: Vec<_> = batch.par_iter().map(measure).collect();
        for (rated, heuristics) in batch.iter().zip(measured) {
            let id = rated.id.clone();
            match heuristics.with_context(|| rated.place.clone())? {
                Some(heuristics) => {
                    ids.push(id);
                    examples.push(Example::new(heuristics, rated.rating));
                }
                None => left_out.push(LeftOut { id, reason: "no way to win" }),
            }
        }
        bar.inc(batch.len() as u64);
    }

    bar.set_message("Validating");
    let model = fit(&examples, &left_out)?;
    let validation = Validation::leave_one_out(&examples)?;
    Ok(RatingFit { ids, examples, left_out, copies, simulated, model, validation })
}

fn fit(examples: &[Example], left_out: &[LeftOut]) -> Result<Model> {
    Model::fit(examples).map_err(|error| match report::left_out(left_out) {
        Some(summary) => anyhow!("{error}. {summary}"),
        None => error.into(),
    })
}
