use serde::{Deserialize, Serialize};
use serde_json::Value;
use tightrope_adapt::Difficulty;

use super::{Knob, Knobs, directors::Brief, tuning::GENERAL_FROM_STAGE};

/// What stage to play.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plan {
    /// Where it lies on the scale, which also sets its scenery.
    pub(super) difficulty: Difficulty,
    /// Its number in the session. Outside a session it is one that has every kind of enemy.
    pub(super) stage: u32,
    pub(super) knobs: Knobs,
    /// What adjusts the knobs during play. It runs inside the round, so that it replays with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) adjuster: Option<Brief>,
}

impl Plan {
    pub(super) fn new(difficulty: Difficulty, knobs: Knobs) -> Self {
        Self { difficulty, stage: GENERAL_FROM_STAGE, knobs, adjuster: None }
    }

    /// With no adjuster, since a log names one without holding all of it.
    pub(super) fn read(recorded: &Value) -> Option<Self> {
        let difficulty = Difficulty::deserialize(&recorded["difficulty"]).ok()?;
        let mut knobs = Knobs::at(difficulty);
        for knob in Knob::ALL {
            let value = i32::deserialize(&recorded["knobs"][knob.name()]).ok();
            knobs[*knob] = value.filter(|it| knob.range().contains(it))?;
        }
        Some(Self::new(difficulty, knobs))
    }
}
