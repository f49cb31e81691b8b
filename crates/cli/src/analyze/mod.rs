mod events;
mod gather;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use tightrope_analysis::{
    intake::{Collection, Duplicate, Problem, Replay, Source},
    report,
    results::{self, Cohort, Exclusion, Results},
    tables::{self, FILES, is_result},
};
use tightrope_games::registry::DECLARATIONS;
use tightrope_log::Grade;

pub use self::gather::{check_rereadable, gather, read_again};
use crate::{
    guard::{Force, OutFolder},
    output::{Output, Verdict, printable, warn},
    study,
};

/// The report names them all.
const MOST_DUPLICATES_NAMED: usize = 10;
/// A table that is newer than its report by more than this has been edited.
const LONGEST_WRITING: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Options {
    /// Logs, bundles from "Download all", JATOS's exports, or folders or zips of them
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
    /// Put recruiters' ids, which identify people, in participants.csv, and show files' names in full
    #[arg(long)]
    identifiers: bool,
    /// Also write events.csv: every jump, hit, pick-up and segment, with its tick and place
    #[arg(long)]
    events: bool,
    /// Also report the maze paper's tests, which cap outliers
    #[arg(long)]
    capped_tests: bool,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: Options, output: Output) -> Result<Verdict> {
    let Options {
        paths,
        out,
        no_replay,
        protocol,
        simulated,
        identifiers,
        events,
        capped_tests,
        force,
    } = options;
    let exclude = protocol.as_deref().map(study::load).transpose()?.map(|it| it.protocol.exclude);
    if events {
        check_rereadable(&paths)?;
    }
    // The figures' names are known only later, and most refusals need not wait for that.
    claim(&out, [report::NAME].into_iter(), events, force)?;
    let collection = gather(&paths, Some(&out), !no_replay)?;
    let results = Results::of(
        &collection,
        results::Options { simulated, identifiers, exclude, capped_tests },
        DECLARATIONS,
    );
    let (problems, duplicates) =
        (name_problems(&collection, &results, &paths)?, collection.duplicates(&results.mask));
    write(&results, &out, events.then_some(&paths), force)?;
    if events && collection.records().any(|it| it.replay == Replay::Checked(Grade::OtherVersion)) {
        warn(
            "rounds that another version of their game played cannot be replayed, so events.csv lacks them",
        );
    }

    let row = |Cohort { name, members, included, simulated, .. }: &Cohort| json!({"study": name, "simulated": simulated, "logs": members.len(), "included": included.len()});
    let notes = results.cohorts.iter().flat_map(|cohort| {
        notes(&results, cohort).map(|note| json!({"study": cohort.name, "message": note}))
    });
    let report = out.join(report::NAME);
    let summary = json!({
        "report": report.to_string_lossy(),
        "logs": collection.records().len(),
        "duplicates": duplicates.len(),
        "set_aside": duplicates,
        "cohorts": Vec::from_iter(results.cohorts.iter().map(row)),
        "notes": Vec::from_iter(notes),
        "problems": problems,
    });
    let mut lines = describe_duplicates(&duplicates);
    lines.extend(results.cohorts.iter().flat_map(|cohort| describe(&results, cohort)));
    lines.push(format!(
        "The report is {}, with its tables, figures and methods beside it",
        report.display()
    ));
    output.print(&Vec::from_iter(lines.iter().map(|it| printable(it))).join("\n"), &summary)?;
    Ok(Verdict::Passed)
}

/// The results of the logs in a copy that is to be published. They name files only as the copy has them.
pub fn write_copy(logs: &Path, out: &Path, force: Force) -> Result<()> {
    let mut collection = gather(&[logs.into()], None, true)?;
    collection.forget_folders();
    write(&Results::of(&collection, Default::default(), DECLARATIONS), out, None, force)
}

