//! A long table, sorted into groups.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use tightrope_analysis::statistics::{MAX_GROUPS, Summary};
use tightrope_study::table::{self, Column, Limits, Row, Sheet, number};

use super::{Options, names::Names, selection::Selection};
use crate::files;

const LIMITS: Limits = Limits { bytes: 256 << 20, rows: 1_000_000 };
/// Squares of larger values overflow, and those of smaller ones vanish.
const MAX_VALUE: f64 = 1e100;
const LEAST_SCALE: f64 = 1e-100;
/// What spreadsheets and people call a row that sums up the others.
const TOTALS: [&str; 10] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "mean",
    "average",
    "overall",
    "gesamt",
    "summe",
    "somme",
];

#[derive(Default)]
pub struct Table {
    /// In the order first met.
    pub names: Vec<String>,
    pub groups: Vec<Vec<f64>>,
    /// The same, for the subjects who are in every group.
    pub by_subject: Option<Vec<Vec<Option<f64>>>>,
    /// What was done to the rows, each under its key in the result's `notes`.
    pub notes: Vec<(&'static str, String)>,
}

struct Entry {
    subject: usize,
    group: usize,
    value: f64,
}

impl Table {
    pub fn read(options: &Options) -> Result<Self> {
        let wanted = [Some(&options.value), Some(&options.group), options.subject.as_ref()];
        let wanted = Vec::from_iter(wanted.into_iter().flatten().map(|it| it.trim()));
        ensure!(
            BTreeSet::from_iter(wanted.iter().map(|it| table::letters(it))).len() == wanted.len(),
            "one column is named twice; give each option its own"
        );
        let sheet = files::read_table(&options.table, &wanted, LIMITS)?;
        let columns: Vec<Column> =
            wanted.iter().map(|name| super::column(&sheet, name)).collect::<Result<_>>()?;
        let mut table = Self::default();
        let rows = table.select(&sheet, options, &columns)?;
        check_no_total(&rows, &columns[1])?;

        let spelling = sheet.spelling(&columns[0], options.decimal.decimal);
        let value = |cell: &str| {
            let value = spelling.parse(cell)?;
            ensure!(value.abs() <= MAX_VALUE, "it is beyond ±{MAX_VALUE:e}; use a larger unit");
            Ok(value)
        };
        let (mut groups, mut subjects) = (Names::default(), Names::default());
        let mut entries = Vec::with_capacity(rows.len());
        for row in rows {
            let group = groups.place(row.read(&columns[1], Ok)?);
            ensure!(
                group < MAX_GROUPS,
                "line {}: `{}` has more than {MAX_GROUPS} groups; check that it is the right column",
                row.line,
                wanted[1]
            );
            let subject = match columns.get(2) {
                Some(column) => subjects.place(row.read(column, Ok)?),
                None => entries.len(),
            };
            entries.push(Entry { subject, group, value: row.read(&columns[0], value)? });
        }
        let largest = entries.iter().fold(0.0_f64, |most, it| most.max(it.value.abs()));
        ensure!(
            largest == 0.0 || largest >= LEAST_SCALE,
            "every value is within ±{LEAST_SCALE:e}; use a smaller unit"
        );
        if groups.has_variants || subjects.has_variants {
            let note = "Names that differ only in letter case or spacing were taken as one.";
            table.notes.push(("names", note.into()));
        }
        table.names = groups.first_spellings.into_iter().map(str::to_owned).collect();
        table.fill(entries, options.subject.is_some());
        Ok(table)
    }

    /// The rows to test.
    fn select<'a>(
        &mut self,
        sheet: &'a Sheet,
        options: &Options,
        columns: &[Column],
    ) -> Result<Vec<Row<'a>>> {
        let selection = Selection::new(sheet, options, columns)?;
        let (mut rows, mut excluded, mut unfilled) = (Vec::new(), 0, Vec::new());
        for row in sheet.rows().filter(|row| selection.is_chosen(row)) {
            if selection.is_excluded(&row) {
                excluded += 1;
            } else if number::is_missing(row.text(&columns[0]))
                || !columns.iter().all(|it| row.has(it))
            {
                unfilled.push(row.line);
            } else {
                rows.push(row);
            }
        }
        ensure!(
            !rows.is_empty() || excluded == 0,
            "every row with a value has `included` FALSE; add --pool included to test them"
        );
        let names = Vec::from_iter(columns.iter().map(|it| it.name.as_str())).join(", ");
        ensure!(!rows.is_empty(), "no row has all of {names} filled in; add some");
        selection.check_alike(&rows)?;
        if excluded > 0 {
            self.notes
                .push(("included", format!("Rows left out as `included` is FALSE: {excluded}.")));
        }
        if let Some(first) = unfilled.first() {
            let count = unfilled.len();
            let note =
                format!("Rows left out for an empty or missing cell: {count}, from line {first}.");
            self.notes.push(("rows", note));
        }
        Ok(rows)
    }

    fn fill(&mut self, mut entries: Vec<Entry>, has_subjects: bool) {
        self.groups = vec![Vec::new(); self.names.len()];
        let (mut by_subject, mut lacking) = (vec![Vec::new(); self.names.len()], 0);
        entries.sort_by_key(|it| (it.subject, it.group));
        for own in entries.chunk_by(|a, b| a.subject == b.subject) {
            let cells = own.chunk_by(|a, b| a.group == b.group);
            let is_whole = cells.clone().count() == self.names.len();
            lacking += usize::from(has_subjects && !is_whole);
            for cell in cells {
                let mean = Summary::of(cell.iter().map(|it| it.value)).mean;
                self.groups[cell[0].group].push(mean);
                if is_whole {
                    by_subject[cell[0].group].push(Some(mean));
                }
            }
        }
        self.by_subject = has_subjects.then_some(by_subject);

        let repeats = entries.len() - self.groups.iter().map(Vec::len).sum::<usize>();
        if repeats > 0 {
            let note =
                format!("Rows averaged with another of the same subject and group: {repeats}.");
            self.notes.push(("repeats", note));
        }
        let lone = self.names.iter().zip(&self.groups).filter(|(_, values)| values.len() == 1);
        let lone = Vec::from_iter(lone.map(|(name, _)| format!("`{name:.40}`"))).join(", ");
        if !lone.is_empty() {
            let note = format!("Groups of one value, which may be totals or slips: {lone}.");
            self.notes.push(("groups", note));
        }
        if lacking > 0 {
            let note =
                format!("Subjects left out of repeated measures for lacking a group: {lacking}.");
            self.notes.push(("subjects", note));
        }
    }
}

/// A group may be called `total`, but then it has more than one row.
fn check_no_total(rows: &[Row], group: &Column) -> Result<()> {
    for name in TOTALS {
        let mut named = rows
            .iter()
            .filter(|row| row.text(group).trim_end_matches(':').eq_ignore_ascii_case(name));
        if let (Some(row), None) = (named.next(), named.next()) {
            bail!(
                "line {}: `{}` looks like a summary of other rows; delete the row, or rename its group",
                row.line,
                row.text(group)
            );
        }
    }
    Ok(())
}
