//! Reading and writing the files that users name. A reader's caller adds the path to its error.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Read},
    path::Path,
    sync::Mutex,
};

use anyhow::{Context, Result, bail, ensure};
use file_id::{FileId, get_file_id};
use tightrope_adapt::Settings;
use tightrope_session::{Log, MAX_FILE_BYTES};

/// The files that this run has opened, which its output must never replace.
static INPUTS: Mutex<BTreeSet<FileId>> = Mutex::new(BTreeSet::new());

/// Opens an input, and remembers it as one.
pub fn open(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    // A terminal or a pipe may well be both read and written.
    if file.metadata()?.is_file() {
        INPUTS.lock().expect("no holder of the lock panics").insert(get_file_id(path)?);
    }
    Ok(file)
}

/// Whether this run opened the file, under any name.
pub fn was_read(path: &Path) -> bool {
    let inputs = INPUTS.lock().expect("no holder of the lock panics");
    get_file_id(path).is_ok_and(|id| inputs.contains(&id))
}

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    const UNREADABLE: &str = "cannot be read; check the path";
    let too_large = || format!("is larger than the limit of {} MiB; split it", limit >> 20);
    let file = open(path).context(UNREADABLE)?;
    ensure!(file.metadata().context(UNREADABLE)?.len() <= limit as u64, too_large());
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).context(UNREADABLE)?;
    ensure!(bytes.len() <= limit, too_large());
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads text that participants will see, so that no letter of it may be garbled.
pub fn read_utf8(path: &Path, limit: usize) -> Result<String> {
    let text = read_text(path, limit)?;
    if let Some(line) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        bail!(
            "line {}: it is not UTF-8; save it as UTF-8, which spreadsheets call \"CSV UTF-8\"",
            line + 1
        );
    }
    Ok(text)
}

pub fn read_logs(path: &Path) -> Result<Vec<Log>> {
    Ok(tightrope_session::read_logs(&read_text(path, MAX_FILE_BYTES)?)?)
}

pub fn read_settings(path: &Path) -> Result<Settings> {
    let text = read_text(path, Settings::MAX_BYTES)?;
    serde_json::from_str(&text).context("settings must be one JSON object")
}

/// Writes a file, and any folders above it that are missing.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| unwritable(path))
}

pub fn unwritable(path: &Path) -> String {
    format!("{}: cannot be written; choose another path", path.display())
}
