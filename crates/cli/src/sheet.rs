//! Tables as spreadsheets save them: with commas, semicolons, tabs or bars between the cells,
//! titles above the header, empty rows, and any letter case.

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};

use crate::number;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be.
const TITLE_ROWS: usize = 20;

pub struct Sheet {
    header: Row,
    rows: Vec<Row>,
    decimal_mark: Option<char>,
}

pub struct Row {
    pub line: u64,
    cells: StringRecord,
}

pub struct Column {
    name: String,
    index: usize,
}

impl Sheet {
    /// The header is the row, under whichever separator, that has the most `expected` names.
    pub fn parse(text: &str, expected: &[&str], max_rows: usize) -> Result<Self> {
        let matches =
            |row: &Row| expected.iter().filter(|name| row.find(name).next().is_some()).count();
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            rows(text, separator).take(TITLE_ROWS).map(move |row| (separator, row))
        });
        let (separator, header) = candidates
            .filter(|(_, row)| matches(row) > 0)
            .min_by_key(|(_, row)| std::cmp::Reverse(matches(row)))
            .with_context(|| {
                format!("no header found; name the columns {}", expected.join(", "))
            })?;

        let is_data = |row: &Row| row.line > header.line && row.cells != header.cells;
        let rows: Vec<Row> = rows(text, separator).filter(is_data).take(max_rows + 1).collect();
        ensure!(rows.len() <= max_rows, "there are more than {max_rows} rows; use a sample");
        let spills =
            |row: &&Row| row.cells.iter().skip(header.cells.len()).any(|it| !it.is_empty());
        if let Some(Row { line, .. }) = rows.iter().find(spills) {
            bail!("line {line} has more cells than the header; quote any that hold the separator");
        }
        let decimal_mark = number::decimal_mark(rows.iter().flat_map(|row| &row.cells));
        Ok(Self { header, rows, decimal_mark })
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn number(&self, cell: &str) -> Result<f64> {
        number::parse(cell, self.decimal_mark)
    }

    pub fn has(&self, name: &str) -> bool {
        self.header.find(name).next().is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.header.cells.iter()
    }

    /// The one column that has any of these names.
    pub fn column(&self, names: &[&str]) -> Result<Column> {
        let (line, name) = (self.header.line, names.join("` or `"));
        match names.iter().flat_map(|name| self.header.find(name)).collect::<Vec<_>>()[..] {
            [index] => Ok(Column { name: self.header.cells[index].to_owned(), index }),
            [] => bail!("line {line}: there is no column `{name}`; add it"),
            _ => bail!("line {line}: more than one column is called `{name}`; keep one"),
        }
    }
}

impl Row {
    pub fn has(&self, column: &Column) -> bool {
        !self.text(column).is_empty()
    }

    pub fn text(&self, column: &Column) -> &str {
        self.cells.get(column.index).unwrap_or_default()
    }

    /// Reads a cell that must be filled. An error from `parse` should say what to write.
    pub fn read<T>(&self, column: &Column, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        let place = || format!("line {}, column `{}`", self.line, column.name);
        match self.text(column) {
            "" => bail!("{}: the cell is empty; fill it in or delete the row", place()),
            cell => parse(cell).with_context(|| format!("{}: cannot use `{cell:.40}`", place())),
        }
    }

    fn find(&self, name: &str) -> impl Iterator<Item = usize> {
        let letters = |text: &str| text.to_lowercase().replace([' ', '_', '-'], "");
        let wanted = letters(name);
        self.cells.iter().enumerate().filter(move |(_, it)| letters(it) == wanted).map(|it| it.0)
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // The reader counts neither empty lines nor bare carriage returns as an editor does.
    let (mut line, mut counted) = (1, 0);
    // Text in memory, read with rows of any length, gives no errors to flatten away.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).map(move |cells| {
        let offset = cells.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[offset..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
        counted = start;
        Row { line, cells }
    })
}
