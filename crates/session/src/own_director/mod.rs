//! A director of the researcher's own: a JavaScript module, or another program.
//!
//! Whoever can run it supplies a [`Respondent`]. Its decisions are checked here, and given to a session
//! with [`Session::propose`](crate::Session::propose).

use serde_json::{Value, json};
use tightrope_adapt::{Decision, Difficulty, Share};
use tightrope_log::{RoundRecord, Setup};

/// The JavaScript that calls a module. Its `start` takes the module and the [`context`].
pub const HOST_SCRIPT: &str = include_str!("host.js");
/// Of one reply.
pub const MAX_REPLY_BYTES: usize = 16 << 10;

/// Something that is asked for decisions.
pub trait Respondent {
    /// Its reply at the start, and then to the report of each round. The error says how it failed.
    fn reply(&mut self, last: Option<&RoundRecord>) -> Result<String, String>;
}

/// A respondent, and how much of a session it has been told.
pub struct OwnDirector {
    name: String,
    respondent: Box<dyn Respondent>,
    /// Its decision after so many rounds.
    latest: Option<(usize, Decision)>,
}

impl OwnDirector {
    /// One that has been asked nothing yet.
    pub fn new(name: &str, respondent: Box<dyn Respondent>) -> Self {
        Self { name: name.to_owned(), respondent, latest: None }
    }

    /// Tells it those of `rounds` that it has not heard of, in order, and gives its next decision.
    pub fn decision_after(&mut self, rounds: &[RoundRecord]) -> Result<Decision, String> {
        loop {
            let told = match &self.latest {
                Some((told, decision)) if *told >= rounds.len() => return Ok(decision.clone()),
                Some((told, _)) => told + 1,
                None => 0,
            };
            let reply = self.respondent.reply(rounds[..told].last());
            let decision = reply.and_then(|reply| read(&reply)).map_err(|problem| {
                format!("the director `{}` failed before round {}: {problem}", self.name, told + 1)
            })?;
            self.latest = Some((told, decision));
        }
    }
}

/// What a director is told when it is made.
pub fn context(setup: &Setup) -> Value {
    let seed = setup.seed.stream("own director", 0).below(u32::MAX);
    json!({"game": setup.game, "seed": seed, "settings": setup.settings})
}

/// A round as `tightrope direct` reads it.
pub fn report(round: &RoundRecord) -> Value {
    let outcome = round.outcome();
    json!({
        "won": outcome.won,
        "margin": outcome.margin,
        "challenges": Vec::from_iter(outcome.challenges.iter().map(|it| it.won)),
        "measures": outcome.measures,
        "readings": outcome.readings,
    })
}

/// The same for a module, which is also told the `difficulty` that was played.
pub fn report_for_module(round: &RoundRecord) -> String {
    let mut report = report(round);
    report["difficulty"] = round.difficulty.into();
    report.to_string()
}

fn read(reply: &str) -> Result<Decision, String> {
    let refuse = |cure: &str| format!("it answered `{:.120}`; {cure}", reply.trim());
    if reply.len() > MAX_REPLY_BYTES {
        return Err(refuse(&format!("keep an answer under {} KiB", MAX_REPLY_BYTES >> 10)));
    }
    let json: Value =
        serde_json::from_str(reply.trim_start_matches('\u{feff}')).unwrap_or_default();
    let on_scale =
        |value: &Value| value.as_f64().and_then(|it| Share::new(it).ok()).map(Share::get);
    let difficulty = on_scale(&json).or(on_scale(&json["difficulty"]));
    let difficulty = difficulty
        .ok_or(refuse(r#"give a difficulty from 0 to 1, such as {"difficulty": 0.4}"#))?;
    let optional = |name: &str| match &json[name] {
        Value::Null => Ok(None),
        given => {
            on_scale(given).map(Some).ok_or(refuse(&format!("`{name}` is a number from 0 to 1")))
        }
    };
    let mut decision =
        Decision::new(Difficulty::nearest(difficulty), json["reason"].as_str().unwrap_or_default());
    decision.predicted = optional("predicted")?;
    decision.estimate = optional("estimate")?.map(Difficulty::nearest);
    decision.evidence = json["evidence"].as_object().cloned().unwrap_or_default();
    match depth(&json["evidence"]) <= MAX_DEPTH {
        true => Ok(decision),
        false => Err(refuse(&format!("nest `evidence` at most {MAX_DEPTH} deep"))),
    }
}

/// Of a value that goes into a log, whose readers have a limit of their own.
pub(crate) const MAX_DEPTH: usize = 8;

pub(crate) fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
