//! From a file's bytes to its text.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_8};

pub const NOT_UTF_8: &str =
    "it is not UTF-8; save it as UTF-8, which spreadsheets call \"CSV UTF-8\"";

/// The text of a file that is UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    ensure!(
        !is_zip_or_workbook(bytes),
        "this is a zip or an office document, and not plain text; unpack it, or save it as text"
    );
    Ok(utf8(&without_byte_order_mark(bytes)?)?.to_owned())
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
