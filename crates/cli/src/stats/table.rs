//! A long table, sorted into groups.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use tightrope_analysis::statistics::{MAX_GROUPS, Summary};

use super::Options;
use crate::{
    files, number,
    sheet::{Column, Row, Sheet},
};

const MAX_BYTES: usize = 256 << 20;
const MAX_ROWS: usize = 1_000_000;
/// Squares of larger values overflow.
const MAX_VALUE: f64 = 1e100;

pub struct Table {
    /// In the order first met.
    pub names: Vec<String>,
    pub groups: Vec<Vec<f64>>,
    /// The same, with a place in each group for every subject.
    pub by_subject: Option<Vec<Vec<Option<f64>>>>,
    /// What was done to the rows, each under its key in the result's `notes`.
    pub notes: Vec<(&'static str, String)>,
}

/// Numbers names in the order first met, whatever their letter case and spacing.
#[derive(Default)]
struct Names {
    places: BTreeMap<String, usize>,
    first_spellings: Vec<String>,
    has_variants: bool,
}

impl Table {
    pub fn read(options: &Options) -> Result<Self> {
        let wanted = [Some(&options.value), Some(&options.group), options.subject.as_ref()];
        let wanted = Vec::from_iter(wanted.into_iter().flatten().map(|it| it.trim()));
        let distinct = BTreeSet::from_iter(wanted.iter().map(|it| it.to_lowercase()));
        ensure!(
            distinct.len() == wanted.len(),
            "one column is named twice; give each option its own"
        );
        let sheet = Sheet::parse(&files::read_text(&options.table, MAX_BYTES)?, &wanted, MAX_ROWS)?;
        let column = |name: &&str| {
            let names = Vec::from_iter(sheet.names().take(40)).join(", ");
            sheet.column(&[name]).with_context(|| format!("its columns are {names:.600}"))
        };
        let columns: Vec<Column> = wanted.iter().map(column).collect::<Result<_>>()?;
        let is_filled = |row: &&Row| {
            !number::is_missing(row.text(&columns[0])) && columns.iter().all(|it| row.has(it))
        };
        let value = |cell: &str| {
            let value = sheet.number(cell)?;
            ensure!(value.abs() <= MAX_VALUE, "it is beyond ±{MAX_VALUE:e}; use a larger unit");
            Ok(value)
        };

        let (mut groups, mut subjects) = (Names::default(), Names::default());
        let (mut cells, mut used) = (BTreeMap::<[usize; 2], Vec<f64>>::new(), 0);
        for row in sheet.rows().iter().filter(is_filled) {
            let group = groups.place(row, &columns[1])?;
            ensure!(
                group < MAX_GROUPS,
                "line {}: `{}` has more than {MAX_GROUPS} groups; check that it is the right column",
                row.line,
                wanted[1]
            );
            let subject = columns.get(2).map_or(Ok(used), |column| subjects.place(row, column))?;
            cells.entry([group, subject]).or_default().push(row.read(&columns[0], value)?);
            used += 1;
        }
        ensure!(used > 0, "no row has all of {} filled in; add some", wanted.join(", "));

        let count = groups.first_spellings.len();
        let mut table = Self {
            groups: vec![Vec::new(); count],
            by_subject: columns
                .get(2)
                .map(|_| vec![vec![None; subjects.first_spellings.len()]; count]),
            names: groups.first_spellings,
            notes: Vec::new(),
        };
        for ([group, subject], values) in &cells {
            let mean = Summary::of(values.iter().copied()).mean;
            table.groups[*group].push(mean);
            table.by_subject.iter_mut().for_each(|columns| columns[*group][*subject] = Some(mean));
        }
        let (skipped, repeats) = (sheet.rows().len() - used, used - cells.len());
        let first_skipped =
            sheet.rows().iter().find(|row| !is_filled(row)).map_or(0, |row| row.line);
        let lone = table.names.iter().zip(&table.groups).filter(|(_, values)| values.len() == 1);
        let lone = Vec::from_iter(lone.map(|(name, _)| format!("`{name:.40}`"))).join(", ");
        let notes = [
            (
                !lone.is_empty(),
                "groups",
                format!("Groups of one value, which may be totals or slips: {lone}."),
            ),
            (
                skipped > 0,
                "rows",
                format!(
                    "Rows left out for an empty or missing cell: {skipped}, from line {first_skipped}."
                ),
            ),
            (
                repeats > 0,
                "repeats",
                format!("Rows averaged with another of the same subject and group: {repeats}."),
            ),
            (
                groups.has_variants || subjects.has_variants,
                "names",
                "Names that differ only in letter case or spacing were taken as one.".into(),
            ),
            (
                mixes_bots_and_people(&sheet, is_filled),
                "simulated",
                "The table mixes simulated rows with people's.".into(),
            ),
            (
                has_excluded(&sheet, is_filled),
                "included",
                "Rows with `included` FALSE were tested too.".into(),
            ),
        ];
        table.notes =
            notes.into_iter().filter(|it| it.0).map(|(_, key, note)| (key, note)).collect();
        Ok(table)
    }
}

impl Names {
    fn place(&mut self, row: &Row, column: &Column) -> Result<usize> {
        let name = row.read(column, |name| {
            ensure!(
                !name.contains('\u{fffd}'),
                "its letters are not UTF-8; save the table as \"CSV UTF-8\""
            );
            Ok(name.to_owned())
        })?;
        let words = name.split(|it: char| it.is_whitespace() || it.is_control());
        let key = Vec::from_iter(words.filter(|it| !it.is_empty())).join(" ").to_lowercase();
        let place = *self.places.entry(key).or_insert(self.first_spellings.len());
        match self.first_spellings.get(place) {
            Some(first) => self.has_variants |= *first != name,
            None => self.first_spellings.push(name),
        }
        Ok(place)
    }
}

// The tables from `analyze` keep everyone, and mark them.

fn mixes_bots_and_people(sheet: &Sheet, is_used: impl Fn(&&Row) -> bool + Copy) -> bool {
    ["true", "false"].iter().all(|flag| has_flag(sheet, is_used, "simulated", flag))
}

fn has_excluded(sheet: &Sheet, is_used: impl Fn(&&Row) -> bool) -> bool {
    has_flag(sheet, is_used, "included", "false")
}

fn has_flag(sheet: &Sheet, is_used: impl Fn(&&Row) -> bool, name: &str, flag: &str) -> bool {
    let Ok(column) = sheet.column(&[name]) else { return false };
    sheet.rows().iter().filter(is_used).any(|row| row.text(&column).eq_ignore_ascii_case(flag))
}
