//! An instrument's columns. One that we don't know is a mistake, since its cells would be lost.

use anyhow::{Error, anyhow};

use crate::{
    reader::fields::nearest,
    table::{Column, Sheet, letters},
};

pub const NAMES: [&str; 12] = [
    "id", "text", "scale", "labels", "factor", "reversed", "optional", "expected", "min", "max",
    "shuffle", "notes",
];

/// Parts of the names that other tools give our columns. The first that fits counts.
const OTHER_NAMES: [(&str, &[&str]); 12] = [
    ("shuffle", &["random"]),
    ("reversed", &["revers", "invert", "recode", "keyed", "flip"]),
    ("factor", &["subscale", "dimension", "construct", "facet", "domain", "category", "group"]),
    ("expected", &["correct", "attention", "check", "answerkey", "rightanswer", "pass"]),
    ("optional", &["required", "mandatory", "skip"]),
    ("labels", &["anchor", "options", "choices", "responses", "answers"]),
    ("notes", &["comment", "remark", "source", "reference", "citation"]),
    ("min", &["minimum", "lowest", "least"]),
    ("max", &["maximum", "highest", "most"]),
    ("id", &["name", "code", "variable", "itemid"]),
    ("scale", &["type", "range", "points", "format"]),
    ("text", &["question", "wording", "statement", "prompt", "item"]),
];

pub struct Columns {
    pub id: Column,
    pub text: Column,
    pub scale: Column,
    pub labels: Option<Column>,
    pub factor: Option<Column>,
    pub reversed: Option<Column>,
    pub optional: Option<Column>,
    pub expected: Option<Column>,
    pub min: Option<Column>,
    pub max: Option<Column>,
    pub shuffle: Option<Column>,
}

impl Columns {
    pub fn of(sheet: &Sheet) -> Result<Self, Vec<Error>> {
        let strangers = sheet.columns().filter(|column| !NAMES.iter().any(|name| column.is(name)));
        let mistakes = Vec::from_iter(strangers.filter_map(|column| mistake(sheet, &column)));
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        Self::find(sheet).map_err(|error| vec![error])
    }

    fn find(sheet: &Sheet) -> anyhow::Result<Self> {
        Ok(Self {
            id: sheet.column(&["id"])?,
            text: sheet.column(&["text"])?,
            scale: sheet.column(&["scale"])?,
            labels: sheet.optional_column("labels")?,
            factor: sheet.optional_column("factor")?,
            reversed: sheet.optional_column("reversed")?,
            optional: sheet.optional_column("optional")?,
            expected: sheet.optional_column("expected")?,
            min: sheet.optional_column("min")?,
            max: sheet.optional_column("max")?,
            shuffle: sheet.optional_column("shuffle")?,
        })
    }
}

/// Spreadsheets save empty columns with no name, and those are no mistake.
fn mistake(sheet: &Sheet, stranger: &Column) -> Option<Error> {
    let (line, name) = (sheet.header_line(), &stranger.name);
    if name.is_empty() {
        let row = sheet.rows().find(|row| row.has(stranger))?;
        return Some(anyhow!(
            "line {}: `{:.40}` is in column {}, which has no name; name it, or call it `notes`",
            row.line,
            row.text(stranger),
            stranger.number()
        ));
    }
    let plain = letters(name);
    let other = OTHER_NAMES.iter().find(|(_, parts)| parts.iter().any(|it| plain.contains(it)));
    let cure = match other.map(|(ours, _)| *ours).or_else(|| nearest(name, &NAMES)) {
        Some("optional") if !plain.starts_with("opt") && !plain.contains("skip") => {
            "did you mean `optional`? It says `yes` for an item that may be skipped".into()
        }
        Some(ours) => format!("did you mean `{ours}`?"),
        None => format!("use one of: {}", NAMES.join(", ")),
    };
    Some(anyhow!("line {line}: the column `{name:.40}` has no meaning here; {cure}"))
}
