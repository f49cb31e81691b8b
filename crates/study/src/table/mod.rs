//! The one reader of tables, as spreadsheets save them: with commas, semicolons, tabs or bars
//! between the cells, titles above the header, empty rows, and any letter case.
//!
//! A fault that could move or lose rows refuses the table. One that stays inside a cell refuses
//! only the column, so a table's comments need not be tidy.

pub mod number;
mod quotes;
mod records;
pub mod text;

use std::{cmp::Reverse, collections::BTreeMap};

use anyhow::{Context, Result, anyhow, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use self::{
    number::{Mark, Spelling},
    records::{Record, records},
};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be.
const TITLE_ROWS: usize = 20;
/// What a spreadsheet saves in place of a cell that it failed to work out.
const FORMULA_ERRORS: [&str; 7] =
    ["#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#ERROR!", "#SPILL!"];

pub struct Limits {
    pub bytes: usize,
    pub rows: usize,
}

pub struct Sheet {
    separator: u8,
    header_line: usize,
    names: Vec<String>,
    /// Every cell, end to end, since a string for each would take several times the memory.
    text: String,
    /// Where each cell starts in `text`, and where the last ends.
    bounds: Vec<u32>,
    rows: Vec<RowPlace>,
    /// The first cell of each column that cannot be trusted, with its line.
    flaws: BTreeMap<usize, (usize, &'static str)>,
}

struct RowPlace {
    line: usize,
    cells: std::ops::Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: usize,
    text: &'a str,
    bounds: &'a [u32],
}

#[derive(Clone, PartialEq)]
pub struct Column {
    pub name: String,
    index: usize,
}

impl Sheet {
    /// Its header is the row with the most `expected` names.
    pub fn read(bytes: &[u8], expected: &[&str], max_rows: usize) -> Result<Self> {
        ensure!(
            !text::is_zip_or_workbook(bytes),
            "this is a workbook or a zip, and not a table of text; open it, and save the sheet as \"CSV UTF-8\""
        );
        Self::parse(&text::without_byte_order_mark(bytes)?, expected, max_rows)
    }

    fn parse(bytes: &[u8], expected: &[&str], max_rows: usize) -> Result<Self> {
        let (separator, header) = find_header(bytes, expected)?;
        let mut sheet = Self {
            separator,
            header_line: header.line,
            names: header.cells().map(|it| tidy(&String::from_utf8_lossy(it)).into()).collect(),
            text: String::new(),
            bounds: vec![0],
            rows: Vec::new(),
            flaws: BTreeMap::new(),
        };
        let (width, mut has_exact_row, mut split_number) = (sheet.names.len(), false, None);
        for record in records(bytes, separator) {
            let misquoted = quotes::check(&record, separator, width)?;
            if record.line <= header.line || !sheet.push(&record, misquoted)? {
                continue;
            }
            ensure!(
                sheet.rows.len() <= max_rows,
                "there are more than {max_rows} rows; use a sample"
            );
            has_exact_row |= record.cells().count() == width;
            if separator == b','
                && record.cells().count() > width
                && record.has_digits_side_by_side()
            {
                split_number = split_number.or(Some(record.line));
            }
        }
        // An empty cell beyond the header is harmless, unless `1,5` may have pushed it there.
        if let Some(line) = split_number.filter(|_| has_exact_row) {
            return Err(too_many_cells(line));
        }
        Ok(sheet)
    }

    /// Returns whether the record was data, and not empty or the header again.
    fn push(&mut self, record: &Record, misquoted: Vec<usize>) -> Result<bool> {
        let (line, first) = (record.line, self.bounds.len() - 1);
        for index in misquoted {
            self.flaws.entry(index).or_insert((line, quotes::MISQUOTED));
        }
        let mut cells = Vec::with_capacity(self.names.len());
        for (index, cell) in record.cells().enumerate() {
            cells.push(str::from_utf8(cell).map(tidy).unwrap_or_else(|_| {
                self.flaws.entry(index).or_insert((line, text::NOT_UTF_8));
                "?"
            }));
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if cells.len() > self.names.len() {
            return Err(too_many_cells(line));
        }
        let is_header = |(at, name): (usize, &String)| name == cells.get(at).unwrap_or(&"");
        if cells.is_empty() || self.names.iter().enumerate().all(is_header) {
            return Ok(false);
        }
        for cell in &cells {
            self.text.push_str(cell);
            self.bounds.push(self.text.len().try_into()?);
        }
        self.rows.push(RowPlace { line, cells: first..first + cells.len() });
        Ok(true)
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.rows.iter().map(|RowPlace { line, cells }| Row {
            line: *line,
            text: &self.text,
            bounds: &self.bounds[cells.start..=cells.end],
        })
    }

    pub fn header_line(&self) -> usize {
        self.header_line
    }

    /// Every column, named or not.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.names.iter().enumerate().map(|(index, name)| Column { name: name.clone(), index })
    }

    pub fn has(&self, name: &str) -> bool {
        self.columns().any(|it| it.is(name))
    }

    /// The one column that has any of these names.
    pub fn column(&self, names: &[&str]) -> Result<Column> {
        let (line, name) = (self.header_line, names.join("` or `"));
        let mut found = self.columns().filter(|it| names.iter().any(|name| it.is(name)));
        let Some(column) = found.next() else {
            let holds_it = |cell: &&String| {
                let mut parts = cell.split(SEPARATORS.map(char::from));
                parts.any(|part| names.iter().any(|name| letters(part) == letters(name)))
            };
            if let Some(cell) = self.names.iter().find(holds_it) {
                bail!(
                    "line {line}: `{cell:.60}` is one cell, as when a spreadsheet opens a table with the wrong separator; open it with Data › From Text/CSV"
                );
            }
            bail!("line {line}: there is no column `{name}`; add it");
        };
        ensure!(
            found.next().is_none(),
            "line {line}: more than one column is called `{name}`; keep one"
        );
        if let Some((line, flaw)) = self.flaws.get(&column.index) {
            bail!("line {line}: {flaw}");
        }
        Ok(column)
    }

    pub fn optional_column(&self, name: &str) -> Result<Option<Column>> {
        self.has(name).then(|| self.column(&[name])).transpose()
    }

    /// How the numbers of one column are written. `given` is the user's word on it.
    pub fn spelling(&self, column: &Column, given: Option<Mark>) -> Spelling {
        let cells = |index: usize| self.rows().map(move |row| row.cell(index));
        let suits_separator = |mark| match (self.separator, mark) {
            (b',', mark) => mark == Mark::Point,
            (b';', mark) => mark == Mark::Comma,
            _ => true,
        };
        let others = (0..self.names.len()).filter(|index| *index != column.index);
        let shown_elsewhere =
            || Vec::from_iter(others.filter_map(|index| number::prevailing_mark(cells(index))));
        Spelling::settle(cells(column.index), given, suits_separator, shown_elsewhere)
    }
}

impl Column {
    pub fn is(&self, name: &str) -> bool {
        letters(&self.name) == letters(name)
    }

    /// Counted from 1.
    pub fn number(&self) -> usize {
        self.index + 1
    }
}

impl<'a> Row<'a> {
    pub fn has(&self, column: &Column) -> bool {
        !self.text(column).is_empty()
    }

    pub fn text(&self, column: &Column) -> &'a str {
        self.cell(column.index)
    }

    /// Reads a cell that must be filled. An error from `parse` should say what to write.
    pub fn read<T>(&self, column: &Column, parse: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        let place = || format!("line {}, column `{}`", self.line, column.name);
        match self.text(column) {
            "" => bail!("{}: the cell is empty; fill it in or delete the row", place()),
            cell if is_formula_error(cell) => bail!(
                "{}: `{cell}` is what a spreadsheet saves for a formula that failed; type the cell again, with ' first if it begins with =, + or -",
                place()
            ),
            cell => parse(cell).with_context(|| format!("{}: cannot use `{cell:.40}`", place())),
        }
    }

    pub fn read_if_filled<T>(
        &self,
        column: Option<&Column>,
        parse: impl FnOnce(&'a str) -> Result<T>,
    ) -> Result<Option<T>> {
        column.filter(|it| self.has(it)).map(|it| self.read(it, parse)).transpose()
    }

    fn cell(&self, index: usize) -> &'a str {
        let bounds = self.bounds.get(index..index + 2);
        bounds.map_or("", |it| &self.text[it[0] as usize..it[1] as usize])
    }
}

/// A name without what people vary: letter case, spaces, hyphens, underscores, and how a system
/// stores accents.
pub fn letters(name: &str) -> String {
    name.to_lowercase().nfkc().filter(|it| !it.is_whitespace() && !"_-".contains(*it)).collect()
}

/// The header is the row, under whichever separator, that has the most `expected` names.
fn find_header<'a>(bytes: &'a [u8], expected: &[&str]) -> Result<(u8, Record<'a>)> {
    let wanted = Vec::from_iter(expected.iter().map(|it| letters(it)));
    let matches = |record: &Record| {
        let names = record.cells().map(|it| letters(tidy(&String::from_utf8_lossy(it))));
        let names = Vec::from_iter(names);
        wanted.iter().filter(|name| names.contains(name)).count()
    };
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        let rows = records(bytes, separator).filter(|it| !it.is_blank()).take(TITLE_ROWS);
        rows.map(move |record| (separator, record))
    });
    if let Some(found) =
        candidates.filter(|it| matches(&it.1) > 0).min_by_key(|it| Reverse(matches(&it.1)))
    {
        return Ok(found);
    }
    ensure!(!bytes.contains(&0), "{}", text::NOT_UTF_8);
    text::utf8(bytes)?;
    quotes::check_closed(bytes)?;
    bail!(
        "no header found in the first {TITLE_ROWS} rows; name the columns {}",
        expected.join(", ")
    )
}

/// Tables that were joined end to end have a byte-order mark in the middle.
fn tidy(cell: &str) -> &str {
    cell.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}')
}

fn is_formula_error(cell: &str) -> bool {
    FORMULA_ERRORS.contains(&cell) || cell.strip_prefix("Err:5").is_some_and(|it| it.len() == 2)
}

fn too_many_cells(line: usize) -> anyhow::Error {
    anyhow!("line {line} has more cells than the header; quote any that hold the separator")
}
