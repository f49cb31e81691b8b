//! What is said about a round, before and after it.

use serde_json::Value;
use tightrope_games::platformer::{Award, Medal, Sight, Stage, awards_after};
use tightrope_log::RoundRecord;

use super::backdrop::SCENERIES;
use crate::messages::Message;

/// The ids of a world's own messages.
pub struct WorldWords {
    set_piece: &'static str,
    goal: &'static str,
    instrument: &'static str,
    pub terrain_hint: &'static str,
    pub guardian_hint: Option<&'static str>,
}

pub const WORLDS: [WorldWords; 4] = [
    WorldWords {
        set_piece: "platformer-meadow-set-piece",
        goal: "platformer-meadow-goal",
        instrument: "platformer-meadow-instrument",
        terrain_hint: "platformer-meadow-hint",
        guardian_hint: Some("platformer-meadow-hint-guardian"),
    },
    WorldWords {
        set_piece: "platformer-canyon-set-piece",
        goal: "platformer-canyon-goal",
        instrument: "platformer-canyon-instrument",
        terrain_hint: "platformer-canyon-hint",
        guardian_hint: Some("platformer-canyon-hint-guardian"),
    },
    WorldWords {
        set_piece: "platformer-snowfield-set-piece",
        goal: "platformer-snowfield-goal",
        instrument: "platformer-snowfield-instrument",
        terrain_hint: "platformer-snowfield-hint",
        guardian_hint: None,
    },
    WorldWords {
        set_piece: "platformer-volcano-set-piece",
        goal: "platformer-volcano-goal",
        instrument: "platformer-volcano-instrument",
        terrain_hint: "platformer-volcano-hint",
        guardian_hint: Some("platformer-volcano-hint-guardian"),
    },
];

pub fn goal(stage: Option<Stage>) -> Message {
    match stage {
        None => "platformer-goal".into(),
        Some(Stage::TRAIL) => "platformer-goal-trail".into(),
        Some(stage) if stage.is_set_piece() => WORLDS[stage.world()].goal.into(),
        Some(_) => "platformer-goal-level".into(),
    }
}

pub fn place(stage: Stage) -> Message {
    match stage {
        Stage::TRAIL => "platformer-trail".into(),
        _ if stage.is_set_piece() => WORLDS[stage.world()].set_piece.into(),
        _ => Message::new("platformer-place")
            .with("world", Message::new(SCENERIES[stage.world()].name))
            .with("number", stage.place()),
    }
}

pub fn tally(sight: &Sight) -> Vec<(Message, u32)> {
    let tally = sight.tally();
    let parts = [
        ("coins", tally.coins),
        ("stomps", tally.stomps),
        ("note", tally.prize),
        ("hearts", tally.hearts),
        ("time", tally.time),
        ("flag", tally.flag),
    ];
    let earned = parts.into_iter().filter(|(_, points)| *points > 0);
    earned
        .map(|(name, points)| (Message::new(format!("platformer-tally-{name}")), points))
        .collect()
}

pub fn recap(round: &RoundRecord) -> Message {
    let falls = round.measures["harms"].as_array().map_or(0, Vec::len);
    let hearts =
        Message::new(if falls == 0 { "platformer-recap-unhurt" } else { "platformer-recap-hurt" })
            .with("count", falls);
    match (Stage::of_plan(&round.plan), awards_after(round).last()) {
        _ if round.cause == "out of time" => "platformer-recap-late".into(),
        _ if !round.won => "platformer-recap-lost".into(),
        (Some(Stage::TRAIL), _) => "platformer-recap-trail".into(),
        (Some(stage), Some(earned)) => Message::new("platformer-recap-award")
            .with("hearts", hearts)
            .with("award", award(stage, *earned)),
        _ => hearts,
    }
}

pub fn award(stage: Stage, award: Award) -> Message {
    let medal = Message::new(match award.medal() {
        Medal::Bronze => "platformer-bronze",
        Medal::Silver => "platformer-silver",
        Medal::Gold => "platformer-gold",
    });
    let prize: Message = if stage.is_set_piece() {
        WORLDS[stage.world()].instrument.into()
    } else {
        "platformer-note".into()
    };
    let id = if award.prize { "platformer-award-and-prize" } else { "platformer-award" };
    Message::new(id).with("medal", medal).with("prize", prize)
}

pub fn describe(plan: &Value) -> Message {
    let scenery = Sight::scenery_at(plan["difficulty"].as_f64().unwrap_or_default());
    let place = match Stage::of_plan(plan) {
        Some(Stage::TRAIL) => return place(Stage::TRAIL),
        Some(stage) => place(stage),
        None => SCENERIES[scenery as usize].name.into(),
    };
    let hearts = plan["hearts"].as_u64().unwrap_or_default();
    Message::new("platformer-plan").with("place", place).with("count", hearts)
}
