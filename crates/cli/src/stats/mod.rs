mod output;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result};
use tightrope_analysis::statistics::comparison::{Between, Within};

use self::{output::Tests, table::Table};
use crate::output::{Output, Verdict};

#[derive(clap::Args)]
pub struct Options {
    /// A spreadsheet saved as CSV, with one value a row
    table: PathBuf,
    /// The column of numbers to test
    #[arg(long, value_name = "COLUMN")]
    value: String,
    /// The column that names each row's group or condition
    #[arg(long, value_name = "COLUMN")]
    group: String,
    /// The column that names each row's participant, which adds tests of repeated measures
    #[arg(long, value_name = "COLUMN")]
    subject: Option<String>,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let table = Table::read(&options).with_context(|| options.table.display().to_string())?;
    let (between, within) =
        (Between::of(&table.groups), table.by_subject.as_deref().map(Within::of));
    let tests = Tests { table: &table, between, within };
    output.print(&tests.text(), &tests.json())?;
    Ok(Verdict::Passed)
}
