//! Reads files on one thread while all cores examine the logs in them.

use std::{
    collections::BTreeSet,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::{Mutex, mpsc},
    thread,
};

use anyhow::{Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytes;
use indicatif::ProgressBar;
use rayon::prelude::*;
use tightrope_analysis::{
    intake::{Collection, MAX_FILE_BYTES, Problem, examine, split},
    tables::FILES,
};
use walkdir::{DirEntry, WalkDir};

use crate::output::progress;

/// A log's source and text.
type Found = Result<(String, String), Problem>;

pub fn gather(paths: &[PathBuf], out: &Path, replays: bool) -> Result<Collection> {
    let (files, problems) = list(paths, out)?;
    let sizes = files.iter().filter_map(|it| it.metadata().ok()).map(|it| it.len());
    let bytes: u64 = sizes.filter(|size| *size <= MAX_FILE_BYTES).sum();
    let bar = progress(if replays { "Verifying" } else { "Reading" }, bytes as usize);
    let collection = Mutex::new(Collection::default());
    // Reading waits for the cores, so few logs are whole in memory at once.
    let (send, found) = mpsc::sync_channel::<Found>(rayon::current_num_threads());
    thread::scope(|scope| {
        scope.spawn(|| {
            let send = move |found: Found| _ = send.send(found);
            problems.into_iter().map(Err).for_each(&send);
            files.iter().for_each(|path| read(path, &bar, &send));
        });
        found.into_iter().par_bridge().for_each(|found| {
            let examined = found.and_then(|(source, text)| {
                examine(&source, &text, replays).map_err(|message| Problem { source, message })
            });
            _ = collection.lock().map(|mut it| it.add(examined));
        });
    });
    collection.into_inner().map_err(|_| anyhow!("the logs could not be gathered"))
}

/// Each file once. In a folder, hidden files and an earlier run's results are passed over.
fn list(paths: &[PathBuf], out: &Path) -> Result<(Vec<PathBuf>, Vec<Problem>)> {
    let (mut files, mut problems) = (Vec::new(), Vec::new());
    let results =
        BTreeSet::from_iter(FILES.iter().filter_map(|it| out.join(it.0).canonicalize().ok()));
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
            |it: &DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
        {
            match entry {
                // A pipe is read only if it was named, as it may never be written to.
                Ok(entry)
                    if entry.file_type().is_file() || entry.depth() == 0 && !path.is_dir() =>
                {
                    let real = entry.path().canonicalize().unwrap_or(entry.path().into());
                    if !results.contains(&real) && seen.insert(real) {
                        files.push(entry.into_path());
                    }
                }
                Ok(_) => {}
                Err(error) => problems.push(Problem {
                    source: error.path().unwrap_or(path).display().to_string(),
                    message: format!("it cannot be read ({error}); check it"),
                }),
            }
        }
    }
    Ok((files, problems))
}

fn read(path: &Path, bar: &ProgressBar, send: &impl Fn(Found)) {
    let name = path.display().to_string();
    let read = || {
        let file =
            File::open(path).map_err(|error| format!("it cannot be read ({error}); check it"))?;
        if file.metadata().is_ok_and(|it| it.len() > MAX_FILE_BYTES) {
            let limit = MAX_FILE_BYTES >> 30;
            return Err(format!("it is over the limit of {limit} GiB; fetch its logs one by one"));
        }
        split(
            &name,
            DecodeReaderBytes::new(bar.wrap_read(file.take(MAX_FILE_BYTES))),
            |source, text| send(Ok((source, text))),
        )
    };
    if let Err(message) = read() {
        send(Err(Problem { source: name, message }));
    }
}
