//! The journey: a teaching trail, then four worlds of four levels and a set piece each. A lost
//! stage is played again, on a new level.

mod layout;
mod rooms;
mod stage;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trick_tests;

use serde_json::Value;
use tightrope_adapt::{Difficulty, mdp::Matcher};
use tightrope_determinism::Seed;
use tightrope_log::RoundRecord;

pub use self::{
    layout::lay_out,
    stage::{Award, Medal, Stage},
};
use super::{Plan, Platformer};
use crate::{Journey, Next};

pub const JOURNEY: Journey<Platformer> =
    Journey { director: Matcher::NAME, profile: None, next, plan, excerpt };

fn next(last: Option<&RoundRecord>) -> Next {
    match stage_after(last) {
        Some(Stage::TRAIL) => Next::Practice,
        Some(_) => Next::Directed,
        None => Next::Ending,
    }
}

fn plan(last: Option<&RoundRecord>, difficulty: Difficulty, _seed: Seed) -> Plan {
    let awards = Some(last.map(awards_after).unwrap_or_default());
    Plan { awards, ..Plan::of_stage(stage_after(last).unwrap_or(Stage::LAST), difficulty) }
}

fn excerpt(difficulty: Difficulty, seed: Seed) -> Plan {
    let levels = Vec::from_iter(Stage::all().filter(|stage| stage.has_prize()));
    Plan::of_stage(levels[seed.stream("excerpt", 0).index(levels.len())], difficulty)
}

/// `None` after the last.
fn stage_after(last: Option<&RoundRecord>) -> Option<Stage> {
    match last.and_then(|round| Some((Stage::of_plan(&round.plan)?, round.won))) {
        None => Some(Stage::TRAIL),
        Some((stage, true)) => stage.next(),
        Some((stage, false)) => Some(stage),
    }
}

/// What each stage after the trail has earned, up to the end of this round of a journey.
pub fn awards_after(round: &RoundRecord) -> Vec<Award> {
    let stage = Stage::of_plan(&round.plan).unwrap_or(Stage::TRAIL);
    let mut awards = awards_before(stage, &round.plan);
    if round.won && stage != Stage::TRAIL {
        let harms = round.measures["harms"].as_array().map_or(0, Vec::len);
        awards.push(Award::of(harms, round.measures["prize"].as_bool()));
    }
    awards
}

/// One for each stage, whatever the plan holds.
pub fn awards_before(stage: Stage, plan: &Value) -> Vec<Award> {
    let is = |index: usize, feat: &str| plan["awards"][index][feat] == true;
    let award = |index| Award { unhurt: is(index, "unhurt"), prize: is(index, "prize") };
    (0..stage.number().saturating_sub(1)).map(award).collect()
}
