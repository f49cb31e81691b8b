//! Writes a table to fill in.

use anyhow::{Result, ensure};

use super::{English, ID, NEEDED, NOTES, Words, cells::guarded, plurals};
use crate::messages::translations::{OTHER, split_key};

/// Without it, Excel reads UTF-8 as Windows-1252.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const EXAMPLES: usize = 5;

/// A row for each message and each plural form of `language`, with the texts of an `earlier` table.
pub fn template(english: &English, language: &str, earlier: &Words) -> Result<String> {
    ensure!(
        plurals::is_language_tag(language),
        "`{language:.20}` is no language tag; use one such as pl or pt-BR"
    );
    let (forms, mut texts) = (plurals::of(language), earlier.translations());
    let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    table.write_record(NEEDED.into_iter().chain([ID, NOTES[0]]))?;
    for original in english.iter() {
        // Format 1 had no plural forms where English has none.
        if let Some(text) = texts.remove(&original.id) {
            texts.insert(original.key(OTHER), text);
        }
        let mut rows = Vec::new();
        if original.is_counted() {
            rows.extend(forms.iter().map(|(form, counts)| (original.key(form), examples(counts))));
        } else {
            rows.push((original.id.clone(), original.comment.clone()));
        }
        let own = texts.keys().filter(|key| split_key(key).0 == original.id);
        let more = Vec::from_iter(own.filter(|key| rows.iter().all(|(it, _)| it != *key)).cloned());
        for (key, note) in rows.into_iter().chain(more.into_iter().map(|key| (key, String::new())))
        {
            let ours = original.text(split_key(&key).1.unwrap_or(OTHER));
            let text = texts.get(&key).map_or("", String::as_str);
            table.write_record([guarded(ours), guarded(text), key, note])?;
        }
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn examples(counts: &[u32]) -> String {
    let shown = Vec::from_iter(counts.iter().take(EXAMPLES).map(u32::to_string)).join(", ");
    match counts.len() {
        0 => "For any other count".to_owned(),
        1..=EXAMPLES => format!("For a count of {shown}"),
        _ => format!("For a count of {shown} and so on"),
    }
}
