//! An instrument: a table with a row for each item.

mod columns;
mod factors;

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow, bail, ensure};

use self::{columns::Columns, factors::Factors};
use crate::{
    protocol::{Item, Scale},
    table::{Row, Sheet, number::Spelling},
};

const MAX_ROWS: usize = 500;
const MAX_POINTS: i32 = 21;
const USE_POINTS: &str = "use a scale such as `1 to 5`, or empty the cell";

/// Its items, or every mistake in it.
pub fn read(bytes: &[u8]) -> Result<Vec<Item>, Vec<anyhow::Error>> {
    let sheet = Sheet::read(bytes, &columns::NAMES, MAX_ROWS).map_err(|error| vec![error])?;
    let columns = Columns::of(&sheet)?;
    if sheet.rows().len() == 0 {
        return Err(vec![anyhow!("it has no items; add a row for each")]);
    }
    let (mut ids, mut factors) = (BTreeSet::new(), Factors::default());
    let mut read = |row: Row| {
        let item = item(row, &columns)?;
        ensure!(
            ids.insert(item.id.clone()),
            "line {}: an earlier item is also `{:.40}`; give it an id of its own",
            row.line,
            item.id
        );
        factors.add(row.line, &item)?;
        Ok(item)
    };
    let (mut items, mut mistakes) = (Vec::new(), Vec::new());
    for row in sheet.rows() {
        match read(row) {
            Ok(item) => items.push(item),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    if mistakes.is_empty() { Ok(items) } else { Err(mistakes) }
}

/// A cell that could have no effect on its item is a mistake.
fn item(row: Row, columns: &Columns) -> Result<Item> {
    let string = |cell: &str| Ok(cell.replace("\r\n", "\n"));
    let (id, text) = (row.read(&columns.id, string)?, row.read(&columns.text, string)?);
    let labels = row.read_if_filled(columns.labels.as_ref(), string)?;
    let labels = Vec::from_iter(labels.iter().flat_map(|it| parts(it)).map(str::to_owned));
    let scale = row.read(&columns.scale, |cell| scale(cell, &labels))?;
    let (is_points, is_number) = (matches!(scale, Scale::Points { .. }), scale == Scale::Number);

    let factor = row.read_if_filled(columns.factor.as_ref(), |cell| {
        ensure!(is_points || is_number, "only points and numbers are scored; {USE_POINTS}");
        string(cell)
    })?;
    let reversed = row.read_if_filled(columns.reversed.as_ref(), |cell| {
        let reversed = yes_or_no(cell)?;
        ensure!(is_points || !reversed, "only points can be reversed; {USE_POINTS}");
        Ok(reversed)
    })?;
    let end = |cell: &str| {
        ensure!(is_number, "only a `number` has a `min` and a `max`; empty the cell");
        // Each item has a unit of its own, so the rest of the column says nothing of this cell.
        Spelling::Unsettled.parse(cell)
    };
    let min = row.read_if_filled(columns.min.as_ref(), end)?;
    let max = row.read_if_filled(columns.max.as_ref(), |cell| {
        let max = end(cell)?;
        ensure!(min.is_none_or(|min| min < max), "write a number above `min`");
        Ok(max)
    })?;
    let mut item = Item {
        id,
        text,
        scale,
        factor,
        reversed: reversed.unwrap_or(false),
        optional: row.read_if_filled(columns.optional.as_ref(), yes_or_no)?.unwrap_or(false),
        min,
        max,
        ..Item::default()
    };
    let passes = row.read_if_filled(columns.expected.as_ref(), |cell| passes(cell, &item))?;
    item.expected = passes.unwrap_or_default().into();
    Ok(item)
}

/// The values of the options that `cell` names, in the item's order.
fn passes(cell: &str, item: &Item) -> Result<Vec<String>> {
    let options = item.options(&[]);
    ensure!(!options.is_empty(), "only points or a `choice` can be an attention check");
    let place = |part: &str| {
        let number = Spelling::Unsettled.parse(part).ok();
        let is_it = |text: &str| {
            !text.is_empty() && text.to_lowercase() == part.to_lowercase()
                || number.is_some() && text.parse().ok() == number
        };
        let found = options.iter().position(|(value, label)| is_it(value) || is_it(label));
        found.context("give the item's points or labels that pass, with | between them")
    };
    let places: BTreeSet<usize> = parts(cell).map(place).collect::<Result<_>>()?;
    ensure!(places.len() < options.len(), "every answer would pass; leave some out");
    Ok(places.into_iter().map(|at| options[at].0.clone()).collect())
}

fn parts(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('|').map(str::trim)
}

fn yes_or_no(cell: &str) -> Result<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "1.0" | "x" | "r" => Ok(true),
        "no" | "n" | "false" | "0" | "0.0" => Ok(false),
        _ => bail!("write `yes`, or leave it empty"),
    }
}

fn scale(cell: &str, labels: &[String]) -> Result<Scale> {
    let cell = cell.to_lowercase().replace(['−', '–'], "-").replace(' ', "");
    match cell.as_str() {
        "text" | "number" if !labels.is_empty() => {
            bail!("its `labels` would not be shown; write `choice` or points, or remove them")
        }
        "text" => return Ok(Scale::Text),
        "number" => return Ok(Scale::Number),
        "choice" => {
            let distinct = BTreeSet::from_iter(labels.iter().filter(|it| !it.is_empty())).len();
            ensure!(
                distinct >= 2 && distinct == labels.len(),
                "put two or more different `labels` beside it, with | between them"
            );
            return Ok(Scale::Choice(labels.to_vec()));
        }
        _ => {}
    }
    let dash = || cell.rsplit_once('-').filter(|(least, _)| !least.is_empty());
    let (least, most) =
        cell.split_once("to").or(cell.split_once("..")).or_else(dash).unwrap_or(("1", &cell));
    let [least, most] = [least, most].map(|it| it.parse::<i16>().ok().map(i32::from));
    let (least, most) = least.zip(most).filter(|(least, most)| (1..MAX_POINTS).contains(&(most - least))).context(
        "write `text`, `number`, `choice`, or up to 21 points such as `1 to 7` (a spreadsheet turns `1-7` into a date)",
    )?;
    let (points, gaps) = ((most - least + 1) as usize, labels.len().saturating_sub(1));
    ensure!(
        labels.is_empty() || gaps > 0 && (points - 1) % gaps == 0,
        "{} `labels` cannot be spread over {points} points; give one for each point or each end, with | between them",
        labels.len()
    );
    let label = |point: usize| {
        labels
            .get(point * gaps / (points - 1))
            .filter(|_| (point * gaps).is_multiple_of(points - 1))
    };
    Ok(Scale::Points {
        least,
        labels: (0..points).map(|it| label(it).cloned().unwrap_or_default()).collect(),
    })
}
