//! A designer's list of levels, as a table.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tightrope_adapt::Guess;
use tightrope_study::table::{Limits, Row};

use crate::files;

const LIMITS: Limits = Limits { bytes: 8 << 20, rows: 10_000 };

pub fn read(path: &Path) -> Result<Vec<Guess>> {
    if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
        let text = files::read_text(path, LIMITS.bytes)?;
        return serde_json::from_str(&text).context("a pool in JSON is a list of levels");
    }
    let sheet = files::read_table(path, &["level", "id", "difficulty"], LIMITS)?;
    let (id, difficulty) = (sheet.column(&["level", "id"])?, sheet.optional_column("difficulty")?);
    let spelt = difficulty.map(|column| (sheet.spelling(&column, None), column));
    let guess = |row: Row| {
        let id = row.read(&id, Ok)?;
        let Some((spelling, column)) = &spelt else { return Ok(id.into()) };
        row.read(column, |cell| {
            let difficulty = spelling.parse(cell)?;
            ensure!((0.0..=1.0).contains(&difficulty), "write a number from 0 to 1");
            Ok(Guess::new(id, difficulty))
        })
    };
    sheet.rows().map(guess).collect()
}
