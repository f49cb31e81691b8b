//! A round without its inputs. A game is known here only by what it declares.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tightrope_determinism::Checksum;
use tightrope_log::{Declaration, RoundRecord, Route};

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
    /// The node and the column within it of each heart that was lost.
    pub harms: Box<[(u32, u32)]>,
    pub fields: Fields,
    /// Of the game's states, which tells apart two rounds that only came out alike.
    fingerprint: u32,
}

impl Round {
    /// Adds to `names` any fields that earlier rounds lacked.
    pub(super) fn of(
        record: &RoundRecord,
        declared: Option<&Declaration>,
        names: &mut FieldNames,
    ) -> Self {
        let RoundRecord { decision, measures, challenges, .. } = record;
        let mut fields = Gatherer::new(names);
        fields.add("choice", &json!(record.choice));
        fields.add("challenge_results", &challenges.iter().map(|it| u8::from(it.won)).collect());
        fields.add("plan", &record.plan);
        fields.add("measures", measures);
        fields.add("evidence", &Value::Object(decision.evidence.clone()));
        for figure in declared.into_iter().flat_map(|it| it.figures) {
            if let Some(value) = (figure.of)(measures) {
                fields.add_figure(figure.name, value);
            }
        }
        let states = Checksum::of(&record.checksums).to_string();
        let route = declared.and_then(|it| it.graph).map(|graph| (graph.route)(record));
        let Route { nodes, reached, lost_in, harms } = route.unwrap_or_default();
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
            harms: harms.into(),
            fields: fields.finish(),
            fingerprint: u32::from_str_radix(&states[..8], 16).unwrap_or_default(),
        }
    }

    /// Whether two copies are of the same round. Its thumb may have changed between them.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        Self { liked: other.liked, ..self.clone() } == *other
    }

    pub(crate) fn seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_PER_SECOND)
    }
}
