//! What a researcher's own game says, and how much of it is taken.

use serde_json::{Map, Value, json};
use tightrope_adapt::{Challenge, Margin, Report};

use crate::own_director::{MAX_DEPTH, depth};

/// Of one message, as JSON.
pub const MAX_MESSAGE_BYTES: usize = 128 << 10;
const MAX_MEASURES: usize = 100;
const MAX_NAME_BYTES: usize = 60;
const MAX_TEXT_BYTES: usize = 200;
const MAX_EVENTS: usize = 2000;
/// Sums and squares of measures then stay finite.
const LARGEST: f64 = 1e15;

/// A message from the game.
#[derive(Clone, Debug, PartialEq)]
pub enum GameMessage {
    /// It has loaded.
    Ready,
    /// A round has ended.
    Result(RoundResult),
    /// It is not meant for us.
    Other,
}

/// How a round went, within all limits.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundResult {
    /// The round that it is of, if the game says.
    pub(super) number: Option<u64>,
    pub(super) won: bool,
    pub(super) margin: Margin,
    pub(super) challenges: Vec<Challenge>,
    pub(super) measures: Map<String, Value>,
    pub(super) score: u32,
    pub(super) events: Vec<Value>,
}

impl GameMessage {
    /// Reads a message's JSON. The error tells the game's maker what is wrong.
    pub fn read(text: &str) -> Result<Self, String> {
        if !text.contains("\"tightrope\"") {
            return Ok(Self::Other);
        } else if text.len() > MAX_MESSAGE_BYTES {
            return Err(format!(
                "a message is over {} KiB; send fewer events",
                MAX_MESSAGE_BYTES >> 10
            ));
        }
        let json: Value = serde_json::from_str(text)
            .map_err(|error| format!("a message cannot be read: {error}"))?;
        match &json["tightrope"] {
            Value::Null => Ok(Self::Other),
            kind if kind == "ready" => Ok(Self::Ready),
            kind if kind == "result" => RoundResult::read(&json).map(Self::Result),
            kind => {
                Err(format!(r#"`tightrope` is {:.40}; send "ready" or "result""#, kind.to_string()))
            }
        }
    }
}

impl RoundResult {
    pub(super) fn bare(won: bool, margin: Margin) -> Self {
        let (challenges, measures, events) = Default::default();
        Self { number: None, won, margin, challenges, measures, score: 0, events }
    }

    fn read(json: &Value) -> Result<Self, String> {
        let won = json["won"].as_bool().ok_or_else(|| refusal(json, "won", "true or false"))?;
        let agrees =
            |it: &f64| if won { (0.0..=1.0).contains(it) } else { (-1.0..=0.0).contains(it) };
        let margin = optional(json, "margin", "0 to 1 for a win, and -1 to 0 for a loss", |it| {
            it.as_f64().filter(agrees)
        })?;
        let challenges =
            optional(json, "challenges", "a list of up to 1,000 of true or false", |it| {
                let all = it.as_array().filter(|all| all.len() <= Report::MAX_CHALLENGES)?;
                all.iter()
                    .map(|it| it.as_bool().or(it["won"].as_bool()).map(Challenge::new))
                    .collect()
            })?;
        let cure =
            format!("an object of up to {MAX_MEASURES} numbers or short texts, with short names");
        let mut measures = optional(json, "measures", &cure, |it| {
            it.as_object().filter(|it| are_measures(it)).cloned()
        })?;
        let cure = format!("a list of up to {MAX_EVENTS}, nested at most {MAX_DEPTH} deep");
        let events = optional(json, "events", &cure, |it| {
            it.as_array().filter(|all| all.len() <= MAX_EVENTS && depth(it) <= MAX_DEPTH).cloned()
        })?;
        let exact =
            optional(json, "score", "a number", |it| it.as_f64().filter(|it| it.abs() <= LARGEST))?;
        let score = exact.round() as u32;
        if f64::from(score) != exact {
            measures.insert("exact_score".into(), json!(exact));
        }
        let (number, margin) = (json["number"].as_u64(), Margin::nearest(margin));
        Ok(Self { number, won, margin, challenges, measures, score, events })
    }
}

fn are_measures(measures: &Map<String, Value>) -> bool {
    let is_plain = |value: &Value| match value {
        Value::Number(number) => number.as_f64().is_some_and(|it| it.abs() <= LARGEST),
        Value::String(text) => text.len() <= MAX_TEXT_BYTES,
        Value::Array(_) | Value::Object(_) => false,
        Value::Null | Value::Bool(_) => true,
    };
    measures.len() <= MAX_MEASURES
        && measures.iter().all(|(name, value)| name.len() <= MAX_NAME_BYTES && is_plain(value))
}

fn optional<T: Default>(
    json: &Value,
    name: &str,
    cure: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<T, String> {
    match &json[name] {
        Value::Null => Ok(T::default()),
        given => read(given).ok_or_else(|| refusal(json, name, cure)),
    }
}

fn refusal(json: &Value, name: &str, cure: &str) -> String {
    format!("a result's `{name}` is {:.60}; send {cure}", json[name].to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(fields: &str) -> Result<GameMessage, String> {
        GameMessage::read(&format!(r#"{{"tightrope": "result", {fields}}}"#))
    }

    #[test]
    fn nonsense_is_refused_by_its_field() {
        let deep = format!(r#""won": true, "events": {}{}"#, "[".repeat(9), "]".repeat(9));
        let long = format!(r#""won": true, "events": ["{}"]"#, "x".repeat(MAX_MESSAGE_BYTES));
        for (fields, blamed) in [
            (r#""score": 1"#, "`won` is null"),
            (r#""won": 1"#, "`won` is 1"),
            (r#""won": true, "margin": -0.1"#, "`margin`"),
            (r#""won": false, "margin": "NaN""#, "`margin`"),
            (r#""won": true, "challenges": [1]"#, "`challenges`"),
            (r#""won": true, "measures": {"a": 1e300}"#, "`measures`"),
            (r#""won": true, "score": "high""#, "`score`"),
            (&deep, "`events`"),
            (&long, "128 KiB"),
        ] {
            assert!(result(fields).unwrap_err().contains(blamed), "{fields:.60}");
        }
        assert!(GameMessage::read(r#"{"tightrope": "won"}"#).is_err());
        assert_eq!(GameMessage::read(r#"{"type": "tightrope"}"#), Ok(GameMessage::Other));
    }

    #[test]
    fn a_score_that_a_log_cannot_hold_is_kept_among_the_measures() {
        let Ok(GameMessage::Result(read)) = result(r#""won": false, "score": -2.5"#) else {
            panic!()
        };
        assert_eq!((read.score, &read.measures["exact_score"]), (0, &json!(-2.5)));
    }
}
