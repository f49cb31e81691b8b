//! `rate` on the levels that Biemer and Cooper's participants rated, beside simpler predictors.

use std::{collections::BTreeMap, path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use tightrope_analysis::{
    rating::{Example, Model, Validation},
    statistics::correlation,
};
use tightrope_determinism::Seed;

const SEEDS: u32 = 10;
const SHUFFLES: u32 = 200;
const RESAMPLES: u32 = 2000;
/// What a game with no keys and no stamina cannot give.
const LACKING: [&str; 5] =
    ["guarded_keys", "key_count", "key_detour", "total_divergence", "spare_stamina"];

#[derive(Deserialize)]
struct Outcome {
    cv_correlation: f64,
    predictions: Vec<Prediction>,
}

#[derive(Deserialize)]
struct Prediction {
    id: String,
    rating: f64,
    predicted: f64,
    heuristics: BTreeMap<String, f64>,
}

fn main() -> Result<()> {
    let Some(folder) = std::env::var_os("TIGHTROPE_REFERENCE") else {
        println!("\nThe difficulty model's figures were skipped: TIGHTROPE_REFERENCE is not set");
        return Ok(());
    };
    let path = Path::new(&folder).join("dungeongrams_human_ratings.json");
    let start = Instant::now();
    println!("\n{}It took {:.1} s", rate(&path, &[])?, start.elapsed().as_secs_f64());

    let outcome = |seed: u32| -> Result<Outcome> {
        Ok(serde_json::from_str(&rate(&path, &["--json", "--seed", &seed.to_string()])?)?)
    };
    let outcomes: Vec<Outcome> = (1..=SEEDS).map(outcome).collect::<Result<_>>()?;
    let by_seed = quantiles(outcomes.iter().map(|it| it.cv_correlation), [0.0, 0.5, 1.0]);
    println!("cv_correlation over {SEEDS} seeds, least / median / most: {by_seed}");

    let levels = &outcomes[0].predictions;
    let examples = Vec::from_iter(levels.iter().map(|level| {
        let heuristics = level.heuristics.iter().map(|(name, value)| (name.as_str(), *value));
        Example::new(heuristics.collect(), level.rating)
    }));
    compare_predictors(levels, &examples)?;
    shuffle_ratings(&examples)
}

fn rate(path: &Path, options: &[&str]) -> Result<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tightrope"));
    let output = command.arg("rate").arg(path).args(options).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn compare_predictors(levels: &[Prediction], examples: &[Example]) -> Result<()> {
    let column = |name: &str| Vec::from_iter(levels.iter().map(|it| it.heuristics[name]));
    let predictors = [
        ("mean of the characteristics", characteristic_means(levels)?),
        ("bot_failure alone", column("bot_failure")),
        ("reckless_failure alone", column("reckless_failure")),
        ("the model, held out", levels.iter().map(|it| it.predicted).collect()),
        ("  without keys or stamina", predictions_when_lacking(examples)?),
    ];
    let model = &predictors[3].1;
    println!("\nCorrelation with the ratings (95% bootstrap interval); the model's lead likewise");
    for (name, values) in &predictors {
        let score = |values: &[f64], sample: &[usize]| {
            correlation(sample.iter().map(|at| (values[*at], levels[*at].rating))).unwrap_or(0.0)
        };
        let samples = (0..RESAMPLES).map(|index| {
            let mut random = Seed::new(1).stream("resample", index);
            Vec::from_iter(levels.iter().map(|_| random.index(levels.len())))
        });
        let leads = samples.clone().map(|it| score(model, &it) - score(values, &it));
        println!(
            "{name:<28} {:.3} ({}); lead ({})",
            score(values, &Vec::from_iter(0..levels.len())),
            quantiles(samples.map(|it| score(values, &it)), [0.025, 0.975]),
            quantiles(leads, [0.025, 0.975]),
        );
    }
    Ok(())
}

/// Biemer's designer reward. A level's id is its cell in his archive, and each index is a share of
/// the largest on its axis.
fn characteristic_means(levels: &[Prediction]) -> Result<Vec<f64>> {
    let cell = |level: &Prediction| -> Result<[f64; 2]> {
        let (leniency, density) = level.id.split_once('_').context("an id is not a cell")?;
        Ok([leniency.parse()?, density.parse()?])
    };
    let cells: Vec<[f64; 2]> = levels.iter().map(cell).collect::<Result<_>>()?;
    let largest = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).fold(0.0, f64::max));
    Ok(cells.iter().map(|[a, b]| (a / largest[0] + b / largest[1]) / 2.0).collect())
}

/// Each level as predicted by a whole model of the others, which is not told all its heuristics.
fn predictions_when_lacking(examples: &[Example]) -> Result<Vec<f64>> {
    let predict = |index: usize| {
        let mut others = examples.to_vec();
        let mut heuristics = others.remove(index).heuristics;
        heuristics.retain(|name, _| !LACKING.contains(name));
        Ok(Model::fit(&others)?.predict(&heuristics))
    };
    (0..examples.len()).map(predict).collect()
}

fn shuffle_ratings(examples: &[Example]) -> Result<()> {
    let validate = |index: u32| {
        let mut ratings: Vec<f64> = examples.iter().map(|it| it.rating).collect();
        Seed::new(1).stream("shuffle", index).shuffle(&mut ratings);
        let pairs = examples.iter().zip(ratings);
        let shuffled = pairs.map(|(it, rating)| Example::new(it.heuristics.clone(), rating));
        Validation::leave_one_out(&Vec::from_iter(shuffled))
    };
    let all: Vec<_> = (0..SHUFFLES).into_par_iter().map(validate).collect::<Result<_, _>>()?;
    println!("\n{SHUFFLES} shuffles of the ratings: mean; least / median / 95th percentile / most");
    let show = |name: &str, of: fn(&Validation) -> f64| {
        let mean = all.iter().map(of).sum::<f64>() / f64::from(SHUFFLES);
        println!("{name:<22} {mean:.3}; {}", quantiles(all.iter().map(of), [0.0, 0.5, 0.95, 1.0]));
    };
    show("cv_correlation", |it| it.correlation);
    show("pooled_correlation", |it| it.pooled_correlation);
    show("cv_mse / baseline_mse", |it| it.mse / it.baseline_mse);
    Ok(())
}

fn quantiles<const N: usize>(values: impl Iterator<Item = f64>, shares: [f64; N]) -> String {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let at = |share: f64| values[(share * (values.len() - 1) as f64).round() as usize];
    shares.map(|share| format!("{:.3}", at(share))).join(" / ")
}
