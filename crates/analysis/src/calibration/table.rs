//! A table with an attempt in each row.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use tightrope_adapt::{
    Difficulty, Margin,
    calibration::{Attempt, Attempts, Played},
};
use tightrope_determinism::Checksum;
use tightrope_study::table::{
    Column, Limits, Row, Sheet, letters,
    number::{Mark, Spelling, is_missing},
};

use super::Gathered;

pub const LIMITS: Limits = Limits { bytes: 256 << 20, rows: Attempts::MAX };

const FEWEST_TO_BE_PASTED: usize = 10;

/// Spreadsheets translate TRUE and FALSE.
const WON: &str = "1 true t yes y won win success pass passed wahr vrai verdadero vero waar";
const LOST: &str = "0 false f no n lost loss lose failure fail failed falsch faux falso onwaar";

/// The table's names for the columns, where those are not ours. `none` passes over an optional one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Columns {
    pub player: Option<String>,
    pub level: Option<String>,
    pub won: Option<String>,
    pub order: Option<String>,
    pub margin: Option<String>,
    pub difficulty: Option<String>,
}

struct Layout {
    player: Column,
    level: Option<Column>,
    won: Column,
    order: Option<Numbers>,
    margin: Option<Numbers>,
    difficulty: Option<Numbers>,
    /// The game's own, by name.
    readings: Vec<(String, Numbers)>,
}

struct Numbers(Column, Spelling);

impl Gathered {
    /// `how_to_name` says how the user would name their own column for one of ours.
    pub fn from_table(
        bytes: &[u8],
        columns: &Columns,
        decimal: Option<Mark>,
        how_to_name: fn(&str) -> String,
    ) -> Result<Self> {
        let expected = columns.each().map(|(ours, given)| given.unwrap_or(ours));
        let sheet = Sheet::read(bytes, &expected[..3], LIMITS.rows)?;
        let layout = Layout::of(&sheet, columns, decimal, how_to_name)?;
        let (mut gathered, mut skipped) = (Self::default(), Vec::new());
        let mut fingerprints = Vec::new();
        for row in sheet.rows() {
            if is_missing(row.text(&layout.won)) {
                skipped.push(row.line);
            } else {
                let readings = &layout.readings(row)?;
                let attempt = Attempt { readings, ..layout.attempt(row)? };
                fingerprints.extend(layout.order.as_ref().map(|_| fingerprint(&attempt)));
                let added = gathered.attempts.add(attempt);
                added.with_context(|| format!("line {}", row.line))?;
            }
        }
        ensure!(
            skipped.len() < sheet.rows().len(),
            "no row below line {} says whether it was won; give a row for each attempt",
            sheet.header_line()
        );
        gathered.notes.extend(repeats(fingerprints)?);
        if let Some(first) = skipped.first() {
            let count = skipped.len();
            gathered
                .notes
                .push(format!("Rows left out for having no result: {count}, from line {first}."));
        }
        for (ids, kind) in gathered.attempts.ids().into_iter().zip(["players", "levels"]) {
            if let Some((one, other)) = lookalikes(ids) {
                gathered.notes.push(format!("`{one:.40}` and `{other:.40}` are taken as two {kind}. If they are one, spell them alike."));
            }
        }
        if layout.order.is_none() {
            gathered.notes.push("With no column of `order`, each player's rows are taken to be in the order played.".into());
        }
        Ok(gathered)
    }
}

impl Columns {
    fn each(&self) -> [(&'static str, Option<&str>); 6] {
        let Self { player, level, won, order, margin, difficulty } = self;
        [
            ("player", player),
            ("level", level),
            ("won", won),
            ("order", order),
            ("margin", margin),
            ("difficulty", difficulty),
        ]
        .map(|(ours, given)| (ours, given.as_deref()))
    }
}

impl Layout {
    fn of(
        sheet: &Sheet,
        columns: &Columns,
        decimal: Option<Mark>,
        how_to_name: fn(&str) -> String,
    ) -> Result<Self> {
        let required = |(ours, given): (&str, Option<&str>)| {
            let name = given.unwrap_or(ours);
            sheet.column(&[name]).map_err(|error| match sheet.has(name) {
                true => error,
                false => anyhow!("{error}, or {}", how_to_name(ours)),
            })
        };
        let optional = |(ours, given): (&str, Option<&str>)| match given {
            Some("none") => Ok(None),
            Some(_) => required((ours, given)).map(Some),
            None => sheet.optional_column(ours),
        };
        let numbers = |names: (&str, Option<&str>)| -> Result<_> {
            let filled = |it: &Column| sheet.rows().any(|row| !is_missing(row.text(it)));
            let spelt = |it: Column| Numbers(it.clone(), sheet.spelling(&it, decimal));
            Ok(optional(names)?.filter(filled).map(spelt))
        };
        let [player, level, won, order, margin, difficulty] = columns.each();
        let (player, difficulty) = (required(player)?, numbers(difficulty)?);
        let level = if difficulty.is_some() { optional(level)? } else { Some(required(level)?) };
        let (won, order, margin) = (required(won)?, numbers(order)?, numbers(margin)?);
        let mut readings = Vec::new();
        for column in sheet.columns() {
            if let Some(name) = reading_name(&column.name) {
                readings.extend(numbers(("", Some(&column.name)))?.map(|it| (name, it)));
            }
        }
        Ok(Self { player, level, won, order, margin, difficulty, readings })
    }

