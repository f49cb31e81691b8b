//! A round without its inputs. Games are known here only by the fields that they record.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tightrope_determinism::Checksum;
use tightrope_log::RoundRecord;

use super::{
    TICKS_PER_SECOND,
    fields::{FieldNames, Fields, Gatherer},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub fields: Fields,
    /// Of the game's states, which tells apart two rounds that only came out alike.
    fingerprint: u32,
}

impl Round {
    /// Adds to `names` any fields that earlier rounds lacked.
    pub(super) fn of(record: &RoundRecord, names: &mut FieldNames) -> Self {
        let RoundRecord { decision, measures, challenges, .. } = record;
        let mut fields = Gatherer::new(names);
        fields.add("choice", &json!(record.choice));
        fields.add("challenge_results", &challenges.iter().map(|it| u8::from(it.won)).collect());
        fields.add("plan", &record.plan);
        fields.add("measures", measures);
        fields.add("evidence", &Value::Object(decision.evidence.clone()));
        for side in ["player", "opponent"] {
            if let Some(efficiency) = efficiency(&measures[side]) {
                fields.add_figure(&format!("{side}_efficiency"), efficiency);
            }
        }
        let states = Checksum::of(&record.checksums).to_string();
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
            fields: fields.finish(),
            fingerprint: u32::from_str_radix(&states[..8], 16).unwrap_or_default(),
        }
    }

    /// Whether two copies are of the same round. A thumb may have been given between them.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let liked = self.liked.or(other.liked);
        Self { liked, ..self.clone() } == Self { liked: other.liked.or(liked), ..other.clone() }
    }

    pub(crate) fn seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_PER_SECOND)
    }
}

/// The fighting-game paper's: life taken for each blow thrown.
fn efficiency(tally: &Value) -> Option<f64> {
    let thrown: f64 = tally["thrown"].as_array()?.iter().filter_map(Value::as_f64).sum();
    Some(tally["damage"].as_f64()? / thrown).filter(|it| it.is_finite())
}
