//! A player's save on disk. It is only ever replaced whole, and by one process at a time.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use tightrope_adapt::Adaptive;

use crate::files;

/// Room for the largest settings file or profile, written out in full.
const MAX_BYTES: usize = 16 << 20;
const UNWRITABLE: &str = "cannot be written; check its folder, or choose another path";

pub struct StateFile {
    path: PathBuf,
    /// On a file alongside, because a lock on the save would be left behind when that is replaced.
    _lock: File,
}

impl StateFile {
    /// Keeps other processes off the file until this one ends.
    pub fn claim(given: &Path) -> Result<Self> {
        Self::lock(given).with_context(|| given.display().to_string())
    }

    /// The saved player, who must have `fresh`'s options. If there is none, it saves `fresh`.
    pub fn resume(&self, fresh: Adaptive) -> Result<Adaptive> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.write(&fresh).map(|()| fresh)
            }
            _ => self.read(&fresh).with_context(|| self.path.display().to_string()),
        }
    }

    pub fn write(&self, adaptive: &Adaptive) -> Result<()> {
        let draft = self.path.with_added_extension("tightrope-draft");
        (self.replace_by_way_of(&draft, &adaptive.save()))
            .inspect_err(|_| _ = fs::remove_file(&draft))
            .with_context(|| format!("{}: {UNWRITABLE}", self.path.display()))
    }

    fn lock(given: &Path) -> Result<Self> {
        // What a link points to is replaced, and not the link.
        let path = match given.is_symlink() {
            true => given.canonicalize().context("is a link to nothing; mend it or remove it")?,
            false => given.to_owned(),
        };
        if let Ok(metadata) = fs::metadata(&path) {
            ensure!(metadata.is_file(), "is not a file; name one, such as player.json");
            ensure!(!metadata.permissions().readonly(), "is read-only; use a copy");
            // Before the lock, so that nothing is left beside a file that is not a save.
            Adaptive::load(&files::read_text(&path, MAX_BYTES)?)?;
        }
        path.parent().map_or(Ok(()), fs::create_dir_all).context(UNWRITABLE)?;
        let lock = File::create(path.with_added_extension("tightrope-lock")).context(UNWRITABLE)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!("is in use; end the other `tightrope direct`"),
            Err(TryLockError::Error(error)) => Err(error).context("cannot be locked; move it"),
        }
    }

    fn read(&self, wanted: &Adaptive) -> Result<Adaptive> {
        let saved = Adaptive::load(&files::read_text(&self.path, MAX_BYTES)?)?;
        let flags = |it: &Adaptive| {
            format!(
                "--director {} --levels {} --target {}",
                it.director(),
                it.levels(),
                it.target()
            )
        };
        let made_with = flags(&saved);
        ensure!(
            made_with == flags(wanted),
            "was made with {made_with}; use those, or another file"
        );
        ensure!(
            saved.repeat() == wanted.repeat(),
            "was made with another --repeat; use that, or another file"
        );
        let profile = |it: &Adaptive| -> Result<Value> {
            Ok(serde_json::from_str::<Value>(&it.save())?["state"]["profile"].take())
        };
        let given = profile(wanted)?;
        ensure!(
            given.is_null() || given == profile(&saved)?,
            "was not made with this --profile; use the one that it was made with, or another file"
        );
        Ok(saved)
    }

    fn replace_by_way_of(&self, draft: &Path, save: &str) -> io::Result<()> {
        let mut file = File::create(draft)?;
        if let Ok(metadata) = fs::metadata(&self.path) {
            file.set_permissions(metadata.permissions())?;
        }
        file.write_all(format!("{save}\n").as_bytes())?;
        // Otherwise a power cut could leave the new name on an empty file.
        file.sync_data()?;
        drop(file);
        fs::rename(draft, &self.path)
    }
}
