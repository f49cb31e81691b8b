//! A factor's score is the mean of its items, so they must be alike.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::{protocol::Item, table::letters};

#[derive(Default)]
pub struct Factors {
    /// The first item of each score, with its line, by the name under which the analysis joins them.
    firsts: BTreeMap<String, (usize, Item)>,
    /// The first spelling of each factor, with its line.
    spellings: BTreeMap<String, (usize, String)>,
}

impl Factors {
    pub fn add(&mut self, line: usize, item: &Item) -> Result<()> {
        // An item on points with no factor is scored alone, under its id.
        let is_scored = item.factor.is_some() || item.scale.range().is_some();
        if !is_scored || item.expected.is_check() {
            return Ok(());
        }
        if let Some(name) = &item.factor {
            let key = letters(name.trim_end_matches(['.', ':']));
            let (first_line, first) = self.spellings.entry(key).or_insert((line, name.clone()));
            ensure!(
                name.to_lowercase() == first.to_lowercase(),
                "line {line}: the factor `{name:.40}` is `{first:.40}` on line {first_line}; spell them alike, or copy that cell"
            );
        }
        let name = item.factor.as_ref().unwrap_or(&item.id);
        let (first_line, first) =
            self.firsts.entry(name.to_lowercase()).or_insert_with(|| (line, item.clone()));
        if *first_line == line {
            return Ok(());
        }
        ensure!(
            item.factor.is_some() && first.factor.is_some(),
            "line {line}: `{name:.40}` also names the score of line {first_line}; give both items that `factor`, or rename one"
        );
        let [own, firsts] = [item, first].map(range);
        ensure!(
            own == firsts,
            "line {line}: the factor `{name:.40}` would average {own} with {firsts} on line {first_line}; give its items one scale, or split it"
        );
        Ok(())
    }
}

fn range(item: &Item) -> String {
    if let Some([least, most]) = item.scale.range() {
        return format!("`{least} to {most}`");
    }
    let end =
        |word: &str, end: Option<f64>| end.map(|it| format!(" {word} {it}")).unwrap_or_default();
    format!("a number{}{}", end("from", item.min), end("up to", item.max))
}
