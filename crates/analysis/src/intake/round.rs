//! A round without its inputs. Games are known here only by the fields that they record.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tightrope_session::RoundRecord;

use super::TICKS_PER_SECOND;

/// Keeps a table's width in bounds, whatever a log holds.
const MAX_FIGURES: usize = 64;
/// Stands for a figure that a round lacks, in half the room of an `Option`.
const ABSENT: f64 = f64::MIN;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    /// Its place in its session, from 1.
    pub number: u32,
    pub difficulty: f64,
    pub won: bool,
    pub margin: f64,
    pub cause: Box<str>,
    pub score: u32,
    pub ticks: u32,
    pub liked: Option<bool>,
    pub challenges: u32,
    pub challenges_won: u32,
    pub reason: Box<str>,
    pub estimate: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub predicted: Option<f64>,
    /// The nodes of the game's graph that made the level: all its segments, or the rooms entered.
    pub nodes: Box<[u32]>,
    /// How many of them the player reached.
    pub reached: u32,
    pub lost_in: Option<u32>,
    figures: Box<[f64]>,
}

impl Round {
    /// Adds to `names` any figures that earlier rounds lacked.
    pub(super) fn of(record: &RoundRecord, names: &mut Vec<String>) -> Self {
        let RoundRecord { decision, measures, challenges, .. } = record;
        let mut figures = vec![ABSENT; names.len()];
        let mut note = |name: &str, value: f64| match names.iter().position(|it| it == name) {
            Some(at) => figures[at] = value,
            None if names.len() < MAX_FIGURES => {
                names.push(name.to_owned());
                figures.push(value);
            }
            None => {}
        };
        flatten(&mut "plan".into(), &record.plan, &mut note);
        flatten(&mut "measures".into(), measures, &mut note);
        for side in ["player", "opponent"] {
            efficiency(&measures[side]).inspect(|it| note(&format!("{side}_efficiency"), *it));
        }
        let node = |value: &Value| value.as_u64()?.try_into().ok();
        let list = |name: &str| measures[name].as_array().into_iter().flatten();
        let segments = Vec::from_iter(list("segments").filter_map(node));
        let (nodes, reached, lost_in) = if segments.is_empty() {
            let rooms = Vec::from_iter(list("rooms").filter_map(|room| node(&room["node"])));
            (rooms.clone(), rooms.len(), node(&measures["lost_in"]))
        } else {
            let reached = challenges.len().min(segments.len());
            let last = segments[..reached].last().copied();
            (segments, reached, last.filter(|_| !record.won))
        };
        Self {
            number: record.number,
            difficulty: record.difficulty,
            won: record.won,
            margin: record.margin,
            cause: record.cause.as_str().into(),
            score: record.score,
            ticks: record.ticks,
            liked: record.liked,
            challenges: challenges.len() as u32,
            challenges_won: challenges.iter().filter(|it| it.won).count() as u32,
            reason: decision.reason.as_str().into(),
            estimate: decision.estimate.map(|it| it.get()),
            interval: decision.interval.map(|ends| ends.map(|it| it.get())),
            predicted: decision.predicted,
            nodes: nodes.into(),
            reached: reached as u32,
            lost_in,
            figures: figures.into(),
        }
    }

    pub(crate) fn figure(&self, at: usize) -> Option<f64> {
        self.figures.get(at).copied().filter(|it| *it != ABSENT)
    }

    pub(crate) fn seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_PER_SECOND)
    }
}

/// Names each number and flag by its path. Lists are left in the log.
fn flatten(path: &mut String, value: &Value, note: &mut impl FnMut(&str, f64)) {
    match value {
        Value::Number(number) => note(path, number.as_f64().unwrap_or(ABSENT)),
        Value::Bool(flag) => note(path, f64::from(*flag)),
        Value::Object(fields) => {
            let stem = path.len();
            for (name, field) in fields {
                path.extend(["_", name]);
                flatten(path, field, note);
                path.truncate(stem);
            }
        }
        _ => {}
    }
}

/// The fighting-game paper's: life taken for each blow thrown.
fn efficiency(tally: &Value) -> Option<f64> {
    let thrown: f64 = tally["thrown"].as_array()?.iter().filter_map(Value::as_f64).sum();
    Some(tally["damage"].as_f64()? / thrown).filter(|it| it.is_finite())
}
