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
const SLIDER_ENDS: [f64; 2] = [0.0, 100.0];
const MAX_SLIDER_END: f64 = 1000.0;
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
    let mut scale = row.read(&columns.scale, |cell| scale(cell, &labels))?;
    let (is_points, is_number) = (scale.range().is_some(), scale == Scale::Number);
    let is_slider = matches!(scale, Scale::Slider { .. });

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
        ensure!(
            is_number || is_slider,
            "only a `number` has a `min` and a `max`, as has a `slider`; empty the cell"
        );
        // Each item has a unit of its own, so the rest of the column says nothing of this cell.
        let end = Spelling::Unsettled.parse(cell)?;
        ensure!(
            !is_slider || end.fract() == 0.0 && end.abs() <= MAX_SLIDER_END,
            "a slider moves by whole numbers; write one within ±{MAX_SLIDER_END}"
        );
        Ok(end)
    };
    let mut min = row.read_if_filled(columns.min.as_ref(), end)?;
    let mut max = row.read_if_filled(columns.max.as_ref(), |cell| {
        let max = end(cell)?;
        ensure!(min.is_none_or(|min| min < max), "write a number above `min`");
        Ok(max)
    })?;
    if let Scale::Slider { least, most, .. } = &mut scale {
        *least = min.take().map_or(*least, |it| it as i32);
        *most = max.take().map_or(*most, |it| it as i32);
        ensure!(
            least < most,
            "line {}: the slider would run from {least} to {most}; give it a `min` and a `max`",
            row.line
        );
    }
    let shuffles = row.read_if_filled(columns.shuffle.as_ref(), |cell| {
        let (shuffles, has_options) = (yes_or_no(cell)?, matches!(scale, Scale::Choice(_) | Scale::Multiple(_)));
        ensure!(has_options || !shuffles, "this shuffles the labels of a `choice` or a `multiple`; to shuffle the items, give their step shuffle = true");
        Ok(shuffles)
    })?;
    let mut item = Item {
        shuffles: shuffles.unwrap_or(false),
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
    ensure!(
        !options.is_empty() && !matches!(item.scale, Scale::Multiple(_)),
        "only points or a `choice` can be an attention check"
    );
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
        "slider" => {
            ensure!(labels.len() != 1, "give `labels` for both ends, with | between them");
            let [least, most] = SLIDER_ENDS.map(|it| it as i32);
            return Ok(Scale::Slider { least, most, labels: labels.to_vec() });
        }
        kind @ ("choice" | "multiple" | "checkboxes") => {
            let distinct = BTreeSet::from_iter(labels.iter().filter(|it| !it.is_empty())).len();
            ensure!(
                distinct >= 2 && distinct == labels.len(),
                "put two or more different `labels` beside it, with | between them"
            );
            let kind = if kind == "choice" { Scale::Choice } else { Scale::Multiple };
            return Ok(kind(labels.to_vec()));
        }
        _ => {}
    }
    let dash = || cell.rsplit_once('-').filter(|(least, _)| !least.is_empty());
    let (least, most) =
        cell.split_once("to").or(cell.split_once("..")).or_else(dash).unwrap_or(("1", &cell));
    let [least, most] = [least, most].map(|it| it.parse::<i16>().ok().map(i32::from));
    let (least, most) = least.zip(most).filter(|(least, most)| (1..MAX_POINTS).contains(&(most - least))).context(
        "write `text`, `number`, `choice`, `multiple`, `slider`, or up to 21 points such as `1 to 7` (a spreadsheet turns `1-7` into a date)",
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
