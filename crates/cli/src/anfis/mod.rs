mod plot;
mod report;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use tightrope_adapt::{anfis::Training, grading::Networks};
use tightrope_determinism::Seed;
use tightrope_research::anfis::{AnfisResults, Study};

use crate::{
    decimal::Decimal,
    guard::{Force, OutFile, is_compact_json},
    output::{Output, Verdict, complain},
    picture::is_picture_with,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// A table (CSV) of `kills`, `damage`, `level` and, if you like, `network` [default: made from
    /// the paper's rules]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// How long the ANFIS trains
    #[arg(long, default_value_t = Training::default().epochs, value_parser = clap::value_parser!(u32).range(0..=10_000))]
    epochs: u32,
    /// The same seed gives the same networks
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// Where to write the ANFIS networks, as a settings file for `anfis`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Where to write the comparison's networks, as a settings file for `ann`
    #[arg(long, value_name = "FILE")]
    ann_out: Option<PathBuf>,
    /// Where to draw the four surfaces, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Where to write the training rows, as a table that --table reads
    #[arg(long, value_name = "FILE", conflicts_with = "table")]
    write_table: Option<PathBuf>,
    #[command(flatten)]
    decimal: Decimal,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let own = match &options.table {
        Some(path) => table::read(path, options.decimal.decimal)
            .map_err(Decimal::offer)
            .with_context(|| path.display().to_string())?,
        None => Default::default(),
    };
    let claim = |path, owner, is_ours: &dyn Fn(&str) -> bool| {
        OutFile::claim_if_given(path, owner, options.force, is_ours)
    };
    let has_networks = |text: &str, part| is_compact_json(text, &["networks", "hard", part]);
    let out = claim(&options.out, "anfis --out", &|text| has_networks(text, "consequents"))?;
    let ann_out = claim(&options.ann_out, "anfis --ann-out", &|text| has_networks(text, "units"))?;
    let plot = claim(&options.plot, "anfis --plot", &|it| is_picture_with(it, "Enemies defeated"))?;
    let rows = table::of_rules(options.seed);
    let table = claim(&options.write_table, "anfis --write-table", &|text| text == rows)?;

    let studies = Study::of_both_modes(&own, options.epochs, options.seed)?;
    let [normal, hard] = &studies;

    let anfis = json!({ "networks": Networks::new(normal.anfis.clone(), hard.anfis.clone()) });
    let ann = json!({ "networks": Networks::new(normal.ann.clone(), hard.ann.clone()) });
    for (file, contents) in [
        (out, format!("{anfis}\n")),
        (ann_out, format!("{ann}\n")),
        (plot, plot::draw(&studies)),
        (table, rows),
    ] {
        if let Some(file) = file {
            file.write(contents)?;
        }
    }
    let report = AnfisResults::new(&studies);
    output.print(&report::table(&report), &json!(report))?;
    Ok(report.anomaly().map_or(Verdict::Passed, |anomaly| {
        complain(&anomaly);
        Verdict::Failed
    }))
}
