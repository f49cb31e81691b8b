//! What a spreadsheet does to a cell, and the checks of a translator's text.

use anyhow::{Result, bail, ensure};
use encoding_rs::WINDOWS_1252;

use super::english::Original;
use crate::messages::{
    format_1,
    translations::{COUNT, OTHER, names, split_text},
};

/// Fluent gives up on a text with many more.
const MOST_ARGUMENTS: usize = 20;

/// With an apostrophe before it, where a spreadsheet would not take it for text.
pub fn guarded(text: &str) -> String {
    if would_be_converted(text) { format!("'{text}") } else { text.to_owned() }
}

pub fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| would_be_converted(rest)).unwrap_or(cell)
}

/// Whether a spreadsheet could take it for a formula, a number, a date or a truth value.
fn would_be_converted(text: &str) -> bool {
    text.starts_with(|it: char| "=+-@".contains(it) || it.is_ascii_digit())
        || ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// What Excel makes of a table that has no byte-order mark.
pub fn misread(text: &str) -> String {
    WINDOWS_1252.decode_without_bom_handling(text.as_bytes()).0.into_owned()
}

/// Refuses a cell that was damaged in saving. `begins_row` knows the first cell of any row.
pub fn check_whole(cell: &str, english: &str, begins_row: impl Fn(&str) -> bool) -> Result<()> {
    for sign in english.matches(|it: char| !it.is_ascii()) {
        let garbled = misread(sign);
        ensure!(!cell.contains(&garbled), "`{garbled}` is a garbled `{sign}`; type it again");
    }
    let is_row = |line: &str| line.split_once([',', ';', '\t']).is_some_and(|it| begins_row(it.0));
    ensure!(
        !cell.lines().skip(1).any(is_row),
        "it takes in the next row; close its quotation mark, or remove it"
    );
    Ok(())
}

/// The text with each argument as `{name}`. Each needs a place, and nothing else may look like one.
pub fn with_names(cell: &str, original: &Original, form: &str) -> Result<String> {
    let needed = names(original.text(OTHER));
    let mut allowed = needed.clone();
    allowed.extend(Some(COUNT).filter(|_| original.is_counted() && !needed.contains(&COUNT)));
    let spelt = |part: &str| match part.rsplit_once('{').filter(|_| part.ends_with('}')) {
        Some((before, name)) => format!("{before}{{{}", name.replace(' ', "").to_lowercase()),
        None => part.to_owned(),
    };
    let text =
        format_1::with_names(&String::from_iter(cell.split_inclusive('}').map(spelt)), &needed);

    let (parts, end) = split_text(&text);
    let unknown = parts.iter().find(|(_, name)| !allowed.contains(name));
    let plain = String::from_iter(parts.iter().flat_map(|(before, _)| [before, " "])) + end;
    if let Some(stray) = unknown.map(|(_, name)| format!("{{{name}}}")).or(stray_braces(&plain)) {
        let offered = Vec::from_iter(allowed.iter().map(|name| format!("`{{{name}}}`"))).join(", ");
        let cure =
            if allowed.is_empty() { "remove it".to_owned() } else { format!("use only {offered}") };
        bail!("`{stray:.20}` stands for nothing; {cure}");
    }
    // A form for some counts only can spell its count out.
    let may_lack = |name: &str| name == COUNT && form != OTHER;
    if let Some(name) = needed.iter().find(|it| !names(&text).contains(it) && !may_lack(it)) {
        bail!("`{{{name}}}` has no place; add it");
    }
    ensure!(
        parts.len() <= MOST_ARGUMENTS,
        "it has over {MOST_ARGUMENTS} parts in braces; use fewer"
    );
    Ok(text)
}

/// The first brace, or pair of them.
pub fn stray_braces(text: &str) -> Option<String> {
    let rest = &text[text.find(['{', '}', '｛', '｝'])?..];
    Some(rest.split_inclusive(['}', '｝']).next()?.to_owned())
}
