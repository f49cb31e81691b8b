//! Reading the files that users name. A reader's caller adds the path to its error.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Mutex,
};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_8};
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

pub const NOT_UTF_8: &str =
    "it is not UTF-8; save it as UTF-8, which spreadsheets call \"CSV UTF-8\"";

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
    let bytes = read_bytes(path, limit)?;
    ensure!(
        !is_zip_or_workbook(&bytes),
        "this is a zip or an office document, and not plain text; unpack it, or save it as text"
    );
    Ok(utf8(&without_byte_order_mark(&bytes)?)?.to_owned())
}

/// UTF-16 becomes UTF-8. Other bytes are left as they are, for the caller to check.
pub fn without_byte_order_mark(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    match Encoding::for_bom(bytes) {
        None => Ok(bytes.into()),
        Some((encoding, mark)) if encoding == UTF_8 => Ok(bytes[mark..].into()),
        Some((encoding, mark)) => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
            Ok(text.context(NOT_UTF_8)?.into_owned().into_bytes().into())
        }
    }
}

pub fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| {
        anyhow!("line {}: {NOT_UTF_8}", 1 + line_ends(&bytes[..error.valid_up_to()]))
    })
}

/// Counts them as an editor does, whichever system wrote them.
pub fn line_ends(bytes: &[u8]) -> usize {
    let pairs = bytes.windows(2).filter(|it| it == b"\r\n").count();
    bytes.iter().filter(|it| matches!(it, b'\r' | b'\n')).count() - pairs
}

/// By how it begins: a zip, as `.xlsx`, `.ods` and `.numbers` are, an old `.xls`, or gzip.
pub fn is_zip_or_workbook(bytes: &[u8]) -> bool {
    [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0", b"\x1f\x8b"].iter().any(|it| bytes.starts_with(it))
}

pub fn read_logs(path: &Path) -> Result<Vec<Log>> {
    Ok(tightrope_session::read_logs(&read_text(path, MAX_FILE_BYTES)?)?)
}

pub fn read_settings(path: &Path) -> Result<Settings> {
    let text = read_text(path, Settings::MAX_BYTES)?;
    serde_json::from_str(&text).context("settings must be one JSON object")
}
