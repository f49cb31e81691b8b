//! The general directors, against players whose true chances are known.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

mod ladder;
mod strangers;

use serde_json::{Value, json};
use tightrope_adapt::{Challenge, Difficulty, Director, Margin, Outcome, Settings, directors};
use tightrope_determinism::{
    Seed,
    maths::{exp, ln},
};

fn build(name: &str, settings: Value) -> Box<dyn Director> {
    (directors::find(name).unwrap().build)(&mut serde_json::from_value(settings).unwrap()).unwrap()
}

fn graded(margin: f64) -> Outcome {
    Outcome::new(margin > 0.0, Margin::nearest(margin))
}

/// The difficulty served after each of the `outcomes`.
fn served(mut director: Box<dyn Director>, outcomes: &[Outcome]) -> Vec<f64> {
    director.decide(None);
    let next = |outcome: &Outcome| {
        director.observe(outcome);
        director.decide(None).difficulty.get()
    };
    outcomes.iter().map(next).collect()
}

/// A round for a player who wins half of those at `skill`.
fn play(skill: f64, difficulty: Difficulty, seed: Seed) -> Outcome {
    let luck = seed.stream("luck", 0).between(1e-9, 1.0);
    let z = (skill - difficulty.get()) / 0.08 + ln(luck / (1.0 - luck));
    graded(2.0 / (1.0 + exp(-z / 2.0)) - 1.0)
}

#[test]
fn on_the_ladder_flow_beats_elo_and_margins_help() {
    let error = |name: &str, margins: bool| -> f64 {
        let player = |seed| ladder::USUAL.errors(name, &Settings::default(), margins, seed);
        (200_000..200_150).map(Seed::new).flat_map(player).sum()
    };
    let (elo, bare, graded) = (error("elo", false), error("flow", false), error("flow", true));
    assert!(bare < elo && graded < 0.8 * elo, "{elo} {bare} {graded}");
}

#[test]
fn flow_is_no_worse_than_elo_for_strangers() {
    for (name, kind) in strangers::KINDS {
        let error = |director| -> f64 {
            (200_000..200_200).map(|it| kind.error(director, true, Seed::new(it)) / 200.0).sum()
        };
        // So few players leave about this much noise.
        assert!(error("flow") < error("elo") + 0.8, "{name}");
    }
}

#[test]
fn flawless_play_climbs_and_one_early_loss_is_forgiven() {
    for margin in [0.0, 0.5, 0.8, 1.0] {
        assert!(strangers::tenth_level(margin, None) >= 85, "{margin}");
        for lost in [1, 2] {
            assert!(strangers::tenth_level(margin, Some(lost)) >= 70, "{margin} {lost}");
        }
    }
}

#[test]
fn after_a_warm_up_each_arm_starts_near_its_target() {
    for target in [0.5, 0.7, 0.9] {
        let chance = |it| strangers::STEADY.early_chance(target, 5, None, Seed::new(it)) / 200.0;
        let rate: f64 = (200_000..200_200).map(chance).sum();
        assert!((rate - target).abs() < 0.08, "{rate} for {target}");
    }
}

#[test]
fn flow_starts_where_it_is_told_and_stays_nearer_there() {
    assert_eq!(build("flow", json!({"difficulty": 0.7})).decide(None).difficulty.get(), 0.7);
    let lost = json!([[0.7, false, 0, 0, 0]]);
    let next = |settings| build("flow", settings).decide(None).difficulty.get();
    let told = next(json!({"difficulty": 0.7, "history": lost}));
    assert!(next(json!({"history": lost})) < told && told < 0.7, "{told}");
}

#[test]
fn those_that_aim_reach_any_target() {
    for name in ["flow", "elo", "staircase"] {
        for target in [0.3, 0.7, 0.9] {
            let mut director = build(name, json!({"target": target}));
            let won = |round: &u64| {
                let outcome = play(0.55, director.decide(None).difficulty, Seed::new(*round));
                director.observe(&outcome);
                outcome.won
            };
            let rate = (0..600).filter(won).count() as f64 / 600.0;
            assert!((rate - target).abs() < 0.05, "{name} aimed at {target} and gave {rate}");
        }
    }
}

#[test]
fn flows_interval_narrows_and_mostly_holds_the_truth() {
    let holds = |player: &u32| {
        let (mut flow, skill) = (build("flow", json!({})), 0.3 + f64::from(*player) / 100.0);
        let [first_low, first_high] = flow.decide(None).interval.unwrap().map(Difficulty::get);
        for round in 0..20 {
            let seed = Seed::new(round).derive("player", *player);
            let outcome = play(skill, flow.decide(None).difficulty, seed);
            flow.observe(&outcome);
        }
        let [low, high] = flow.decide(None).interval.unwrap().map(Difficulty::get);
        assert!(high - low < first_high - first_low);
        (low..=high).contains(&(skill - 0.08 * ln(0.7 / 0.3)))
    };
    assert!((0..50).filter(holds).count() >= 42);
}

#[test]
fn flow_heeds_margins_and_challenges() {
    let after = |outcome: Outcome| served(build("flow", json!({})), &[outcome])[0];
    let by_margin = [-0.9, -0.1, 0.1, 0.9].map(|margin| after(graded(margin)));
    assert!(by_margin.is_sorted_by(|a, b| a < b), "{by_margin:?}");
    let [failed, passed] = [false, true]
        .map(|won| after(Outcome::ungraded(true).with_challenges([Challenge::new(won); 6])));
    assert!(failed < passed);
}

#[test]
fn flow_stays_sane_through_long_streaks_and_comes_back() {
    for (margin, end) in [(1.0, 1.0), (-1.0, 0.0)] {
        let outcomes = [vec![graded(margin); 450], vec![graded(-0.8 * margin); 12]].concat();
        let levels = served(build("flow", json!({})), &outcomes);
        assert!((levels[449] - end).abs() < 0.05, "{}", levels[449]);
        assert!((levels[461] - end).abs() > 0.3, "{}", levels[461]);
    }
}

#[test]
fn the_staircases_steps_balance_at_the_target() {
    let outcomes = [true, true, true, false].map(Outcome::ungraded);
    let staircase = build("staircase", json!({"target": 0.75, "step": 0.2}));
    assert_eq!(served(staircase, &outcomes), [0.45, 0.5, 0.55, 0.4]);
}

#[test]
fn yoked_ignores_the_player_and_repeats_the_partners_last_round() {
    for won in [false, true] {
        let yoked = build("yoked", json!({"difficulties": [0.1, 0.8, 0.3]}));
        assert_eq!(served(yoked, &[won; 3].map(Outcome::ungraded)), [0.8, 0.3, 0.3]);
    }
}

#[test]
fn metrics_follows_a_tracked_measure_outside_its_margin() {
    let settings = json!({
        "variables": {"won": {"weight": 0}, "coins": {"weight": 0.5, "range": 10}},
        "reference": {"coins": 20},
    });
    let outcomes =
        [21, 25, 10].map(|coins| Outcome::ungraded(true).with_measures(&json!({"coins": coins})));
    assert_eq!(served(build("metrics", settings), &outcomes), [0.4, 0.5, 0.3]);
}
