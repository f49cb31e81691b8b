//! The table of phrases that a protocol replaces.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::WINDOWS_1252;

use super::fields::nearest;
use crate::table::{Column, Row, Sheet};

/// Every phrase of ours that a participant may read, one to a line.
const PHRASES: &str = include_str!("phrases.txt");
const COLUMNS: [&str; 2] = ["english", "text"];
const NOTES: [&str; 4] = ["notes", "note", "comments", "comment"];
const MAX_ROWS: usize = 5000;
/// Without it, Excel reads UTF-8 as Windows-1252.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A table to fill in.
pub fn template() -> Result<String> {
    let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    table.write_record(COLUMNS)?;
    for phrase in PHRASES.lines() {
        let guard = if would_be_converted(phrase) { "'" } else { "" };
        table.write_record([&format!("{guard}{phrase}"), ""])?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

/// The rows that are filled in, or every mistake.
pub fn read(bytes: &[u8]) -> Result<BTreeMap<String, String>, Vec<anyhow::Error>> {
    let sheet = Sheet::read(bytes, &COLUMNS, MAX_ROWS).map_err(|error| vec![error])?;
    let [english, text] = COLUMNS.map(|name| sheet.column(&[name]).map_err(|error| vec![error]));
    let (english, text) = (english?, text?);
    let is_known = |it: &Column| COLUMNS.iter().chain(&NOTES).any(|name| it.is(name));
    let others = Vec::from_iter(sheet.columns().filter(|it| !is_known(it)));

    let mut words = BTreeMap::new();
    let mut add = |row: Row| {
        if !row.has(&text) {
            return check_nothing_is_lost(row, &others);
        }
        let phrase = row.read(&english, phrase)?;
        let is_guarded = row.text(&english).starts_with('\'');
        let ours = row.read(&text, |cell| translation(cell, phrase, is_guarded))?;
        let earlier = words.insert(phrase.to_owned(), ours.to_owned());
        ensure!(
            earlier.is_none_or(|it| it == ours),
            "line {}: `{phrase}` has two texts; keep one",
            row.line
        );
        Ok(())
    };
    let mistakes = Vec::from_iter(sheet.rows().filter_map(|row| add(row).err()));
    if mistakes.is_empty() { Ok(words) } else { Err(mistakes) }
}

/// Whether a spreadsheet could take it for a formula, a number, a date or a truth value.
fn would_be_converted(text: &str) -> bool {
    text.starts_with(|it: char| "=+-@".contains(it) || it.is_ascii_digit())
        || ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(text))
}

fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| would_be_converted(rest)).unwrap_or(cell)
}

/// What Excel makes of a table that has no byte-order mark.
fn misread(text: &str) -> String {
    WINDOWS_1252.decode_without_bom_handling(text.as_bytes()).0.into_owned()
}

fn phrase(cell: &str) -> Result<&'static str> {
    let cell = without_guard(cell);
    let found = (PHRASES.lines().find(|it| *it == cell)).or_else(|| {
        PHRASES.lines().find(|it| it.eq_ignore_ascii_case(cell) || misread(it) == cell)
    });
    found.with_context(|| match nearest(cell, &Vec::from_iter(PHRASES.lines())) {
        Some(phrase) => format!("did you mean `{phrase}`?"),
        None => "use a phrase from `tightrope study words`".into(),
    })
}

/// A translator may have copied the apostrophe of an English cell that `is_guarded`.
fn translation<'a>(cell: &'a str, phrase: &str, is_guarded: bool) -> Result<&'a str> {
    check_placeholders(cell, phrase.matches("{}").count())?;
    for sign in phrase.matches(|it: char| !it.is_ascii()) {
        let garbled = misread(sign);
        ensure!(!cell.contains(&garbled), "`{garbled}` is a garbled `{sign}`; type it again");
    }
    let is_row = |line: &str| {
        line.split_once([',', ';', '\t'])
            .is_some_and(|(first, _)| PHRASES.lines().any(|it| it == first))
    };
    ensure!(
        !cell.lines().skip(1).any(is_row),
        "it takes in the next row; close its quotation mark, or remove it"
    );
    Ok(if is_guarded { without_guard(cell) } else { cell })
}

/// Each of the English's `parts` needs a place, and nothing else may look like one.
fn check_placeholders(text: &str, parts: usize) -> Result<()> {
    // As the page fills them in: by number where there is one, and otherwise the next `{}`.
    let mut rest = text.to_owned();
    for part in 1..=parts {
        let numbered = format!("{{{part}}}");
        rest = if rest.contains(&numbered) {
            rest.replace(&numbered, " ")
        } else if rest.contains("{}") {
            rest.replacen("{}", " ", 1)
        } else {
            let stray = stray_braces(&rest.replace("{}", " "), parts)
                .map(|it| format!("`{it:.20}` stands for nothing, and "));
            bail!(
                "{}part {part} of the English's {parts} has no place; add `{{}}` or `{numbered}`",
                stray.unwrap_or_default()
            );
        };
    }
    if let Some(stray) = stray_braces(&rest, 0) {
        bail!("`{stray:.20}` stands for nothing, as the English has {parts} of `{{}}`; remove it");
    }
    Ok(())
}

/// The first brace, or pair of them, that does not number one of so many `parts`.
fn stray_braces(text: &str, parts: usize) -> Option<String> {
    let text =
        (1..=parts).fold(text.to_owned(), |text, part| text.replace(&format!("{{{part}}}"), " "));
    let rest = &text[text.find(['{', '}', '｛', '｝'])?..];
    Some(rest.split_inclusive(['}', '｝']).next()?.to_owned())
}

/// A row with no `text` stays in English, so a translation in another column would be lost.
fn check_nothing_is_lost(row: Row, others: &[Column]) -> Result<()> {
    if let Some(column) = others.iter().find(|it| row.has(it)) {
        bail!(
            "line {}: `text` is empty, and `{:.40}` is in column {}; move it to `text`, or call that column `notes`",
            row.line,
            row.text(column),
            column.number()
        );
    }
    Ok(())
}
