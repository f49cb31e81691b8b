mod table;

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tightrope_adapt::fla::{self, Factor, Input, PerFactor};
use tightrope_determinism::Seed;
use tightrope_research::training;

use crate::{
    decimal::Decimal,
    guard::{Force, OutFile, is_compact_json},
    output::{Bar, Output, Verdict},
};

#[derive(clap::Args)]
pub struct Options {
    /// A labelled table (CSV) with one row a round [default: simulate players]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// How many players to simulate
    #[arg(long, default_value_t = 12_000, conflicts_with = "table")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=table::MAX_ROWS as i64))]
    players: u32,
    /// The same seed gives the same classifiers
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// Use the paper's ten features alone, and none of the rates
    #[arg(long)]
    paper_inputs: bool,
    /// Where to write the classifiers, as a settings file for `fla` and its kin
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Where to write the simulated players, as a table that --table reads
    #[arg(long, value_name = "FILE", conflicts_with = "table")]
    write_table: Option<PathBuf>,
    #[command(flatten)]
    decimal: Decimal,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let source = options.table.as_ref().map_or("simulated".into(), |it| it.display().to_string());
    let read = |path| table::read(path, options.decimal.decimal).map_err(Decimal::offer);
    let own = options.table.as_deref().map(read).transpose().with_context(|| source.clone())?;
    let out = OutFile::claim_if_given(&options.out, "train --out", options.force, |text| {
        is_compact_json(text, &["classifiers"])
    })?;
    let claim_table = |is_ours: &dyn Fn(&str) -> bool| {
        OutFile::claim_if_given(&options.write_table, "train --write-table", options.force, is_ours)
    };
    // A researcher's table has the same header as ours, so only its rows can tell them apart.
    let header = table::to_csv(&[])?;
    claim_table(&|text| text.as_bytes().starts_with(&header))?;

    let (examples, has_chances, grids) = match own {
        Some(table) => (table.examples, table.has_chances, Vec::new()),
        None => {
            let (examples, grids) = training::simulate(options.players, options.seed, &Bar::new());
            (examples, true, grids)
        }
    };
    if options.write_table.is_some() {
        let csv = table::to_csv(&examples)?;
        if let Some(file) = claim_table(&|text| text.as_bytes() == csv)? {
            file.write(&csv)?;
        }
    }
    let candidates = if options.paper_inputs || !has_chances { Input::PAPER } else { Input::ALL };
    let trained =
        fla::train(&examples, candidates, options.seed).with_context(|| source.clone())?;
    if let Some(out) = out {
        out.write(format!("{}\n", json!({ "classifiers": trained.classifiers })))?;
    }

    let overall = fla::accuracy(&trained.classifiers, &trained.held_out);
    let by_grid = training::accuracy_by_grid(&trained, &examples, &grids);
    let inputs = PerFactor::from_fn(|factor| json!(trained.classifiers.inputs(factor)));
    let (rounds, held_out) = (examples.len(), trained.held_out.len());
    output.print(
        &format!(
            "Held-out accuracy on {held_out} of {rounds} rounds (labels: {source})\n\n{}",
            accuracy_table(&overall, &by_grid, &inputs)
        ),
        &json!({
            "labels": source, "rounds": rounds, "held_out": held_out,
            "accuracy": overall, "accuracy_by_grid": by_grid, "inputs": inputs,
        }),
    )?;
    Ok(Verdict::Passed)
}

fn accuracy_table(
    overall: &PerFactor<f64>,
    by_grid: &BTreeMap<u16, PerFactor<f64>>,
    inputs: &PerFactor<Value>,
) -> String {
    let grids: String =
        by_grid.keys().map(|grid| format!("{:>9}", format!("grid {grid}"))).collect();
    let rows = Factor::ALL.map(|factor| {
        let percent = |shares: &PerFactor<f64>| format!("{:>8.1}%", 100.0 * shares[factor]);
        let cells: String = [overall].into_iter().chain(by_grid.values()).map(percent).collect();
        let inputs = inputs[factor].to_string().replace(['[', ']', '"'], "");
        format!("{:<16}{cells}  {inputs}", factor.name())
    });
    format!("{:<16}{:>9}{grids}  inputs\n{}", "factor", "all", rows.join("\n"))
}
