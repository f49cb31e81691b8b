//! A player's save on disk. It is only ever replaced whole, and by one process at a time.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use super::player::{Player, Wanted};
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
    pub fn claim(given: &Path, wanted: &Wanted) -> Result<Self> {
        Self::lock(given, wanted).with_context(|| given.display().to_string())
    }

    /// The saved player, carried over to what is `wanted` now. If there is none, it saves `fresh`.
    pub fn resume(&self, wanted: &Wanted, fresh: Player) -> Result<Player> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.write(&fresh).map(|()| fresh)
            }
            _ => read(&self.path, wanted).with_context(|| self.path.display().to_string()),
        }
    }

    pub fn write(&self, player: &Player) -> Result<()> {
        let draft = self.path.with_added_extension("tightrope-draft");
        (self.replace_by_way_of(&draft, &player.save()))
            .inspect_err(|_| _ = fs::remove_file(&draft))
            .with_context(|| format!("{}: {UNWRITABLE}", self.path.display()))
    }

    fn lock(given: &Path, wanted: &Wanted) -> Result<Self> {
        // What a link points to is replaced, and not the link.
        let path = match given.is_symlink() {
            true => given.canonicalize().context("is a link to nothing; mend it or remove it")?,
            false => given.to_owned(),
        };
        if let Ok(metadata) = fs::metadata(&path) {
            ensure!(metadata.is_file(), "is not a file; name one, such as player.json");
            ensure!(!metadata.permissions().readonly(), "is read-only; use a copy");
            // Before the lock, so that nothing is left beside a file that is not a save.
            read(&path, wanted)?;
        }
        path.parent().map_or(Ok(()), fs::create_dir_all).context(UNWRITABLE)?;
        let lock = File::create(path.with_added_extension("tightrope-lock")).context(UNWRITABLE)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!("is in use; end the other `tightrope direct`"),
            Err(TryLockError::Error(error)) => Err(error).context("cannot be locked; move it"),
        }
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

fn read(path: &Path, wanted: &Wanted) -> Result<Player> {
    wanted.resume(&files::read_text(path, MAX_BYTES)?)
}
