//! A folder's files, at any depth.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

/// Each file's path within `folder`, and its bytes.
pub fn contents(folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let read = |file: PathBuf| Ok((file.clone(), std::fs::read(folder.join(file))?));
    files(folder)?.into_iter().map(read).collect()
}

/// Their paths within `folder`, in order.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> =
        WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<_, _>>()?;
    let files = entries.iter().filter(|entry| entry.file_type().is_file());
    files.map(|file| Ok(file.path().strip_prefix(folder)?.to_owned())).collect()
}
