//! Which rows are tested. The tables from `analyze` keep everyone, and mark who is who.

use anyhow::{Context, Result, bail, ensure};
use tightrope_study::table::{Column, Row, Sheet};

use super::{Options, names::Names};

/// Rows that differ in one of these are not alike, so the user chooses.
const KINDS: [&str; 3] = ["study", "simulated", "protocol_hash"];
const INCLUDED: &str = "included";
const SHOWN: usize = 6;

/// The value of `--where`.
#[derive(Clone)]
pub struct Filter {
    column: String,
    value: String,
}

pub struct Selection {
    /// Each column, with the keys of the values that pass.
    filters: Vec<(Column, Vec<String>)>,
    /// Unless the user has said what to do with it.
    included: Option<Column>,
    kinds: Vec<Column>,
}

impl Filter {
    pub fn parse(given: &str) -> Result<Self> {
        let (column, value) = given.split_once('=').context("write COLUMN=VALUE")?;
        Ok(Self { column: column.trim().into(), value: value.trim().into() })
    }
}

impl Selection {
    /// `tested` are the columns that the other options name.
    pub fn new(sheet: &Sheet, options: &Options, tested: &[Column]) -> Result<Self> {
        let mut filters: Vec<(Column, Vec<String>)> = Vec::new();
        for Filter { column, value } in &options.filters {
            let (column, key) = (super::column(sheet, column)?, Names::key(value));
            let cells = || sheet.rows().map(|row| row.text(&column));
            ensure!(
                cells().any(|cell| Names::key(cell) == key),
                "no row has `{value}` in `{}`, which holds {}",
                column.name,
                list(&Names::from_iter(cells()))
            );
            match filters.iter_mut().find(|(known, _)| *known == column) {
                Some((_, keys)) => keys.push(key),
                None => filters.push((column, vec![key])),
            }
        }
        let mut settled = tested.to_vec();
        settled.extend(filters.iter().map(|(column, _)| column.clone()));
        for name in &options.pool {
            settled.push(super::column(sheet, name)?);
        }
        // Studies that the user has put together differ in their protocols as a matter of course.
        let has_several_studies = settled.iter().any(|column| {
            column.is("study") && !filters.iter().any(|it| it.0 == *column && it.1.len() == 1)
        });
        let unsettled = |name: &str| {
            let is_settled = settled.iter().any(|column| column.is(name))
                || name == "protocol_hash" && has_several_studies;
            if is_settled { Ok(None) } else { sheet.optional_column(name) }
        };
        let kinds = KINDS.into_iter().filter_map(|name| unsettled(name).transpose());
        Ok(Self { kinds: kinds.collect::<Result<_>>()?, included: unsettled(INCLUDED)?, filters })
    }

    pub fn is_chosen(&self, row: &Row) -> bool {
        self.filters.iter().all(|(column, keys)| keys.contains(&Names::key(row.text(column))))
    }

    /// Excel saves FALSE in its own language.
    pub fn is_excluded(&self, row: &Row) -> bool {
        const NO: [&str; 12] = [
            "false", "f", "no", "0", "falsch", "faux", "falso", "onwaar", "falskt", "fałsz",
            "ложь", "yanliş",
        ];
        self.included.as_ref().is_some_and(|it| NO.contains(&&*row.text(it).to_lowercase()))
    }

    /// Refuses rows of more than one kind.
    pub fn check_alike(&self, rows: &[Row]) -> Result<()> {
        for column in &self.kinds {
            let cells = rows.iter().map(|row| row.text(column));
            let values = Names::from_iter(cells.filter(|cell| !cell.is_empty()));
            if let [first, _, ..] = values.first_spellings[..] {
                let name = &column.name;
                bail!(
                    "the rows differ in `{name}` ({}); choose one, as in --where \"{name}={first:.80}\", or test them together with --pool {name}",
                    list(&values)
                );
            }
        }
        Ok(())
    }
}

fn list(values: &Names) -> String {
    let shown = values.first_spellings.iter().take(SHOWN).map(|it| format!("`{it:.80}`"));
    let more = if values.first_spellings.len() > SHOWN { " and more" } else { "" };
    Vec::from_iter(shown).join(", ") + more
}
