//! Reads files of logs on one thread while all cores work on the logs in them.

mod listing;

use std::{
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use indicatif::ProgressBar;
use rayon::prelude::*;
use tightrope_analysis::intake::{Fault, Found, MAX_FILE_BYTES, Source, read_file};

pub use self::listing::list;
use crate::{files, output::progress};

/// Calls `work` with each log or fault, and its place in the order of reading.
pub fn each(
    paths: &[PathBuf],
    label: &'static str,
    work: impl Fn(usize, Result<Found, Fault>) + Sync,
) {
    let sizes = paths.iter().filter_map(|it| it.metadata().ok()).map(|it| it.len());
    let bytes: u64 = sizes.filter(|size| *size <= MAX_FILE_BYTES).sum();
    let bar = progress(label, bytes as usize);
    // Reading waits for the cores, so few logs are whole in memory at once.
    let (send, found) = mpsc::sync_channel(rayon::current_num_threads());
    thread::scope(|scope| {
        scope.spawn(move || {
            for path in paths {
                read(path, &bar, |found| _ = send.send(found));
            }
        });
        found.into_iter().enumerate().par_bridge().for_each(|(at, found)| work(at, found));
    });
}

fn read(path: &Path, bar: &ProgressBar, take: impl Fn(Result<Found, Fault>)) {
    let name = path.display().to_string();
    match files::open(path) {
        Err(error) => take(Err(Fault::unreadable(&name, error))),
        Ok(file) if file.metadata().is_ok_and(|it| it.len() > MAX_FILE_BYTES) => {
            let limit = MAX_FILE_BYTES >> 30;
            let message = format!("it is over the limit of {limit} GiB; fetch its logs one by one");
            take(Err(Fault::new(Source::file(&name), message)));
        }
        Ok(file) => {
            // Going about in a zip moves the bar as if the zip were the only file.
            let before = bar.position();
            let length = file.metadata().map_or(0, |it| it.len());
            let own = ProgressBar::hidden();
            read_file(&name, own.wrap_read(file), MAX_FILE_BYTES, |found| {
                bar.set_position(before + own.position());
                take(found);
            });
            bar.set_position(before + length);
        }
    }
}
