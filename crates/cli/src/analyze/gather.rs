//! Finds the files that the user named, and examines their logs.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Condvar, Mutex},
};

use anyhow::{Result, ensure};
use tightrope_analysis::{
    intake::{Collection, Fault, Found, Source, is_clutter},
    report,
    tables::{FILES, events},
};
use tightrope_games::registry::DECLARATIONS;
use tightrope_session::verify;
use walkdir::{DirEntry, WalkDir};

use crate::logs;

const DATABASE: &str = "it is a study server's database; serve the study, open ?page=collected, and give the file that \"Download all\" saves";
/// What `analysis.R` and `analysis.py` leave among the results.
const SCRIPTS_RESULTS: [&str; 4] =
    ["tests-r.csv", "tests-py.csv", "mixed-models-r.csv", "mixed-models-py.csv"];

pub fn gather(paths: &[PathBuf], out: Option<&Path>, replays: bool) -> Result<Collection> {
    let (files, faults) = list(paths, out)?;
    let mut collection = Collection::default();
    faults.into_iter().for_each(|fault| collection.take(Err(fault)));
    let collection = Mutex::new(collection);
    logs::each(&files, if replays { "Verifying" } else { "Reading" }, |_, found| {
        let examined =
            found.and_then(|found| found.examine(replays.then_some(verify), DECLARATIONS));
        collection.lock().expect("no holder of the lock panics").take(examined);
    });
    Ok(collection.into_inner().expect("no holder of the lock panics"))
}

/// For work that reads the logs twice.
pub fn check_rereadable(paths: &[PathBuf]) -> Result<()> {
    for path in paths.iter().filter(|it| it.exists()) {
        ensure!(
            path.is_file() || path.is_dir(),
            "{}: this must be read twice; save it as a file first",
            path.display()
        );
    }
    Ok(())
}

/// Has all cores `work` on the logs, and gives `take` what they make, in the order of reading.
/// Each core waits its turn, so only a few logs' results are in memory at once.
pub fn read_again<T>(
    paths: &[PathBuf],
    label: &'static str,
    work: impl Fn(Found) -> Option<T> + Sync,
    take: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let (turn, turn_changed) = (Mutex::new((0, take, Ok(()))), Condvar::new());
    logs::each(&list(paths, None)?.0, label, |at, found| {
        let made = found.ok().and_then(&work);
        let waited =
            turn.lock().and_then(|it| turn_changed.wait_while(it, |(next, ..)| *next != at));
        let (next, take, outcome) = &mut *waited.expect("no holder of the lock panics");
        if let Some(made) = made.filter(|_| outcome.is_ok()) {
            *outcome = take(made);
        }
        *next += 1;
        turn_changed.notify_all();
    });
    turn.into_inner().expect("no holder of the lock panics").2
}

/// Each file once. In a folder, hidden files and an earlier run's results are passed over.
pub fn list(paths: &[PathBuf], out: Option<&Path>) -> Result<(Vec<PathBuf>, Vec<Fault>)> {
    let (mut files, mut faults) = (Vec::new(), Vec::new());
    let names = FILES
        .iter()
        .map(|it| it.0)
        .chain([report::NAME, report::FIGURES, events::NAME])
        .chain(SCRIPTS_RESULTS);
    let results = BTreeSet::from_iter(names.filter_map(|it| out?.join(it).canonicalize().ok()));
    let mut seen = BTreeSet::new();
    for path in paths {
        ensure!(
            path.exists(),
            "{}: there is no such file or folder; check the path",
            path.display()
        );
        ensure!(
            !path.canonicalize().is_ok_and(|it| results.contains(&it)),
            "{}: the results would overwrite it; choose another --out",
            path.display()
        );
        let is_shown =
            |it: &DirEntry| it.depth() == 0 || !is_clutter(&it.file_name().to_string_lossy());
        for entry in WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
        {
            match entry {
                Ok(entry) if tightrope_server::is_database(entry.path()) => {
                    faults
                        .push(Fault::new(Source::file(&entry.path().to_string_lossy()), DATABASE));
                }
                Ok(entry) if tightrope_server::is_beside_database(entry.path()) => {}
                // A pipe is read only if it was named, as it may never be written to.
                Ok(entry)
                    if entry.file_type().is_file() || entry.depth() == 0 && !path.is_dir() =>
                {
                    let real = entry.path().canonicalize().unwrap_or(entry.path().into());
                    if !real.ancestors().take(2).any(|it| results.contains(it)) && seen.insert(real)
                    {
                        files.push(entry.into_path());
                    }
                }
                Ok(_) => {}
                Err(error) => {
                    // The error's own words would repeat the path, which may hold a recruiter's id.
                    let cause = error
                        .io_error()
                        .map_or("its links go round in a loop".into(), ToString::to_string);
                    faults.push(Fault::unreadable(
                        &error.path().unwrap_or(path).to_string_lossy(),
                        cause,
                    ));
                }
            }
        }
    }
    Ok((files, faults))
}
