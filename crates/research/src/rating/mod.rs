//! Biemer and Cooper's study of ratings: measures rated levels, and fits a model of difficulty.

mod dungeon_grams;
mod fit;
mod ratings;
mod shipped;

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use tightrope_analysis::rating::{Example, Model, Validation};
use tightrope_determinism::Seed;

use self::ratings::{LeftOut, Level, Rated};
pub use self::{
    fit::{RatingFit, Row},
    ratings::Ratings,
};
use crate::Progress;

/// Levels are measured in batches, so that an error comes soon and is always the file's first.
const BATCH: usize = 16;

pub fn rate(ratings: Ratings, seed: Seed, progress: &dyn Progress) -> Result<RatingFit> {
    let Ratings { levels, mut left_out, copies, simulated } = ratings;
    // Too few or constant ratings are refused before any level is played.
    let unmeasured = levels.iter().map(|it| Example::new([].into(), it.rating));
    fit(&Vec::from_iter(unmeasured), &left_out)?;

    let (mut ids, mut examples) = (Vec::new(), Vec::new());
    progress.begin("Playing", levels.len());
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
        progress.advance(batch.len());
    }

    progress.begin("Validating", 1);
    let model = fit(&examples, &left_out)?;
    let validation = Validation::leave_one_out(&examples)?;
    Ok(RatingFit { ids, examples, left_out, copies, simulated, model, validation })
}

fn fit(examples: &[Example], left_out: &[LeftOut]) -> Result<Model> {
    Model::fit(examples).map_err(|error| match fit::left_out(left_out) {
        Some(summary) => anyhow!("{error}. {summary}"),
        None => error.into(),
    })
}