/// Warns of each, and refuses to go on if there is no log at all.
pub fn name_problems(
    collection: &Collection,
    results: &Results,
    paths: &[PathBuf],
) -> Result<Vec<Problem>> {
    let problems = collection.problems(&results.mask);
    for Problem { source, message } in &problems {
        warn(&format!("{source}: {message}"));
    }
    if problems.iter().any(|it| it.source.contains("[id]")) {
        warn("[id] hides what may be a recruiter's id; --identifiers shows the names in full");
    }
    let names =
        paths.iter().take(5).map(|it| results.mask.source(&Source::file(&it.to_string_lossy())));
    ensure!(
        collection.records().len() > 0,
        "{}: there is no log to analyse; name logs, bundles, or folders or zips of them",
        Vec::from_iter(names).join(", ")
    );
    Ok(problems)
}

/// `events_from` are the paths of the logs, if their events are wanted.
fn write(
    results: &Results,
    out: &Path,
    events_from: Option<&[PathBuf]>,
    force: Force,
) -> Result<()> {
    let pages = report::files(results);
    let folder = claim(out, pages.iter().map(|it| it.0.as_str()), events_from.is_some(), force)?;
    [report::FIGURES, tables::events::NAME]
        .into_iter()
        .try_for_each(|part| folder.remove_earlier(part))?;
    pages.iter().try_for_each(|(name, text)| folder.write(name, text))?;
    FILES
        .par_iter()
        .try_for_each(|(name, write)| folder.stream(name, |out| write(results, out)))?;
    events_from.map_or(Ok(()), |paths| {
        folder.stream(tables::events::NAME, |out| events::write(results, paths, out))
    })
}

fn claim<'a>(
    out: &Path,
    pages: impl Iterator<Item = &'a str>,
    has_events: bool,
    force: Force,
) -> Result<OutFolder> {
    let names = pages.chain(FILES.map(|it| it.0)).chain(has_events.then_some(tables::events::NAME));
    OutFolder::claim(out, "analyze", names, force, is_earlier_result)
}

/// For results from before folders kept a record: they have our marks, and are as old as our report.
fn is_earlier_result(path: &Path) -> bool {
    let written = |path: &Path| {
        let (file, mut start) = (File::open(path).ok()?, Vec::new());
        (&file).take(1024).read_to_end(&mut start).ok()?;
        let is_marked = is_result(path.file_name()?.to_str()?, &String::from_utf8_lossy(&start));
        file.metadata().ok()?.modified().ok().filter(|_| is_marked)
    };
    let times = written(path).zip(written(&path.with_file_name(report::NAME)));
    times.is_some_and(|(file, report)| file <= report + LONGEST_WRITING)
}

fn describe_duplicates(duplicates: &[Duplicate]) -> Vec<String> {
    let line = |it: &Duplicate| format!("{} is set aside, as a copy of {}", it.source, it.kept);
    let mut lines = Vec::from_iter(duplicates.iter().take(MOST_DUPLICATES_NAMED).map(line));
    if duplicates.len() > lines.len() {
        lines.push(format!("The report names all {} copies", duplicates.len()));
    }
    lines
}

fn describe(results: &Results, cohort: &Cohort) -> Vec<String> {
    let Cohort { name, members, included, simulated, .. } = cohort;
    let mark = if *simulated { " (simulated)" } else { "" };
    let mut lines =
        vec![format!("{name}{mark}: {} of {} logs analysed", included.len(), members.len())];
    let counts = Vec::from_iter(Exclusion::ALL.into_iter().filter_map(|reason| {
        let count = members.iter().filter(|it| it.excluded == Some(reason)).count();
        (count > 0).then(|| format!("{count} {}", reason.name()))
    }));
    if !counts.is_empty() {
        lines.push(format!("  Left out: {}", counts.join(", ")));
    }
    lines.extend(notes(results, cohort).map(|note| format!("  {note}")));
    lines
}

fn notes(results: &Results, cohort: &Cohort) -> impl Iterator<Item = String> {
    let of_versions = cohort.kept_apart.iter().chain(&cohort.renamed).cloned();
    results.overridden_rules(cohort).into_iter().chain(of_versions).chain(cohort.mixed_versions())
}
