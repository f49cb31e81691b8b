//! Finds stray quotation marks. The CSV reader accepts any, and takes whole rows into one cell.

use anyhow::{Result, anyhow};

use super::{
    records::{Record, is_line_end, records},
    text::line_ends,
};

pub const MISQUOTED: &str = "a cell begins with a quotation mark and goes on after the closing one; \
                             put the whole cell in quotation marks, and double those inside it";

/// Refuses a quote that takes in other cells. Returns the cells whose own text is in doubt.
pub fn check(record: &Record, separator: u8, width: usize) -> Result<Vec<usize>> {
    let (raw, mut misquoted) = (record.raw, Vec::new());
    if !raw.contains(&b'"') {
        return Ok(misquoted);
    }
    let cell_end =
        |from: usize| from + raw[from..].iter().take_while(|it| **it != separator).count();
    let mut start = 0;
    for index in 0..record.cells().count() {
        let mut end = start;
        if raw.get(start) == Some(&b'"') {
            let stray = || stray_quote(record.line + line_ends(&raw[..start]));
            end = closing_quote(raw, start).ok_or_else(stray)?;
            let (inside, after) = (&raw[start..end], &raw[end + 1..cell_end(end)]);
            let has_lines = inside.iter().any(is_line_end);
            if !after.trim_ascii().is_empty() {
                if has_lines || inside.contains(&separator) {
                    return Err(stray());
                }
                misquoted.push(index);
            }
            if has_lines && holds_a_row(raw, separator, width) {
                return Err(stray());
            }
        }
        start = raw.len().min(cell_end(end) + 1);
    }
    Ok(misquoted)
}

/// For a table whose separator is not known: refuses a first cell whose quote never closes.
pub fn check_closed(bytes: &[u8]) -> Result<()> {
    let is_open = |it: &Record| it.raw.starts_with(b"\"") && closing_quote(it.raw, 0).is_none();
    records(bytes, b',').find(is_open).map_or(Ok(()), |it| Err(stray_quote(it.line)))
}

/// The first quotation mark after `opening` that is not doubled.
fn closing_quote(raw: &[u8], opening: usize) -> Option<usize> {
    let mut at = opening + 1;
    loop {
        at += raw[at..].iter().position(|it| *it == b'"')?;
        if raw.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Two stray quotes make a well-formed cell. It gives itself away by a line that is as wide as
/// the table, and has its numbers where the record's first line has them.
fn holds_a_row(raw: &[u8], separator: u8, width: usize) -> bool {
    let mut lines = raw.split(is_line_end).map(|line| {
        let cells = line.split(|it| *it == separator);
        Vec::from_iter(cells.map(|cell| cell.trim_ascii().first().is_some_and(u8::is_ascii_digit)))
    });
    let first = lines.next().unwrap_or_default();
    lines.any(|line| line.len() == width && line.contains(&true) && first.starts_with(&line))
}

fn stray_quote(line: usize) -> anyhow::Error {
    anyhow!(
        "line {line}: a quotation mark opens a cell and is not closed where the cell ends; close it or remove it"
    )
}