    fn readings(&self, row: Row) -> Result<Vec<(&str, f64)>> {
        let filled = self.readings.iter().filter(|(_, it)| !is_missing(row.text(&it.0)));
        let values = filled.map(|(name, Numbers(column, spelling))| {
            Ok((name.as_str(), row.read(column, |cell| spelling.parse(cell))?))
        });
        values.collect()
    }

    fn attempt<'a>(&self, row: Row<'a>) -> Result<Attempt<'a>> {
        let won = row.read(&self.won, result)?;
        let id = self.level.as_ref().map(|it| row.read(it, Ok)).transpose()?;
        let place = self.difficulty.as_ref().map(|Numbers(column, spelling)| {
            row.read(column, |cell| {
                let cure = "a difficulty runs from 0 to 1; divide the column by its largest value";
                Difficulty::new(spelling.parse(cell)?).ok().context(cure)
            })
        });
        let level = match (id, place.transpose()?) {
            (Some(id), Some(place)) => Played::PlacedLevel(id, place),
            (None, Some(place)) => Played::Scale(place),
            (id, None) => Played::Level(id.unwrap_or_default()),
        };
        let order = match &self.order {
            Some(Numbers(column, spelling)) => row.read(column, |cell| order(cell, *spelling))?,
            None => 0.0,
        };
        let margin = match &self.margin {
            Some(Numbers(column, spelling)) if !is_missing(row.text(column)) => {
                row.read(column, |cell| margin(spelling.parse(cell)?, won))?
            }
            _ => Margin::nearest(0.0),
        };
        let player = row.read(&self.player, Ok)?;
        Ok(Attempt { player, order, level, won, margin, challenges: (0, 0), readings: &[] })
    }
}

/// The column `readings_dodged`, or `Reading dodged`, holds the reading `dodged`.
fn reading_name(column: &str) -> Option<String> {
    let (prefix, name) = column.trim().split_once(['_', ' ', '-'])?;
    ["reading", "readings"]
        .iter()
        .any(|it| prefix.eq_ignore_ascii_case(it))
        .then(|| name.trim().to_lowercase())
}

fn fingerprint(attempt: &Attempt) -> Checksum {
    let level = match attempt.level {
        Played::Level(id) | Played::PlacedLevel(id, _) => (id, 0.0),
        Played::Scale(place) => ("", place.get()),
    };
    Checksum::of(&(attempt.player, attempt.order, level, attempt.won, attempt.margin.get()))
}

/// Some rows may be alike by chance, where the order is a date. If all are, the table was pasted twice.
fn repeats(mut fingerprints: Vec<Checksum>) -> Result<Option<String>> {
    fingerprints.sort_unstable();
    let copies = || fingerprints.chunk_by(|a, b| a == b).map(<[_]>::len);
    ensure!(
        copies().count() < FEWEST_TO_BE_PASTED || copies().any(|it| it == 1),
        "every row is there more than once; remove the copies, or give each attempt its own `order`"
    );
    let count = fingerprints.len() - copies().count();
    Ok((count > 0).then(|| format!("Rows with the same player, order, level and result as another: {count}. They are kept, so remove any that are copies.")))
}

/// Two ids that differ only in case, spacing, a full stop or how accents are stored. They are not
/// merged, as generated ids may well differ only in case.
fn lookalikes<'a>(mut ids: impl Iterator<Item = &'a str>) -> Option<(&'a str, &'a str)> {
    let mut seen = BTreeMap::new();
    // `1-12` and `11-2` are not alike.
    let plain = |id: &str| letters(&id.trim_end_matches('.').replace(['-', '_'], "."));
    ids.find_map(|id| Some((seen.insert(plain(id), id)?, id)))
}

fn result(cell: &str) -> Result<bool> {
    let word = match cell.split_once(['.', ',']) {
        Some((whole, zeros)) if zeros.bytes().all(|it| it == b'0') => whole,
        _ => cell,
    };
    match word {
        "1" => Ok(true),
        "0" => Ok(false),
        _ if WON.split(' ').any(|it| it.eq_ignore_ascii_case(word)) => Ok(true),
        _ if LOST.split(' ').any(|it| it.eq_ignore_ascii_case(word)) => Ok(false),
        _ => bail!("write 1 or TRUE for a win, and 0 or FALSE for a loss"),
    }
}

fn margin(value: f64, won: bool) -> Result<Margin> {
    let margin = Margin::new(value).ok().filter(|_| value == 0.0 || (value > 0.0) == won);
    margin.context(if won {
        "this row is a win, so give it 0 to 1"
    } else {
        "this row is a loss, so give it -1 to 0"
    })
}

/// A number, or a time such as `2025-03-09 14:05:30.5`, as a number that sorts alike.
fn order(cell: &str, spelling: Spelling) -> Result<f64> {
    const CURE: &str = "write a count such as 3, or a time in UTC such as 2025-03-09 14:05:30";
    if !cell.contains([':', '/']) && cell.as_bytes().get(4) != Some(&b'-') {
        return spelling.parse(cell);
    }
    let time = cell.trim_end_matches('Z').trim_end_matches("+00:00");
    let parts = time.split(['-', 'T', ' ', ':']).map(|it| it.parse::<f64>().ok());
    let parts: Vec<f64> = parts.collect::<Option<_>>().context(CURE)?;
    ensure!(
        (3..=6).contains(&parts.len())
            && (1000.0..10_000.0).contains(&parts[0])
            && parts[1..].iter().all(|it| (0.0..61.0).contains(it)),
        CURE
    );
    Ok((0..6).fold(0.0, |sum, at| 61.0 * sum + parts.get(at).unwrap_or(&0.0)))
}
