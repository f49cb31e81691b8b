//! A factor's score is the mean of its items, so they must be alike.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use tightrope_session::study::protocol::{Item, Scale};

use crate::sheet::letters;

/// The first item of each factor, with its line.
#[derive(Default)]
pub struct Factors(BTreeMap<String, (usize, Item)>);

impl Factors {
    pub fn add(&mut self, line: usize, item: &Item) -> Result<()> {
        // An item on points with no factor is scored alone, under its id.
        let is_scored = item.factor.is_some() || matches!(item.scale, Scale::Points { .. });
        if !is_scored || item.expected.is_check() {
            return Ok(());
        }
        let name = name_of(item);
        let key = if item.factor.is_some() { letters(name) } else { name.to_lowercase() };
        let (first_line, first) = self.0.entry(key).or_insert_with(|| (line, item.clone()));
        if *first_line == line {
            return Ok(());
        }
        ensure!(
            item.factor.is_some() && first.factor.is_some(),
            "line {line}: `{name:.40}` also names the score of line {first_line}; give both items that `factor`, or rename one"
        );
        ensure!(
            name.to_lowercase() == name_of(first).to_lowercase(),
            "line {line}: the factor `{name:.40}` is `{:.40}` on line {first_line}; spell them alike",
            name_of(first)
        );
        let [own, firsts] = [item, first].map(range);
        ensure!(
            own == firsts,
            "line {line}: the factor `{name:.40}` would average {own} with {firsts} on line {first_line}; give its items one scale, or split it"
        );
        Ok(())
    }
}

fn name_of(item: &Item) -> &str {
    item.factor.as_ref().unwrap_or(&item.id)
}

fn range(item: &Item) -> String {
    if let Scale::Points { least, labels } = &item.scale {
        return format!("`{least} to {}`", least + labels.len() as i32 - 1);
    }
    let end =
        |word: &str, end: Option<f64>| end.map(|it| format!(" {word} {it}")).unwrap_or_default();
    format!("a number{}{}", end("from", item.min), end("up to", item.max))
}
