//! The ratings file: a JSON list of `{id, difficulty, rows}`, or of our own games' levels.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};
use tightrope_study::table::number::{self, Mark, Spelling};

use super::{dungeon_grams, shipped};

const MAX_LEVELS: usize = 10_000;
const MAX_RATING: f64 = 1e6;
/// Everyone in Biemer and Cooper's study played it first, while learning the keys.
const TUTORIAL: &str = "0_0";
const SHAPE: &str = r#"write a JSON list of levels, each {"id", "difficulty", "rows"}"#;

#[derive(Default)]
pub struct Ratings {
    pub levels: Vec<Rated>,
    pub left_out: Vec<LeftOut>,
    /// How many levels repeat the tiles of an earlier one.
    pub copies: usize,
    /// Whether bots gave any of the ratings.
    pub simulated: bool,
}

pub enum Level {
    DungeonGrams(Box<dungeon_grams::Level>),
    Shipped(shipped::Level),
}

pub struct Rated {
    pub id: String,
    /// Names the level in a message.
    pub place: String,
    pub rating: f64,
    pub level: Level,
}

#[derive(serde::Serialize)]
pub struct LeftOut {
    pub id: String,
    pub reason: &'static str,
}

impl Ratings {
    pub fn parse(text: &str, decimal: Option<Mark>) -> Result<Self> {
        let entries = entries(text)?;
        let cells =
            entries.iter().filter_map(|it| field(it.as_object()?, "difficulty").ok()?.as_str());
        let spelling = Spelling::settle(cells.map(str::trim), decimal, |_| true, Vec::new);

        let (mut ratings, mut positions) = (Self::default(), BTreeMap::new());
        let mut layouts = BTreeSet::new();
        for (position, entry) in (1..).zip(&entries) {
            let entry = entry
                .as_object()
                .with_context(|| format!("entry {position} is no level; {SHAPE}"))?;
            let id = id(entry).with_context(|| format!("level {position}"))?;
            let place = format!("level {position} (`{id:.40}`)");
            if let Some(first) = positions.insert(id.clone(), position) {
                bail!(
                    "{place}: level {first} has the same id; give each level once, with its mean rating"
                );
            }
            if id == TUTORIAL {
                ratings.left_out.push(LeftOut { id, reason: "the tutorial" });
            } else if let Some(rating) = rating(entry, spelling).with_context(|| place.clone())? {
                let (level, layout) = level(entry).with_context(|| place.clone())?;
                ratings.copies += usize::from(!layouts.insert(layout));
                ratings.simulated |= field(entry, "simulated").is_ok_and(|it| *it == true);
                ratings.levels.push(Rated { id, place, rating, level });
            } else {
                ratings.left_out.push(LeftOut { id, reason: "no `difficulty`" });
            }
        }
        Ok(ratings)
    }
}

/// The levels of a list, of an object that wraps one list, or of JSON Lines.
fn entries(text: &str) -> Result<Vec<Value>> {
    let values = serde_json::Deserializer::from_str(text).into_iter().take(MAX_LEVELS + 1);
    let mut values: Vec<Value> = match values.collect() {
        Ok(values) => values,
        Err(error) => {
            let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
            let near = &line[line.floor_char_boundary(error.column().saturating_sub(20))..];
            bail!("this is not JSON ({error}, near `{:.40}`); {SHAPE}", near.trim())
        }
    };
    let is_levels = |list: &&mut Vec<Value>| list.first().is_some_and(Value::is_object);
    let entries = match &mut values[..] {
        [] => bail!("the file is empty; {SHAPE}"),
        [Value::Array(list)] => std::mem::take(list),
        [Value::Object(wrapper)] => {
            let mut lists = wrapper.values_mut().filter_map(Value::as_array_mut).filter(is_levels);
            let (Some(list), None) = (lists.next(), lists.next()) else {
                bail!("this is not one list of levels; {SHAPE}");
            };
            std::mem::take(list)
        }
        _ => values,
    };
    ensure!(
        entries.len() <= MAX_LEVELS,
        "it has more than the limit of {MAX_LEVELS} levels; split it"
    );
    Ok(entries)
}

/// A field in any letter case, or null if there is none.
fn field<'a>(entry: &'a Map<String, Value>, name: &str) -> Result<&'a Value> {
    let mut matches = entry.iter().filter(|(key, _)| key.trim().eq_ignore_ascii_case(name));
    let value = matches.next().map_or(&Value::Null, |(_, value)| value);
    ensure!(matches.next().is_none(), "`{name}` is given twice; keep one");
    Ok(value)
}

fn id(entry: &Map<String, Value>) -> Result<String> {
    match field(entry, "id")? {
        Value::String(id) if !id.trim().is_empty() => Ok(id.trim().to_owned()),
        Value::Number(id) => Ok(id.to_string()),
        _ => bail!("it has no `id`; give it a name or a number"),
    }
}

fn rating(entry: &Map<String, Value>, spelling: Spelling) -> Result<Option<f64>> {
    let rating = match field(entry, "difficulty")? {
        Value::Null => return Ok(None),
        Value::String(text) if number::is_missing(text) => return Ok(None),
        Value::String(text) => {
            spelling.parse(text.trim()).with_context(|| format!("`difficulty` is `{text:.40}`"))?
        }
        other => other.as_f64().context("`difficulty` is not a number; give the mean rating")?,
    };
    ensure!(rating.abs() <= MAX_RATING, "`difficulty` is beyond ±{MAX_RATING}; correct it");
    Ok(Some(rating))
}

/// A level, and what tells it from any other.
fn level(entry: &Map<String, Value>) -> Result<(Level, Vec<String>)> {
    let [game, rules, nodes, pieces] =
        ["game", "rules", "nodes", "pieces"].map(|name| field(entry, name));
    let (game, nodes) = (game?, nodes?);
    if nodes.is_null() {
        let rows = rows(entry)?;
        return Ok((Level::DungeonGrams(dungeon_grams::Level::parse(&rows)?.into()), rows));
    }
    let format = field(entry, "format")?.as_u64().unwrap_or(1);
    ensure!(
        format == 1,
        "it is in format {format} and this release reads format 1; update Tightrope"
    );
    let level = shipped::Level::new(game.as_str().unwrap_or_default(), rules?, nodes, pieces?)?;
    let layout = level.layout();
    Ok((Level::Shipped(level), layout))
}

fn rows(entry: &Map<String, Value>) -> Result<Vec<String>> {
    let rows: Option<Vec<&str>> = match field(entry, "rows")? {
        Value::String(text) => Some(text.trim().lines().collect()),
        Value::Array(rows) => rows.iter().map(Value::as_str).collect(),
        _ => None,
    };
    let rows = rows.context("`rows` is not a list of strings; give one for each row, top first")?;
    let mut rows: Vec<String> = rows.iter().map(|row| row.trim().to_owned()).collect();
    // Splitting a text file at its line ends leaves an empty last row.
    rows.pop_if(|row| row.is_empty());
    Ok(rows)
}
