//! Finds the files of logs among the paths that the user named.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use tightrope_analysis::{
    intake::{Fault, Source, is_clutter},
    report,
    tables::{FILES, events},
};
use walkdir::{DirEntry, WalkDir};

const DATABASE: &str = "it is a study server's database; serve the study, open ?page=collected, and give the file that \"Download all\" saves";
/// What `analysis.R` and `analysis.py` leave among the results.
const SCRIPTS_RESULTS: [&str; 4] =
    ["tests-r.csv", "tests-py.csv", "mixed-models-r.csv", "mixed-models-py.csv"];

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
