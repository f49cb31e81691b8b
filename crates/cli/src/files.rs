//! Reading the files that users name. A reader's caller adds the path to its error.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, Result, ensure};
use file_id::{FileId, get_file_id};
use tightrope_adapt::{Profile, Settings};
use tightrope_log::{Log, MAX_FILE_BYTES};
use tightrope_study::table::{Limits, Sheet, text::decode};

const MAX_LEVEL_BYTES: usize = 4 << 20;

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

/// Reads a file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    const UNREADABLE: &str = "cannot be read; check the path";
    let too_large = || format!("is larger than the limit of {} MiB; split it", limit >> 20);
    let file = open(path).context(UNREADABLE)?;
    ensure!(file.metadata().context(UNREADABLE)?.len() <= limit as u64, too_large());
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).context(UNREADABLE)?;
    ensure!(bytes.len() <= limit, too_large());
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 that has a byte-order mark.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    decode(&read_bytes(path, limit)?)
}

pub fn read_table(path: &Path, expected: &[&str], limits: Limits) -> Result<Sheet> {
    Sheet::read(&read_bytes(path, limits.bytes)?, expected, limits.rows)
}

pub fn read_logs(path: &Path) -> Result<Vec<Log>> {
    Ok(tightrope_log::read_logs(&read_text(path, MAX_FILE_BYTES)?)?)
}

pub fn read_settings(path: &Path) -> Result<Settings> {
    let text = read_text(path, Settings::MAX_BYTES)?;
    serde_json::from_str(&text).context("settings must be one JSON object")
}

pub fn read_profile(path: &Path) -> Result<Profile> {
    Ok(Profile::from_json(&read_text(path, Profile::MAX_BYTES)?)?)
}

/// The name and text of each level. There is at least one.
pub fn read_levels(paths: &[PathBuf]) -> Result<Vec<(String, String)>> {
    let mut levels = Vec::new();
    for path in paths {
        let mut files = vec![path.clone()];
        if let Ok(entries) = fs::read_dir(path) {
            files = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
            files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")));
            files.sort();
            ensure!(
                !files.is_empty(),
                "{}: the folder has no .txt levels; add some",
                path.display()
            );
        }
        for file in files {
            let name = file.display().to_string();
            let text = read_text(&file, MAX_LEVEL_BYTES).with_context(|| name.clone())?;
            levels.push((name, text));
        }
    }
    Ok(levels)
}

/// A relative path as a site has it, with `/` between its parts.
pub fn address(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}
