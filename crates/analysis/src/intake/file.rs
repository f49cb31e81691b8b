//! Finds the logs in a file: one log, a bundle, or a zip of either.

use std::io::{BufRead, BufReader, Read, Seek};

use zip::ZipArchive;

use super::{Fault, MAX_LOGS_IN_FILE, Source, split::split, text::Text};

/// The text of one log, which has not been looked into yet.
pub struct Found {
    pub source: Source,
    pub text: String,
}

/// Calls `take` with each log, and with each part that cannot be read.
///
/// `limit` is of the bytes in the file, and of those that a zip unpacks to.
pub fn read_file(
    name: &str,
    file: impl Read + Seek,
    limit: u64,
    mut take: impl FnMut(Result<Found, Fault>),
) {
    let (mut file, mut room) = (BufReader::new(file), MAX_LOGS_IN_FILE);
    match file.fill_buf() {
        Ok(start) if is_zip(start) => {
            if let Err(message) = read_zip(name, file, limit, &mut take) {
                take(Err(Fault::new(Source::file(name), message)));
            }
        }
        Ok(_) => split(name, Text::new(file.take(limit)), &mut room, &mut take),
        Err(error) => take(Err(Fault::unreadable(name, error))),
    }
}

/// Whether a file or folder is one that a system leaves among a user's own.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Whether a file's name is a table's. A workbook counts, so that the table's reader can say the cure.
pub fn is_table(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, it)| it);
    let tables = ["csv", "tsv", "tab", "txt", "xlsx", "xls", "ods"];
    tables.iter().any(|it| it.eq_ignore_ascii_case(extension))
}

/// Whether a file that has a table's name holds logs all the same, as JATOS's text export does.
pub fn begins_as_log(start: &str) -> bool {
    start.trim_start_matches('\u{feff}').trim_start().starts_with("{\"")
}

fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

fn read_zip(
    name: &str,
    mut file: impl Read + Seek,
    limit: u64,
    take: &mut dyn FnMut(Result<Found, Fault>),
) -> Result<(), String> {
    file.rewind().or(Err("a zip cannot be read from a pipe; name its file"))?;
    let mut zip = ZipArchive::new(file).map_err(|error| {
        format!("it is a zip that is cut off or damaged ({error}); download it again")
    })?;
    if ["[Content_Types].xml", "mimetype"].iter().any(|it| zip.index_for_name(it).is_some()) {
        return Err("it is a workbook or a document, not a Tightrope log; leave it out".into());
    }
    let too_large =
        || format!("it unpacks to over the limit of {} MiB; unzip it first", limit >> 20);
    if zip.len() > MAX_LOGS_IN_FILE {
        return Err(format!("it has over the limit of {MAX_LOGS_IN_FILE} files; unzip it first"));
    }
    if zip.decompressed_size().is_some_and(|size| size > limit.into()) {
        return Err(too_large());
    }
    let (mut left, mut room, mut is_empty) = (limit, MAX_LOGS_IN_FILE, true);
    for at in 0..zip.len() {
        let path =
            zip.name_for_index(at).and_then(Result::ok).unwrap_or_default().replace('\\', "/");
        if path.ends_with('/') || path.split('/').any(is_clutter) {
            continue;
        }
        is_empty = false;
        let name = format!("{name}/{path:.300}");
        let mut refuse = |message: String| take(Err(Fault::new(Source::file(&name), message)));
        let mut entry = match zip.by_index(at) {
            // A zip may lie about its sizes, so what comes out of it is counted too.
            Ok(entry) => BufReader::new(entry.take(left)),
            Err(error) => {
                refuse(format!("it cannot be unpacked ({error}); unzip it first"));
                continue;
            }
        };
        if entry.fill_buf().is_ok_and(is_zip) {
            refuse("it is a zip inside a zip; unzip the outer one first".into());
        } else {
            split(&name, Text::new(&mut entry), &mut room, take);
        }
        left = entry.get_ref().limit();
        if left == 0 {
            return Err(too_large());
        }
    }
    if is_empty { Err("the zip holds no files; download it again".into()) } else { Ok(()) }
}
