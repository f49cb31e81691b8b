//! The table in which a researcher gives our messages in other words.

mod cells;
mod english;
mod format_1;
mod plurals;
mod template;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use self::plurals::FORMS;
pub use self::{english::English, plurals::is_language_tag, template::template};
use super::fields::nearest;
use crate::{
    messages::translations::{COUNT, OTHER, Translations, split_key},
    table::{Column, Row, Sheet},
};

const NEEDED: [&str; 2] = ["english", "text"];
const ID: &str = "id";
const NOTES: [&str; 4] = ["notes", "note", "comments", "comment"];
const MAX_ROWS: usize = 5000;

/// The rows of a table that are filled in. One of the two is empty.
#[derive(Default)]
pub struct Words {
    /// Of a table of format 1.
    pub by_english: BTreeMap<String, String>,
    pub by_id: Translations,
}

impl Words {
    /// The table, or every mistake in it.
    pub fn read(bytes: &[u8], english: &English) -> Result<Self, Vec<anyhow::Error>> {
        let sheet = Sheet::read(bytes, &NEEDED, MAX_ROWS).map_err(|error| vec![error])?;
        let [ours, text] = NEEDED.map(|name| sheet.column(&[name]).map_err(|error| vec![error]));
        let (ours, text) = (ours?, text?);
        let is_known =
            |it: &Column| NEEDED.iter().chain(&NOTES).chain([&ID]).any(|name| it.is(name));
        let others = Vec::from_iter(sheet.columns().filter(|it| !is_known(it)));
        // A table of format 1 may have a column of the researcher's own ids.
        let has_ours =
            |id: &Column| sheet.rows().any(|row| english.has(&row.text(id).to_lowercase()));
        let id = sheet.optional_column(ID).map_err(|error| vec![error])?.filter(has_ours);

        let mut rows = BTreeMap::new();
        let mut add = |row: Row| {
            if !row.has(&text) {
                return check_nothing_is_lost(row, &others);
            }
            let (key, own) = match &id {
                Some(id) => read_row(row, [id, &text], english)?,
                None => format_1::read_row(row, [&ours, &text])?,
            };
            let earlier = rows.insert(key.clone(), own.clone());
            ensure!(
                earlier.is_none_or(|it| it == own),
                "line {}: `{key}` has two texts; keep one",
                row.line
            );
            Ok(())
        };
        let mut mistakes = Vec::from_iter(sheet.rows().filter_map(|row| add(row).err()));
        if id.is_some() && mistakes.is_empty() {
            mistakes.extend(rows.keys().filter_map(|key| check_plural_is_whole(key, &rows).err()));
        }
        match id {
            _ if !mistakes.is_empty() => Err(mistakes),
            Some(_) => Ok(Self { by_id: rows, ..Self::default() }),
            None => Ok(Self { by_english: rows, ..Self::default() }),
        }
    }

    /// What is no mistake, but worth knowing.
    pub fn notes(&self, language: &str, english: &English) -> Vec<String> {
        let (filled, forms) = (self.translations(), plurals::of(language));
        let keys = english.iter().flat_map(|it| forms.iter().map(|(form, _)| it.key(form)));
        let mut lacking = Vec::from_iter(keys.filter(|key| !filled.contains_key(key)));
        lacking.dedup();
        let unused = Vec::from_iter(self.by_id.keys().filter(|key| !english.has(key)));
        let lacking = lacking.first().map(|first| {
            format!(
                "Rows of `words` with no text: {}, such as `{first}`. If the table lacks them, `tightrope study words --language {language:.20} TABLE` adds them",
                lacking.len()
            )
        });
        let unused = unused.first().map(|first| {
            format!(
                "Rows of `words` that this release never shows: {}, such as `{first:.60}`",
                unused.len()
            )
        });
        lacking.into_iter().chain(unused).collect()
    }

    fn translations(&self) -> Translations {
        let mut translations = crate::messages::format_1::upgrade(&self.by_english);
        translations.extend(self.by_id.clone());
        translations
    }
}

fn read_row(row: Row, [id, text]: [&Column; 2], english: &English) -> Result<(String, String)> {
    let key = row.read(id, |cell| key(cell, english))?;
    let own = row.read(text, |cell| {
        let (id, form) = split_key(&key);
        // An earlier release's message. Its row is kept, so that the protocol's hash holds.
        let Some(original) = english.get(id) else { return Ok(cell.to_owned()) };
        let is_row = |first: &str| english.iter().any(|it| it.has_text(first));
        cells::check_whole(cell, original.text(OTHER), is_row)?;
        cells::with_names(cells::without_guard(cell), original, form.unwrap_or(OTHER))
    })?;
    Ok((key, own))
}

/// As a template spells it.
fn key(cell: &str, english: &English) -> Result<String> {
    let cell = cell.to_lowercase().replace(' ', "");
    let (id, form) = split_key(&cell);
    let Some(original) = english.get(id) else {
        let is_id = id.starts_with(|it: char| it.is_ascii_lowercase())
            && cell.chars().all(|it| it.is_ascii_alphanumeric() || "-[]".contains(it))
            && id.contains('-');
        let ids = Vec::from_iter(english.iter().map(|it| it.id.as_str()));
        return match nearest(id, &ids).filter(|near| strsim::osa_distance(near, id) == 1) {
            Some(near) => bail!("did you mean `{near}`?"),
            None => is_id.then_some(cell.clone()).context("use an id from `tightrope study words`"),
        };
    };
    let form = form.unwrap_or(OTHER);
    ensure!(
        form == OTHER || original.is_counted(),
        "it has no `{{{COUNT}}}`, so no plurals; write `{id}`"
    );
    let form = form.parse::<u16>().map_or(form.to_owned(), |count| count.to_string());
    ensure!(
        FORMS.contains(&&*form) || form.parse::<u16>().is_ok(),
        "between the brackets, write a count or one of {}",
        FORMS.join(", ")
    );
    Ok(original.key(&form))
}

/// Without its general form, a message would be in English for some counts.
fn check_plural_is_whole(key: &str, rows: &Translations) -> Result<()> {
    let (id, form) = split_key(key);
    let other = format!("{id}[{OTHER}]");
    ensure!(
        form.is_none() || rows.contains_key(&other),
        "`{key}` has a text and `{other}` has none; fill that in too"
    );
    Ok(())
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
