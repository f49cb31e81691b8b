//! What has been learnt of a game from its players.
//!
//! A player's *lead* over a level is their skill less its difficulty, both in log odds of winning.

mod estimate;
mod read;
pub(crate) mod readings;
mod tracker;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use self::readings::{Reading, Readings};
pub(crate) use self::{
    estimate::{Estimate, SOFTENING},
    tracker::Tracker,
};
use crate::engagement::Churn;

/// A game's levels and players, as [`calibration`](crate::calibration) fitted them.
///
/// Give it to `flow` with [`Options::from_profile`](crate::Options::from_profile), or as the setting
/// `profile`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Profile {
    /// As it was read, so that saves and logs keep the fields that only people read.
    json: Value,
    pub(crate) skill: SkillModel,
    pub(crate) readings: [Reading; readings::KINDS],
    /// The names of the game's own kinds of reading, in alphabetical order.
    pub(crate) own_readings: Vec<String>,
    pub(crate) levels: Vec<ProfileLevel>,
}

/// How skills are spread, and how they change. A newcomer's is 0 on average.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkillModel {
    /// The standard deviation of newcomers' skills.
    pub spread: f64,
    /// After n attempts, a player has gained this times ln(1 + n).
    pub learning: f64,
    /// The standard deviation of a skill's own change in one attempt.
    pub drift: f64,
}

/// One level of a [`Profile`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProfileLevel {
    /// Its name in the attempts that were fitted.
    pub id: String,
    /// The log odds that an average newcomer loses it.
    pub difficulty: f64,
    /// The 95% interval of that.
    pub interval: [f64; 2],
    /// Its place on the designer's own scale, from 0 to 1, if the game has one.
    pub scale: Option<f64>,
    /// How much higher than usual each kind of reading runs in this level.
    pub(crate) offsets: [f64; readings::KINDS],
}

/// What a round is played against: a level, or a point between two.
#[derive(Clone, Copy)]
pub(crate) struct Obstacle {
    pub difficulty: f64,
    pub variance: f64,
    pub offsets: [f64; readings::KINDS],
}

/// Why some text is not a profile. Its message says the place and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProfileError(String);

impl Profile {
    /// The version of the profiles that this release writes.
    pub const FORMAT: u32 = 1;
    /// The most bytes that a profile's file may have.
    pub const MAX_BYTES: usize = 8 << 20;
    /// The most levels that a profile may have.
    pub const MAX_LEVELS: usize = 10_000;
    /// The most bytes in a level's id.
    pub const MAX_ID_BYTES: usize = 200;

    /// Reads a profile's file.
    pub fn from_json(text: &str) -> Result<Self, ProfileError> {
        match serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}')) {
            Ok(json) => json.try_into(),
            Err(error) => Err(ProfileError(format!("it is not JSON ({error}); {}", read::CURE))),
        }
    }

    /// A profile's file, with a line for each level.
    pub fn to_json(&self) -> String {
        let (mut lines, mut levels) = (Vec::new(), Vec::new());
        for (name, value) in self.json.as_object().into_iter().flatten() {
            match value.as_array().filter(|_| name == "levels") {
                Some(all) => levels.extend(all.iter().map(|level| format!("    {level}"))),
                None => lines.push(format!("  {}: {value},\n", Value::from(name.as_str()))),
            }
        }
        format!("{{\n{}  \"levels\": [\n{}\n  ]\n}}\n", lines.concat(), levels.join(",\n"))
    }

    /// In the order of the designer's scale if there is one, or else from easiest to hardest.
    pub fn levels(&self) -> &[ProfileLevel] {
        &self.levels
    }

    /// How its players' skills are spread, and how they change.
    pub fn skill(&self) -> SkillModel {
        self.skill
    }

    /// The name of the game, if it was fitted to logs.
    pub fn game(&self) -> Option<&str> {
        self.json["game"].as_str()
    }

    /// Adds when its players stop, for `engagement`.
    pub fn set_quitting(&mut self, churn: &Churn) {
        self.json["quitting"] = churn.to_json();
    }

    /// Whether it was fitted to bots.
    pub fn is_simulated(&self) -> bool {
        self.json["simulated"] == true
    }

    /// Whether its levels have places on the designer's scale, so that any point of that is known.
    pub fn has_scale(&self) -> bool {
        self.levels[0].scale.is_some()
    }

    /// The point that is the share `beyond` of the way from a level to the next.
    pub(crate) fn obstacle(&self, level: usize, beyond: f64) -> Obstacle {
        let (low, high) = (&self.levels[level], self.levels.get(level + 1));
        let blend = |part: &dyn Fn(&ProfileLevel) -> f64| {
            part(low) + beyond * (part(high.unwrap_or(low)) - part(low))
        };
        let deviation = blend(&|it| it.interval[1] - it.interval[0]) / 3.92;
        Obstacle {
            difficulty: blend(&|it| it.difficulty),
            variance: deviation * deviation,
            offsets: std::array::from_fn(|kind| blend(&|it| it.offsets[kind])),
        }
    }

    /// A point of the designer's scale. Past the first or the last level, it is that level.
    pub(crate) fn obstacle_on_scale(&self, place: f64) -> Obstacle {
        let scale = |level: usize| self.levels.get(level).and_then(|it| it.scale);
        let level = self.levels.partition_point(|it| it.scale <= Some(place)).saturating_sub(1);
        let beyond = match (scale(level), scale(level + 1)) {
            (Some(low), Some(high)) if place > low => (place - low) / (high - low),
            _ => 0.0,
        };
        self.obstacle(level, beyond)
    }

    /// Learns from one attempt. Returns the log of how likely it was, but for a constant.
    pub(crate) fn learn(
        &self,
        estimate: &mut Estimate,
        obstacle: &Obstacle,
        won: bool,
        readings: Readings,
    ) -> f64 {
        let mut fit = estimate.see_result(obstacle, won);
        for (kind, value) in readings.each(won) {
            let value = value - obstacle.offsets[kind];
            fit += estimate.see_reading(obstacle.difficulty, self.readings[kind], value);
        }
        estimate.pass_time(self.skill);
        fit
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}
