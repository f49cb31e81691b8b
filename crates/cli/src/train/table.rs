//! The labelled table: a row for each round, with what the player did and their six classes.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value, json};
use tightrope_adapt::fla::{Behaviour, Class, Example, Factor, Profile};
use tightrope_study::table::{
    Column, Limits, Row,
    number::{Mark, Spelling},
};

use crate::files;

pub const MAX_ROWS: usize = 200_000;
const LIMITS: Limits = Limits { bytes: 64 << 20, rows: MAX_ROWS };
const MAX_VALUE: f64 = 1e6;

const FEATURES: [&str; 7] = ["c", "b", "m", "t", "o", "i", "par"];
/// A table has all of these or none.
const CHANCES: [&str; 6] = ["busy", "turns", "prizes", "detours", "detours_taken", "foes_met"];
/// It may have either of these.
const RESULTS: [&str; 2] = ["hits", "margin"];
const SECONDS: [&str; 3] = ["t", "par", "busy"];

pub struct Table {
    pub examples: Vec<Example>,
    pub has_chances: bool,
}

pub fn read(path: &Path, decimal: Option<Mark>) -> Result<Table> {
    let sheet = files::read_table(path, &FEATURES, LIMITS)?;
    let has_chances = CHANCES.iter().any(|name| sheet.has(name));
    let names = FEATURES.iter().chain(if has_chances { &CHANCES[..] } else { &[] });
    let names = names.chain(RESULTS.iter().filter(|name| sheet.has(name)));
    let spelt = |name: &&'static str| {
        let column = sheet.column(&[name])?;
        let spelling = sheet.spelling(&column, decimal);
        Ok((*name, column, spelling))
    };
    let measures: Vec<(&str, Column, Spelling)> = names.map(spelt).collect::<Result<_>>()?;
    let labels: Vec<Column> = (Factor::ALL.iter())
        .map(|factor| sheet.column(&[factor.name(), factor.symbol()]))
        .collect::<Result<_>>()?;
    let player = sheet.optional_column("player")?;

    let example = |row: Row| -> Result<Example> {
        let mut values: Map<String, Value> = serde_json::from_value(json!(Behaviour::default()))?;
        for (name, column, spelling) in &measures {
            values.insert(
                (*name).to_owned(),
                row.read(column, |cell| measure(name, spelling.parse(cell)?))?,
            );
        }
        let classes: Vec<Class> =
            labels.iter().map(|it| row.read(it, class)).collect::<Result<_>>()?;
        Ok(Example {
            player: match &player {
                Some(column) => row.read(column, |cell| Ok(cell.to_lowercase()))?,
                None => row.line.to_string(),
            },
            behaviour: serde_json::from_value(values.into())?,
            labels: Profile::from_fn(|factor| classes[factor as usize]),
        })
    };
    Ok(Table { examples: sheet.rows().map(example).collect::<Result<_>>()?, has_chances })
}

pub fn to_csv(examples: &[Example]) -> Result<Vec<u8>> {
    let measures = [&FEATURES[..], &CHANCES, &RESULTS].concat();
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record([&["player"], &measures[..], &Factor::ALL.map(Factor::name)].concat())?;
    for Example { player, behaviour, labels } in examples {
        let values = json!(behaviour);
        let numbers = measures.iter().map(|name| values[name].to_string());
        let classes = Factor::ALL.map(|factor| labels[factor].name().to_owned());
        csv.write_record([player.clone()].into_iter().chain(numbers).chain(classes))?;
    }
    Ok(csv.into_inner()?)
}

fn measure(name: &str, number: f64) -> Result<Value> {
    if name == "margin" {
        ensure!((-1.0..=1.0).contains(&number), "write a number from -1 to 1");
        return Ok(json!(number));
    }
    ensure!((0.0..=MAX_VALUE).contains(&number), "write a number from 0 to {MAX_VALUE}");
    if SECONDS.contains(&name) {
        return Ok(json!(number));
    }
    (number.fract() == 0.0).then(|| json!(number as u32)).context("write a whole number")
}

fn class(cell: &str) -> Result<Class> {
    Ok(match cell.to_lowercase().as_str() {
        "low" => Class::Low,
        "intermediate" | "medium" => Class::Intermediate,
        "high" => Class::High,
        _ => bail!("write low, intermediate or high"),
    })
}
