mod models;
mod names;
mod output;
mod selection;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result};
use tightrope_analysis::statistics::comparison::{Between, Within};
use tightrope_study::table::{Column, Sheet};

use self::{models::Models, output::Tests, selection::Filter, table::Table};
use crate::{
    decimal::Decimal,
    output::{Output, Verdict},
};

#[derive(clap::Args)]
pub struct Options {
    /// A spreadsheet saved as CSV, with one value a row
    table: PathBuf,
    /// The column of numbers to test
    #[arg(long, value_name = "COLUMN")]
    value: String,
    /// The column that names each row's group or condition. Give several for a factorial ANOVA
    #[arg(long, value_name = "COLUMN", required = true)]
    group: Vec<String>,
    /// A column of numbers that the factorial ANOVA allows for. You may give several
    #[arg(long, value_name = "COLUMN")]
    covariate: Vec<String>,
    /// The column with 1 where a time ended and 0 where it was censored, which adds a log-rank test
    #[arg(long, value_name = "COLUMN")]
    event: Option<String>,
    /// The column that names each row's participant, which adds tests of repeated measures
    #[arg(long, value_name = "COLUMN")]
    subject: Option<String>,
    /// Test only the rows that have this value, such as study=my-study
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = Filter::parse)]
    filters: Vec<Filter>,
    /// Test rows together though they differ in `study`, `simulated`, `protocol_hash` or `included`
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    pool: Vec<String>,
    #[command(flatten)]
    decimal: Decimal,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let table = Table::read(&options)
        .map_err(Decimal::offer)
        .with_context(|| options.table.display().to_string())?;
    let (between, within) =
        (Between::of(&table.groups), table.by_subject.as_deref().map(Within::of));
    let tests = Tests { table: &table, between, within, models: Models::of(&table, &options) };
    output.print(&tests.text(), &tests.json())?;
    Ok(Verdict::Passed)
}

/// The column that an option names.
fn column(sheet: &Sheet, name: &str) -> Result<Column> {
    if sheet.has(name) {
        return sheet.column(&[name]);
    }
    let names = Vec::from_iter(sheet.columns().take(40).map(|it| it.name)).join(", ");
    sheet.column(&[name]).with_context(|| format!("its columns are {names:.600}"))
}
