use std::collections::BTreeSet;

use serde_json::{Value, json};
use tightrope_adapt::{
    Decision, Margin, Outcome, Settings, Skill,
    changes::{Cover, Made},
};
use tightrope_determinism::Seed;

use super::*;
use crate::{
    Bot, Ending, Game, directors,
    shooter::{Cause, Measures, Pilot},
};

type Director = Box<dyn GameDirector<Shooter>>;

fn build(name: &str, settings: Value) -> Result<Director, String> {
    let mut settings: Settings = serde_json::from_value(settings).unwrap();
    if name == "metrics" && !settings.has("reference") {
        let reference =
            json!({"damage": 70, "kills": 40, "escapes": 8, "mean_health": 52, "seconds": 50});
        settings.set("reference", reference);
    }
    directors::build::<Shooter>(name, &mut settings).map_err(|error| error.to_string())
}

/// What follows a stage with this result.
fn after(director: &mut Director, kills: u32, damage: i32) -> (Decision, Knobs) {
    let measures = Measures { kills, damage, ..Measures::default() };
    let outcome = Outcome::new(true, Margin::nearest(0.5));
    director.observe(&Ending { outcome, cause: Cause::Cleared, score: 0, measures });
    let (decision, plan) = director.decide(None, Seed::new(1));
    (decision, plan.knobs)
}

/// Has a bot play six stages, and checks that the log accounts for each knob at every tick.
fn changes(name: &str, skill: f64, settings: Value) -> Vec<Made<Knob>> {
    let (mut director, mut all) = (build(name, settings).unwrap(), Vec::new());
    for seed in (0..6).map(Seed::new) {
        let plan = director.decide(None, seed).1;
        let mut game = Shooter::start(&plan, seed);
        let (mut bot, mut history) = (Pilot::new(Skill::nearest(skill), seed, 1), Vec::new());
        let ending = loop {
            history.push((game.world.knobs, game.world.waves.is_warning()));
            match game.ending() {
                Some(ending) => break ending,
                None => game.step(bot.press(&game.sight()), &mut Vec::new()),
            }
        };
        let mut logged = plan.knobs;
        for (tick, (knobs, is_wave_unseen)) in (0..).zip(history) {
            for change in ending.measures.changes.iter().filter(|it| it.tick == tick) {
                assert_eq!(std::mem::replace(&mut logged[change.tag], change.to), change.from);
                assert_eq!(change.cover == Cover::OffScreen, is_wave_unseen, "{change:?}");
            }
            assert_eq!(logged, knobs, "at tick {tick}");
        }
        director.observe(&ending);
        all.extend(ending.measures.changes);
    }
    all
}

#[test]
fn either_network_sets_the_group_size_the_leaders_and_the_type_of_player() {
    for name in ["anfis", "ann"] {
        let mut director = build(name, json!({"knobs": {"enemies": 40}})).unwrap();
        let usual = director.decide(None, Seed::new(1)).1.knobs.leader_rate;
        let stages = [(40, 0), (60, 58), (9, 40)].map(|(kills, damage)| {
            let (Decision { evidence, .. }, knobs) = after(&mut director, kills, damage);
            let [network, level, player] =
                ["network", "level", "player_type"].map(|it| &evidence[it]);
            json!([network, level, player, knobs.enemies / 8, knobs.leader_rate.cmp(&usual) as i8])
        });
        let expected = json!([
            ["normal", 5, "core", 15, 1],
            ["hard", 3, null, 5, 0],
            ["normal", 1, "casual", 1, -1]
        ]);
        assert_eq!(json!(stages), expected, "{name}");
    }
}

#[test]
fn the_first_stage_has_groups_of_four_to_six() {
    let enemies =
        |seed| build("anfis", json!({})).unwrap().decide(None, Seed::new(seed)).1.knobs.enemies;
    assert_eq!((0..20).map(enemies).collect::<BTreeSet<_>>(), [32, 40, 48].into());
}

#[test]
fn a_novice_is_helped_by_attributes_behaviours_and_events_each_with_a_reason() {
    for name in ["hamlet", "metrics"] {
        let changes = changes(name, 0.0, json!({"difficulty": 0.8}));
        let lowered = |knob| changes.iter().any(|it| it.tag == knob && it.to < it.from);
        assert!([Knob::FireRate, Knob::Enemies, Knob::Aim, Knob::Volley].into_iter().all(lowered));
        assert!(changes.iter().any(|it| it.tag == Knob::HealthDrops), "{name}");
        for change in changes {
            let least = match change.tag {
                Knob::HealthDrops => Cover::InView,
                Knob::Enemies => Cover::Death,
                _ => Cover::OffScreen,
            };
            assert!(change.cover >= least && change.reason.contains('%'), "{change:?}");
        }
    }
}

#[test]
fn an_expert_is_pressed() {
    for name in ["hamlet", "metrics"] {
        let changes = changes(name, 1.0, json!({"difficulty": 0.1}));
        let of_fire = changes.iter().filter(|it| it.tag == Knob::FireRate);
        assert!(of_fire.map(|it| it.to - it.from).sum::<i32>() > 20, "{name}");
    }
}

#[test]
fn the_limits_are_settings() {
    let settings = json!({"difficulty": 0.9, "limits": {"most_per_stage": 1}});
    assert!((1..=6).contains(&changes("hamlet", 0.0, settings).len()));
}

#[test]
fn the_knobs_of_a_difficulty_lie_at_that_difficulty() {
    for wanted in (0..=20).map(|step| f64::from(step) / 20.0) {
        let found = Knobs::at(Difficulty::nearest(wanted)).difficulty().get();
        assert!((found - wanted).abs() < 0.03, "{found} for {wanted}");
    }
}

#[test]
fn a_bad_setting_is_refused_with_its_place_and_cure() {
    for (name, settings, message) in [
        ("anfis", json!({"knobs": {"aim": 101}}), "`knobs.aim`: use a whole number from 0 to 100"),
        ("anfis", json!({"knobs": {"enemies": 7}}), "`knobs.enemies`: use a multiple of 8"),
        ("anfis", json!({"networks": {"format": 2}}), "need a newer release"),
        ("anfis", json!({"networks": {"hard": {"consequents": []}}}), "train it again"),
        ("ann", json!({"networks": {"hard": {"premises": []}}}), "unknown field `premises`"),
        ("hamlet", json!({"pace": {"evaluate_every": 0}}), "`pace.evaluate_every`"),
        ("metrics", json!({"reference": {"damage": 9}}), "`reference.kills`: give a number"),
        ("metrics", json!({"weights": {"damage": {"kills": 1}}}), "`weights.damage`: the scale"),
    ] {
        let error = build(name, settings).err().unwrap_or_default();
        assert!(error.contains(message), "{error} lacks {message}");
    }
}
