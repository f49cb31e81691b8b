//! What a line asks for.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};
use tightrope_adapt::{Adaptive, AdaptiveError, LevelName, Report, Terms};

/// What a line was answered with.
pub enum Reply {
    /// The director has changed, and its decision is the answer.
    Decision,
    Chance(f64),
}

/// A line is a report, or has just one of `choice`, `ask`, `next` and `freeze`.
pub fn obey(adaptive: &mut Adaptive, line: &str) -> Result<Reply> {
    let fields: Map<String, Value> = serde_json::from_str(line).unwrap_or_default();
    let bounds = ["min", "max", "level"].map(|name| fields.get("next").and_then(|it| it.get(name)));
    let levels = [fields.get("level"), fields.get("ask")].into_iter().chain(bounds);
    levels.flatten().try_for_each(|level| check_is_clear(adaptive, level))?;
    let Some(name) =
        ["choice", "ask", "next", "freeze"].into_iter().find(|it| fields.contains_key(*it))
    else {
        adaptive.report(Report::from_json(line)?)?;
        return Ok(Reply::Decision);
    };
    ensure!(fields.len() == 1, "send a `{name}` on a line of its own");
    let value = &fields[name];
    match name {
        "ask" => {
            return Ok(Reply::Chance(adaptive.chance(LevelName::from_json(&value.to_string())?)?));
        }
        "next" => adaptive.decide_again(Terms::from_json(&value.to_string())?)?,
        "freeze" => adaptive.freeze(value.as_bool().context("`freeze` is true or false")?),
        _ => {
            let level = value.as_u64().and_then(|level| level.try_into().ok());
            let last = adaptive.levels() - 1;
            adaptive.choose(level.ok_or(AdaptiveError::NoSuchLevel { last })?)?;
        }
    }
    Ok(Reply::Decision)
}

/// Many engines drop the quotation marks from an id such as "7", which would name another level.
fn check_is_clear(adaptive: &Adaptive, level: &Value) -> Result<()> {
    let Some(number) = level.as_u64() else { return Ok(()) };
    let id = number.to_string();
    match adaptive.ids().iter().position(|it| *it == id) {
        Some(at) if at as u64 != number => {
            bail!(
                r#"{number} may be a level's number or another's id; send the id as text, such as "{id}""#
            )
        }
        _ => Ok(()),
    }
}
