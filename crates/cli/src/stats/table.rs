//! A long table, sorted into groups.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use tightrope_analysis::statistics::{MAX_GROUPS, Summary};
use tightrope_study::table::{self, Column, Limits, Row, Sheet, number};

use super::{Options, names::Names, selection::Selection};
use crate::files;

const LIMITS: Limits = Limits { bytes: 256 << 20, rows: 1_000_000 };
const MAX_FACTORS: usize = 5;
const MAX_COVARIATES: usize = 20;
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
    /// For each group, its level of each factor.
    pub levels: Vec<Vec<usize>>,
    /// By subject, and then by group.
    pub entries: Vec<Entry>,
    /// The groups, for the subjects who are in every group.
    pub by_subject: Option<Vec<Vec<Option<f64>>>>,
    /// What was done to the rows, each under its key in the result's `notes`.
    pub notes: Vec<(&'static str, String)>,
}

/// One row that is tested.
pub struct Entry {
    pub subject: usize,
    pub group: usize,
    pub value: f64,
    pub covariates: Box<[f64]>,
    pub has_ended: bool,
}

impl Table {
    pub fn read(options: &Options) -> Result<Self> {
        ensure!(
            options.group.len() <= MAX_FACTORS && options.covariate.len() <= MAX_COVARIATES,
            "give at most {MAX_FACTORS} of --group, and {MAX_COVARIATES} of --covariate"
        );
        let wanted = [&options.value]
            .into_iter()
            .chain(&options.covariate)
            .chain(&options.event)
            .chain(&options.group)
            .chain(&options.subject);
        let wanted = Vec::from_iter(wanted.map(|it| it.trim()));
        ensure!(
            BTreeSet::from_iter(wanted.iter().map(|it| table::letters(it))).len() == wanted.len(),
            "one column is named twice; give each option its own"
        );
        let sheet = files::read_table(&options.table, &wanted, LIMITS)?;
        let columns: Vec<Column> =
            wanted.iter().map(|name| super::column(&sheet, name)).collect::<Result<_>>()?;
        let (numbers, rest) = columns.split_at(1 + options.covariate.len());
        let (event, rest) = rest.split_at(options.event.iter().count());
        let (factors, subject) = rest.split_at(options.group.len());
        let mut table = Self::default();
        let rows = table.select(&sheet, options, &columns, numbers.len() + event.len())?;
        factors.iter().try_for_each(|column| check_no_total(&rows, column))?;

        let spellings =
            Vec::from_iter(numbers.iter().map(|it| sheet.spelling(it, options.decimal.decimal)));
        let (mut levels, mut subjects) =
            (Vec::from_iter(factors.iter().map(|_| Names::default())), Names::default());
        for row in rows {
            let number = |at: usize| {
                row.read(&numbers[at], |cell| {
                    let value = spellings[at].parse(cell)?;
                    ensure!(
                        value.abs() <= MAX_VALUE,
                        "it is beyond ±{MAX_VALUE:e}; use a larger unit"
                    );
                    ensure!(
                        at > 0 || event.is_empty() || value >= 0.0,
                        "with --event it is a time; write one from 0"
                    );
                    Ok(value)
                })
            };
            let own = factors
                .iter()
                .zip(&mut levels)
                .map(|(column, names)| Ok(names.place(row.read(column, Ok)?)));
            let own: Vec<usize> = own.collect::<Result<_>>()?;
            let group = table.levels.iter().position(|it| *it == own).unwrap_or(table.levels.len());
            table.levels.extend((group == table.levels.len()).then_some(own));
            ensure!(
                group < MAX_GROUPS,
                "line {}: `{}` has more than {MAX_GROUPS} groups; check that it is the right column",
                row.line,
                options.group.join("` with `")
            );
            let subject = match subject.first() {
                Some(column) => subjects.place(row.read(column, Ok)?),
                None => table.entries.len(),
            };
            let has_ended = event.first().map_or(Ok(true), |column| row.read(column, is_event))?;
            let covariates = (1..numbers.len()).map(number).collect::<Result<_>>()?;
            table.entries.push(Entry { subject, group, value: number(0)?, covariates, has_ended });
        }
        let largest = table.entries.iter().fold(0.0_f64, |most, it| most.max(it.value.abs()));
        ensure!(
            largest == 0.0 || largest >= LEAST_SCALE,
            "every value is within ±{LEAST_SCALE:e}; use a smaller unit"
        );
        if levels.iter().chain([&subjects]).any(|it| it.has_variants) {
            let note = "Names that differ only in letter case or spacing were taken as one.";
            table.notes.push(("names", note.into()));
        }
        let name = |own: &Vec<usize>| {
            Vec::from_iter(own.iter().zip(&levels).map(|(at, names)| names.first_spellings[*at]))
                .join(" × ")
        };
        table.names = table.levels.iter().map(name).collect();
        table.fill(options.subject.is_some());
        Ok(table)
    }

    /// The rows to test. The first `numbers` of the columns may say that a value is missing.
    fn select<'a>(
        &mut self,
        sheet: &'a Sheet,
        options: &Options,
        columns: &[Column],
        numbers: usize,
    ) -> Result<Vec<Row<'a>>> {
        let selection = Selection::new(sheet, options, columns)?;
        let (mut rows, mut excluded, mut unfilled) = (Vec::new(), 0, Vec::new());
        for row in sheet.rows().filter(|row| selection.is_chosen(row)) {
            if selection.is_excluded(&row) {
                excluded += 1;
            } else if columns[..numbers].iter().any(|it| number::is_missing(row.text(it)))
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

    fn fill(&mut self, has_subjects: bool) {
        let entries = &mut self.entries;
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

fn is_event(cell: &str) -> Result<bool> {
    match cell.to_lowercase().trim_end_matches(".0").trim_end_matches(",0") {
        "1" | "true" | "yes" | "y" | "t" => Ok(true),
        "0" | "false" | "no" | "n" | "f" => Ok(false),
        _ => bail!("write 1 for an event, and 0 for a censored time"),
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
