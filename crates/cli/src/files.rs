use std::{fs, io::Read, path::Path};

use anyhow::{Context, Result, ensure};

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    const UNREADABLE: &str = "cannot be read; check the path";
    let too_large = || format!("is larger than the limit of {} MiB; split it", limit >> 20);
    let file = fs::File::open(path).context(UNREADABLE)?;
    ensure!(file.metadata().context(UNREADABLE)?.len() <= limit as u64, too_large());
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).context(UNREADABLE)?;
    ensure!(bytes.len() <= limit, too_large());
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Writes a file, and any folders above it that are missing.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("{}: cannot be written; choose another path", path.display()))
}
