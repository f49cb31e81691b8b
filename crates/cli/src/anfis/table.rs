//! A researcher's table: a row for each stage, with the level that should follow it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tightrope_adapt::{fitting::Example, grading::Mode};
use tightrope_determinism::Seed;
use tightrope_study::table::{Limits, Row, number::Mark};

use crate::files;

const LEAST_ROWS: usize = 12;
const LIMITS: Limits = Limits { bytes: 8 << 20, rows: 5000 };
const MAX_INPUT: f64 = 1000.0;
const COLUMNS: [&str; 3] = ["kills", "damage", "level"];

/// The rows for each [`Mode`].
pub fn read(path: &Path, decimal: Option<Mark>) -> Result<[Vec<Example>; 2]> {
    let sheet = files::read_table(path, &COLUMNS, LIMITS)?;
    let numbers = |name: &str, least: f64, most: f64| -> Result<_> {
        let column = sheet.column(&[name])?;
        let spelling = sheet.spelling(&column, decimal);
        Ok(move |row: Row| {
            row.read(&column, |cell| {
                let number = spelling.parse(cell)?;
                ensure!((least..=most).contains(&number), "write a number from {least} to {most}");
                Ok(number)
            })
        })
    };
    let (kills, damage) = (numbers("kills", 0.0, MAX_INPUT)?, numbers("damage", 0.0, MAX_INPUT)?);
    let (level, network) = (numbers("level", 1.0, 5.0)?, sheet.optional_column("network")?);
    let mut examples = [Vec::new(), Vec::new()];
    for row in sheet.rows() {
        let mode = network.as_ref().map_or(Ok(Mode::Normal), |column| row.read(column, mode))?;
        examples[mode as usize]
            .push(Example { inputs: [kills(row)?, damage(row)?], target: level(row)? });
    }
    ensure!(sheet.rows().len() > 0, "there are no rows; give at least {LEAST_ROWS}");
    for (mode, rows) in Mode::ALL.iter().zip(&examples) {
        ensure!(
            !(1..LEAST_ROWS).contains(&rows.len()),
            "the {} network needs at least {LEAST_ROWS} rows and has {}; add more",
            mode.name(),
            rows.len()
        );
    }
    Ok(examples)
}

/// The training rows that the paper's rules give.
pub fn of_rules(seed: Seed) -> String {
    let mut csv = format!("network,{}\n", COLUMNS.join(","));
    for mode in Mode::ALL {
        for Example { inputs: [kills, damage], target } in mode.examples(seed) {
            csv += &format!("{},{kills},{damage},{target}\n", mode.name());
        }
    }
    csv
}

fn mode(cell: &str) -> Result<Mode> {
    let named = Mode::ALL.into_iter().find(|mode| cell.eq_ignore_ascii_case(mode.name()));
    named.context("write normal or hard")
}
