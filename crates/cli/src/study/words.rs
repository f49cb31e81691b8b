//! The table of phrases that a protocol replaces.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, anyhow, bail, ensure};

use super::{MAX_BYTES, fields::nearest};
use crate::{files, sheet::Sheet};

/// Every phrase of ours that a participant may read, one to a line.
const PHRASES: &str = include_str!("phrases.txt");
const COLUMNS: [&str; 2] = ["english", "text"];
const MAX_ROWS: usize = 5000;

/// A table to fill in.
pub fn template() -> Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(COLUMNS)?;
    PHRASES.lines().try_for_each(|phrase| table.write_record([phrase, ""]))?;
    Ok(String::from_utf8(table.into_inner()?)?)
}

/// The rows that are filled in, or every mistake.
pub fn read(path: &Path) -> Result<BTreeMap<String, String>, Vec<anyhow::Error>> {
    let sheet = files::read_utf8(path, MAX_BYTES)
        .and_then(|text| Sheet::parse(&text, &COLUMNS, MAX_ROWS))
        .map_err(|error| vec![error])?;
    let [english, text] = COLUMNS.map(|name| sheet.column(&[name]).map_err(|error| vec![error]));
    let (english, text, phrases) = (english?, text?, Vec::from_iter(PHRASES.lines()));
    let known = |cell: &str| match phrases
        .iter()
        .find(|it| **it == cell)
        .or(phrases.iter().find(|it| it.eq_ignore_ascii_case(cell)))
    {
        Some(phrase) => Ok(*phrase),
        None => match nearest(cell, &phrases) {
            Some(phrase) => bail!("did you mean `{phrase}`?"),
            None => bail!("use a phrase from `tightrope study words`"),
        },
    };
    let (mut words, mut mistakes) = (BTreeMap::new(), Vec::new());
    for row in sheet.rows().iter().filter(|row| row.has(&text)) {
        let read = row.read(&english, known).and_then(|phrase| {
            let ours = row.read(&text, |cell| {
                let parts = phrase.matches("{}").count();
                ensure!(
                    cell.matches('{').count() == parts,
                    "it needs {parts} of `{{}}`, as the English has"
                );
                Ok(cell.to_owned())
            })?;
            let earlier = words.insert(phrase.to_owned(), ours.clone()).filter(|it| *it != ours);
            earlier.map_or(Ok(()), |_| {
                Err(anyhow!("line {}: `{phrase}` has two texts; keep one", row.line))
            })
        });
        mistakes.extend(read.err());
    }
    if mistakes.is_empty() { Ok(words) } else { Err(mistakes) }
}
