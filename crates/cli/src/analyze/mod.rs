mod gather;

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use tightrope_analysis::{
    intake::Problem,
    results::{self, Cohort, Results},
    tables::FILES,
};

use crate::{
    files::unwritable,
    output::{Output, Verdict, printable, warn},
    study,
};

#[derive(clap::Args)]
pub struct Options {
    /// Logs, bundles from "Download all", or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the report and the tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Trust the logs without replaying them
    #[arg(long)]
    no_replay: bool,
    /// Take the exclusion rules from this protocol, in place of those in the logs
    #[arg(long, value_name = "FILE")]
    protocol: Option<PathBuf>,
    /// Where a study has both, analyse its bots and leave out its people
    #[arg(long)]
    simulated: bool,
    /// Put recruiters' ids, which identify people, in participants.csv
    #[arg(long)]
    identifiers: bool,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let Options { paths, out, no_replay, protocol, simulated, identifiers } = options;
    let exclude = protocol.as_deref().map(study::load).transpose()?.map(|it| it.exclude);
    ensure!(!out.is_file(), "{}: this is a file; give --out a folder", out.display());
    let collection = gather::gather(&paths, &out, !no_replay)?;
    for Problem { source, message } in &collection.problems {
        warn(&format!("{source}: {message}"));
    }
    ensure!(
        collection.records().len() > 0,
        "{}: there is no log to analyse; name logs, bundles or folders of them",
        Vec::from_iter(paths.iter().take(5).map(|it| it.to_string_lossy())).join(", ")
    );

    let results = Results::of(&collection, results::Options { simulated, identifiers, exclude });
    fs::create_dir_all(&out).with_context(|| unwritable(&out))?;
    FILES.par_iter().try_for_each(|(name, write)| {
        let save = || -> io::Result<()> {
            let mut file = BufWriter::new(fs::File::create(out.join(name))?);
            write(&results, &mut file).and_then(|()| file.flush())
        };
        save().with_context(|| unwritable(&out.join(name)))
    })?;

    let line = |Cohort { name, members, included, simulated, .. }: &Cohort| {
        let mark = if *simulated { " (simulated)" } else { "" };
        format!(
            "{}{mark}: {} of {} logs analysed\n",
            printable(name),
            included.len(),
            members.len()
        )
    };
    let row = |Cohort { name, members, included, simulated, .. }: &Cohort| json!({"study": name, "simulated": simulated, "logs": members.len(), "included": included.len()});
    let report = out.join(FILES[0].0);
    let summary = json!({
        "report": report.to_string_lossy(),
        "logs": collection.records().len(),
        "duplicates": collection.copies,
        "cohorts": Vec::from_iter(results.cohorts.iter().map(row)),
        "problems": collection.problems,
    });
    let lines = String::from_iter(results.cohorts.iter().map(line));
    output.print(
        &format!("{lines}The report is {}, with its tables beside it", report.display()),
        &summary,
    )?;
    Ok(Verdict::Passed)
}
