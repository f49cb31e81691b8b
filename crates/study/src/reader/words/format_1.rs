//! The rows of a table that has no ids. They are kept as they are, so that a protocol's hash holds.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail};

use super::cells::{check_whole, misread, stray_braces, without_guard};
use crate::{
    messages::format_1::Phrase,
    reader::fields::nearest,
    table::{Column, Row},
};

static PHRASES: LazyLock<Vec<String>> =
    LazyLock::new(|| Phrase::all().map(|phrase| phrase.unnamed()).collect());

/// The English, and what stands in its place.
pub fn read_row(row: Row, [english, text]: [&Column; 2]) -> Result<(String, String)> {
    let phrase = row.read(english, phrase)?;
    let own = row.read(text, |cell| {
        check_placeholders(cell, phrase.matches("{}").count())?;
        check_whole(cell, phrase, |first| PHRASES.iter().any(|it| it == first))?;
        // A translator may have copied the apostrophe of the English cell.
        Ok(if row.text(english).starts_with('\'') { without_guard(cell) } else { cell })
    })?;
    Ok((phrase.to_owned(), own.to_owned()))
}

fn phrase(cell: &str) -> Result<&'static str> {
    let (cell, all) = (without_guard(cell), || PHRASES.iter().map(String::as_str));
    let found = (all().find(|it| *it == cell))
        .or_else(|| all().find(|it| it.eq_ignore_ascii_case(cell) || misread(it) == cell));
    found.with_context(|| match nearest(cell, &Vec::from_iter(all())) {
        Some(phrase) if !cell.contains('{') || cell.contains("{}") => {
            format!("did you mean `{phrase}`?")
        }
        _ => "use a row from `tightrope study words`, and keep its `id` column".into(),
    })
}

/// Each of the English's `parts` needs a place, and nothing else may look like one.
fn check_placeholders(text: &str, parts: usize) -> Result<()> {
    let mut rest = text.to_owned();
    for part in 1..=parts {
        let numbered = format!("{{{part}}}");
        rest = if rest.contains(&numbered) {
            rest.replace(&numbered, " ")
        } else if rest.contains("{}") {
            rest.replacen("{}", " ", 1)
        } else {
            let rest =
                (1..=parts).fold(rest, |rest, part| rest.replace(&format!("{{{part}}}"), " "));
            let stray =
                stray_braces(&rest).map(|it| format!("`{it:.20}` stands for nothing, and "));
            bail!(
                "{}part {part} of the English's {parts} has no place; add `{{}}` or `{numbered}`",
                stray.unwrap_or_default()
            );
        };
    }
    if let Some(stray) = stray_braces(&rest) {
        bail!("`{stray:.20}` stands for nothing, as the English has {parts} of `{{}}`; remove it");
    }
    Ok(())
}
