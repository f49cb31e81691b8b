//! Trains the platformer's models of preference.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tightrope_analysis::{
    intake::{Found, Sessions},
    results::{self, Results},
    statistics::proportion,
};
use tightrope_determinism::Seed;
use tightrope_games::registry::DECLARATIONS;
use tightrope_research::survey::preference::{self, Comparison, Learnt};

use crate::{
    analyze::{check_rereadable, gather, name_problems, read_again},
    guard::{Force, OutFile, is_compact_json},
    output::{Output, Verdict, printable},
};

#[derive(clap::Args)]
pub struct Options {
    /// Logs of a study with a `pairs` step, or bundles, folders or zips of them
    #[arg(required_unless_present = "bots", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// In place of logs, let this many bots answer by a made-up taste
    #[arg(long, conflicts_with = "paths", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    bots: Option<u32>,
    /// Where to write the models, as a settings file for `preference`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// As a check, let a coin decide each clear answer. The accuracy should then be about 50%
    #[arg(long, conflicts_with = "out")]
    shuffle: bool,
    /// Deals the players into folds, and seeds the weights and any bots
    #[arg(long, default_value = "1")]
    seed: Seed,
    #[command(flatten)]
    force: Force,
}

pub fn run(
    Options { paths, bots, out, shuffle, seed, force }: Options,
    output: Output,
) -> Result<Verdict> {
    let (players, simulated) = match bots {
        Some(bots) => (preference::simulated_comparisons(bots, seed)?, true),
        None => read(&paths)?,
    };
    let out =
        OutFile::claim_if_given(&out, "prefer", force, |it| is_compact_json(it, &["preferences"]))?;
    let who = if simulated { "Simulated players" } else { "Players" };
    let (count, learnt) = (players.len(), preference::learn(players, shuffle, seed));
    let mut lines =
        vec![format!("{who}: {count}. Accuracy is on held-out players, and chance is 50%.")];
    lines.extend(
        learnt.iter().map(|(item, it)| printable(&format!("{item:.40}: {}", describe(it)))),
    );
    ensure!(
        learnt.values().any(|it| it.trained.is_ok()),
        "{}; collect more",
        lines[1..].join("; ")
    );
    if let Some(out) = out {
        out.write(format!("{}\n", preference::settings(&learnt, simulated)))?;
        lines.push(format!("The models are in {}", out.path().display()));
    }
    let items = Vec::from_iter(learnt.iter().map(|(item, it)| row(item, it)));
    output.print(
        &lines.join("\n"),
        &json!({"players": count, "simulated": simulated, "items": items}),
    )?;
    Ok(Verdict::Passed)
}

/// The comparisons of each participant whom the analysis would include, and whether they are bots.
fn read(paths: &[PathBuf]) -> Result<(Vec<Vec<Comparison>>, bool)> {
    check_rereadable(paths)?;
    let collection = gather(paths, None, true)?;
    let results = Results::of(&collection, results::Options::default(), DECLARATIONS);
    name_problems(&collection, &results, paths)?;
    let included = results.cohorts.iter().flat_map(|it| &it.included);
    let records = BTreeMap::from_iter(included.map(|it| (&it.record.source, it.record)));
    let answers = |Found { source, text }: Found| {
        let (record, log) = (records.get(&source)?, Sessions::read(&text).ok()?.study?);
        Some(((record.simulated, &record.id), preference::comparisons_in(&log)))
            .filter(|it| !it.1.is_empty())
    };
    // By id, so that the files' names and order change nothing.
    let mut players = BTreeMap::new();
    read_again(paths, "Reading answers", answers, |(who, own)| {
        players.insert(who, own);
        Ok(())
    })?;
    ensure!(
        !players.is_empty(),
        "no included participant compared two of the platformer's levels; run a study with a `pairs` step, such as platformer-preferences"
    );
    let simulated = players.keys().all(|it| it.0);
    Ok((players.into_iter().filter(|it| it.0.0 == simulated).map(|it| it.1).collect(), simulated))
}

fn describe(Learnt { answers, clear, trained }: &Learnt) -> String {
    let verdict = match trained {
        Err(error) => format!("There is no model, as {error}"),
        Ok(it) => format!(
            "One neuron gets {:.0}% right from {}. With the level's features and {}, the model gets {:.0}%.",
            100.0 * it.single_neuron_accuracy,
            it.selected.join(", "),
            match it.model.hidden_layers() {
                [] => "no hidden layer".into(),
                layers => format!("hidden layers of {layers:?}"),
            },
            100.0 * it.accuracy
        ),
    };
    let doubt = match trained {
        Ok(it) if !beats_chance(it.accuracy, *clear) => {
            " That is no better than chance, so do not rely on this model."
        }
        _ => "",
    };
    format!("{clear} of {answers} answers were clear. {verdict}{doubt}")
}

/// Whether the accuracy's 95% interval lies above a half.
fn beats_chance(accuracy: f64, pairs: usize) -> bool {
    proportion((accuracy * pairs as f64).round() as usize, pairs).is_ok_and(|it| it.low > 0.5)
}

fn row(item: &str, learnt: &Learnt) -> Value {
    let trained = learnt.trained.as_ref().ok();
    json!({
        "item": item,
        "answers": learnt.answers,
        "clear": learnt.clear,
        "selected": trained.map(|it| &it.selected),
        "single_neuron_accuracy": trained.map(|it| it.single_neuron_accuracy),
        "hidden_layers": trained.map(|it| it.model.hidden_layers()),
        "accuracy": trained.map(|it| it.accuracy),
        "beats_chance": trained.map(|it| beats_chance(it.accuracy, learnt.clear)),
    })
}
