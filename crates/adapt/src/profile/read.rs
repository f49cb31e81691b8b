//! Checks a profile's JSON. Every game's module holds this, and a derived reader is much larger.

use serde_json::Value;

use super::{
    Profile, ProfileError, ProfileLevel, SkillModel,
    readings::{self, Reading},
};

pub const CURE: &str = "use a file that `tightrope calibrate` wrote";
/// No number in a profile is larger, which keeps all that is worked out from them finite.
const LARGEST: i32 = 1000;

impl TryFrom<Value> for Profile {
    type Error = ProfileError;

    fn try_from(json: Value) -> Result<Self, ProfileError> {
        read(json).map_err(ProfileError)
    }
}

fn read(json: Value) -> Result<Profile, String> {
    let entries = match (json["format"].as_f64(), json["levels"].as_array()) {
        (Some(2.0..), _) => Err("the profile is in a later format than 1; update Tightrope")?,
        (Some(1.0), Some(all)) if (1..=Profile::MAX_LEVELS).contains(&all.len()) => all,
        _ => Err(format!("a profile has a `format` and 1 to 10000 `levels`; {CURE}"))?,
    };
    let skill = |name, least| number(&json["skill"][name], &format!("skill.{name}"), least);
    let skill = SkillModel {
        spread: skill("spread", 0)?,
        learning: skill("learning", -LARGEST)?,
        drift: skill("drift", 0)?,
    };
    let kinds = json["readings"].as_object().into_iter().flat_map(|kinds| kinds.keys());
    let own_readings =
        Vec::from_iter(kinds.filter(|it| !readings::NAMES.contains(&it.as_str())).cloned());
    if own_readings.len() > readings::MOST_OWN {
        return Err(format!("`readings` has more than 4 of the game's own; {CURE}"));
    }
    let mut readings = [Reading::default(); readings::KINDS];
    for (reading, kind) in readings.iter_mut().zip(readings::names(&own_readings)) {
        let Some(given) = json["readings"].get(kind) else { continue };
        let part = |name, least| number(&given[name], &format!("readings.{kind}.{name}"), least);
        *reading = Reading {
            base: part("base", -LARGEST)?,
            slope: part("slope", -LARGEST)?,
            weight: part("weight", 0)?,
        };
    }
    let mut levels: Vec<ProfileLevel> = Vec::new();
    // Any other set would add a tree's code to every game's module.
    let mut ids = serde_json::Map::new();
    for (at, entry) in entries.iter().enumerate() {
        let level = level(entry, at, &own_readings)?;
        if ids.insert(level.id.clone(), Value::Null).is_some() {
            return Err(format!("`levels[{at}].id` is an earlier level's; give each its own"));
        }
        let is_in_order = |last: &ProfileLevel| {
            last.scale.is_some() == level.scale.is_some() && last.scale <= level.scale
        };
        if !levels.last().is_none_or(is_in_order) {
            return Err(format!(
                "`levels[{at}].scale` is out of order; give every level one, lowest first, or none"
            ));
        }
        levels.push(level);
    }
    Ok(Profile { json, skill, readings, own_readings, levels })
}

fn level(entry: &Value, at: usize, own_readings: &[String]) -> Result<ProfileLevel, String> {
    let part = |value: &Value, name: &str| number(value, &format!("levels[{at}].{name}"), -LARGEST);
    let optional = |value: &Value, name| (!value.is_null()).then(|| part(value, name)).transpose();
    let id = entry["id"].as_str().filter(|id| (1..=Profile::MAX_ID_BYTES).contains(&id.len()));
    let id = id.ok_or_else(|| format!("`levels[{at}].id` must be text of 1 to 200 bytes"))?;
    let difficulty = part(&entry["difficulty"], "difficulty")?;
    let end = |at: usize| optional(&entry["interval"][at], "interval");
    let scale = optional(&entry["scale"], "scale")?;
    if scale.is_some_and(|it| !(0.0..=1.0).contains(&it)) {
        return Err(format!("`levels[{at}].scale` must be a number from 0 to 1"));
    }
    let mut offsets = [0.0; readings::KINDS];
    for (offset, kind) in offsets.iter_mut().zip(readings::names(own_readings)) {
        *offset = optional(&entry["offsets"][kind], "offsets")?.unwrap_or(0.0);
    }
    let interval = [end(0)?.unwrap_or(difficulty), end(1)?.unwrap_or(difficulty)];
    Ok(ProfileLevel { id: id.to_owned(), difficulty, interval, scale, offsets })
}

fn number(value: &Value, place: &str, least: i32) -> Result<f64, String> {
    (value.as_f64().filter(|it| (f64::from(least)..=f64::from(LARGEST)).contains(it)))
        .ok_or_else(|| format!("`{place}` must be a number from {least} to {LARGEST}; {CURE}"))
}
