//! Examines the logs in the files that the user named.

use std::{
    path::{Path, PathBuf},
    sync::{Condvar, Mutex},
};

use anyhow::{Result, ensure};
use tightrope_analysis::intake::{Collection, Found};
use tightrope_games::registry::DECLARATIONS;
use tightrope_session::verify;

use crate::logs::{self, list};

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
