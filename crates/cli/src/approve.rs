//! `approve`: whom to pay.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use tightrope_analysis::results::{self, Payments, Results, Unpaid};
use tightrope_games::registry::DECLARATIONS;

use crate::{
    analyze::{gather, name_problems},
    output::{Output, Verdict, printable},
};

#[derive(clap::Args)]
pub struct Options {
    /// Logs, bundles, JATOS's exports, or folders or zips of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print only the ids to approve, one on each line, to paste into a recruiter's form
    #[arg(long)]
    ids_only: bool,
}

pub fn run(Options { paths, ids_only }: Options, output: Output) -> Result<Verdict> {
    let collection = gather(&paths, None, true)?;
    let results = Results::of(
        &collection,
        results::Options { identifiers: true, ..Default::default() },
        DECLARATIONS,
    );
    let problems = name_problems(&collection, &results, &paths)?;
    let Payments { approved, others } = results.payments();
    ensure!(
        approved.len() + others.len() > 0,
        "these logs are of free play; name the logs of a study"
    );

    let mut lines = Vec::from_iter(approved.iter().map(|id| printable(id)));
    if !ids_only {
        lines.insert(0, format!("To approve: {}", approved.len()));
        lines.push(format!("\nNot to approve without a look: {}", others.len()));
        lines.extend(
            others.iter().map(|it| {
                printable(&format!("{}: {}", it.id.unwrap_or(&it.participant), it.reason))
            }),
        );
    }
    let other = |Unpaid { id, participant, reason }: &Unpaid| json!({"id": id, "participant": participant, "reason": reason});
    let json = json!({"approve": approved, "others": Vec::from_iter(others.iter().map(other)), "problems": problems});
    output.print(&lines.join("\n"), &json).map(|()| Verdict::Passed)
}
