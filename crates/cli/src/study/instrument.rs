//! An instrument: a table with a row for each item.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result, bail, ensure};
use tightrope_session::study::protocol::{Item, Scale};

use super::MAX_BYTES;
use crate::{
    files,
    sheet::{Column, Row, Sheet},
};

const COLUMNS: [&str; 8] =
    ["id", "text", "scale", "labels", "factor", "reversed", "optional", "expected"];
const REQUIRED: usize = 3;
const MAX_ITEMS: usize = 500;
const MAX_POINTS: i32 = 21;

/// Its items, or every mistake in it.
pub fn read(path: &Path) -> Result<Vec<Item>, Vec<anyhow::Error>> {
    let (sheet, columns) = open(path).map_err(|error| vec![error])?;
    let (mut items, mut mistakes, mut ids) = (Vec::new(), Vec::new(), BTreeSet::new());
    for row in sheet.rows() {
        match item(row, &columns) {
            Ok(item) if ids.insert(item.id.clone()) => items.push(item),
            Ok(item) => mistakes.push(anyhow::anyhow!(
                "line {}: an earlier item is also `{:.40}`; give it an id of its own",
                row.line,
                item.id
            )),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    if mistakes.is_empty() { Ok(items) } else { Err(mistakes) }
}

fn open(path: &Path) -> Result<(Sheet, Vec<Option<Column>>)> {
    let sheet = Sheet::parse(&files::read_utf8(path, MAX_BYTES)?, &COLUMNS, MAX_ITEMS)?;
    ensure!(!sheet.rows().is_empty(), "it has no items; add a row for each");
    let column = |(at, name): (usize, &str)| {
        let slip = sheet
            .names()
            .find(|it| strsim::osa_distance(&it.to_lowercase(), name) <= name.len() / 4);
        match slip {
            _ if sheet.has(name) => sheet.column(&[name]).map(Some),
            Some(slip) => bail!("there is a column `{slip}`; did you mean `{name}`?"),
            None => (at < REQUIRED).then(|| sheet.column(&[name])).transpose(),
        }
    };
    let columns = COLUMNS.into_iter().enumerate().map(column).collect::<Result<_>>()?;
    Ok((sheet, columns))
}

fn item(row: &Row, columns: &[Option<Column>]) -> Result<Item> {
    let filled = |at: usize| columns[at].as_ref().filter(|column| at < REQUIRED || row.has(column));
    let [id, text, scale_column, labels, factor, reversed, optional, expected] =
        std::array::from_fn(filled);
    let string = |column: Option<&Column>| {
        column.map(|it| row.read(it, |cell| Ok(cell.replace("\r\n", "\n")))).transpose()
    };
    let flag = |column: Option<&Column>| column.map_or(Ok(false), |it| row.read(it, yes_or_no));
    let (id, text) = (string(id)?.unwrap_or_default(), string(text)?.unwrap_or_default());
    let labels = string(labels)?
        .map_or(Vec::new(), |it| it.split('|').map(|it| it.trim().to_owned()).collect());
    let scale =
        scale_column.map_or(Ok(Scale::Text), |it| row.read(it, |cell| scale(cell, &labels)))?;
    let mut item = Item {
        id,
        text,
        scale,
        factor: string(factor)?,
        reversed: flag(reversed)?,
        optional: flag(optional)?,
        ..Item::default()
    };
    let option = |cell: &str| {
        let number = cell.replace(',', ".").parse::<f64>().ok();
        let is_it = |text: &str| {
            text.to_lowercase() == cell.to_lowercase()
                || number.is_some() && text.parse().ok() == number
        };
        let found =
            item.options(&[]).into_iter().find(|(value, label)| is_it(value) || is_it(label));
        found.map(|(value, _)| value).context("give one of the item's points or labels")
    };
    item.expected = Vec::from_iter(expected.map(|it| row.read(it, option)).transpose()?).into();
    Ok(item)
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
