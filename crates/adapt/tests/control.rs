//! Pools, a designer's control, and saves that outlive a game's updates.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use serde_json::{Value, json};
use tightrope_adapt::{Adaptive, AdaptiveError, Options, Profile, Report, Terms};
use tightrope_determinism::Seed;

const PROFILE: &str = include_str!("fixtures/profile-format-1.json");
const AIMING: [&str; 3] = ["flow", "elo", "staircase"];

fn options(json: Value) -> Options {
    Options::from_json(&json.to_string()).unwrap()
}

fn with(json: Value) -> Adaptive {
    Adaptive::with(options(json)).unwrap()
}

/// The levels served to a player who wins wherever `wins` says.
fn play(
    adaptive: &mut Adaptive,
    rounds: usize,
    mut wins: impl FnMut(&Adaptive) -> bool,
) -> Vec<u32> {
    let round = |_| {
        let level = adaptive.level();
        adaptive.report(Report::new(wins(adaptive))).unwrap();
        level
    };
    (0..rounds).map(round).collect()
}

fn guesses(count: u32) -> Vec<Value> {
    // Out of order, as a designer's list is.
    let guess = |at: u32| f64::from(at * 7 % count) / f64::from(count);
    (0..count).map(|at| json!({"id": format!("level {at}"), "difficulty": guess(at)})).collect()
}

#[test]
fn a_pool_serves_each_level_until_it_is_won_and_then_ends() {
    for director in AIMING {
        let pool = guesses(30);
        let mut adaptive = with(json!({"pool": pool, "director": director, "repeat": "until-won"}));
        let (mut luck, mut won) = (Seed::new(1).stream("luck", 0), Vec::new());
        while !adaptive.is_done() {
            let (level, id) = (adaptive.level(), adaptive.id().unwrap().to_owned());
            assert_eq!(pool[level as usize]["id"], id);
            assert!(!won.contains(&id), "{director} served {id} again");
            let wins = luck.chance(0.7);
            won.extend(wins.then_some(id));
            adaptive.report(Report::new(wins)).unwrap();
            adaptive = Adaptive::load(&adaptive.save()).unwrap();
        }
        assert_eq!(won.len(), 30);
    }
}

#[test]
fn guesses_lead_a_player_to_their_own_level_and_equals_take_turns() {
    let mut adaptive = with(json!({"pool": guesses(40)}));
    play(&mut adaptive, 40, |it| it.decision().difficulty.get() < 0.62);
    assert!((0.5..0.66).contains(&adaptive.decision().difficulty.get()), "{adaptive:?}");

    let equals = ["a", "b", "c"].map(|id| json!({"id": id, "difficulty": 0.5}));
    assert_eq!(play(&mut with(json!({"pool": equals})), 5, |_| true), [0, 1, 2, 0, 1]);
}

#[test]
fn no_round_breaks_the_start_the_bounds_or_the_step() {
    for director in ["flow", "elo", "staircase", "metrics", "ramp", "fixed"] {
        for seed in 0..5 {
            let limits = json!({"levels": 50, "director": director, "start": 12, "min": 10, "max": 30, "max_step": 3});
            let mut luck = Seed::new(seed).stream("luck", 0);
            let levels = play(&mut with(limits), 60, |_| luck.chance(seed as f64 / 4.0));
            assert_eq!(levels[0], 12, "{director}");
            assert!(levels.iter().all(|it| (10..=30).contains(it)), "{director}: {levels:?}");
            assert!(
                levels.windows(2).all(|it| it[0].abs_diff(it[1]) <= 3),
                "{director}: {levels:?}"
            );
        }
    }
}

#[test]
fn a_staircase_comes_straight_down_from_a_bound() {
    let mut adaptive = with(json!({"levels": 50, "director": "staircase", "max": 25}));
    play(&mut adaptive, 30, |_| true);
    let levels = play(&mut adaptive, 2, |_| false);
    assert!(levels[0] == 25 && levels[1] < 22, "{levels:?}");
}

#[test]
fn a_boss_may_pass_the_limits_and_the_next_step_is_from_the_round_before() {
    let mut adaptive = with(json!({"levels": 50, "start": 10, "max": 30, "max_step": 2}));
    adaptive.report(Report::won()).unwrap();
    adaptive.decide_again(Terms::default().min(45)).unwrap();
    assert_eq!(adaptive.level(), 45);
    adaptive.report(Report::won()).unwrap();
    assert_eq!(adaptive.level(), 12);
}

#[test]
fn a_frozen_director_holds_its_level_and_learns_nothing() {
    for director in AIMING {
        let (mut frozen, mut twin) =
            [(); 2].map(|()| with(json!({"levels": 50, "director": director}))).into();
        frozen.freeze(true);
        frozen = Adaptive::load(&frozen.save()).unwrap();
        assert_eq!(play(&mut frozen, 6, |_| false), [twin.level(); 6]);
        frozen.freeze(false);
        assert_eq!(play(&mut frozen, 6, |_| true), play(&mut twin, 6, |_| true));
    }
}

#[test]
fn a_forced_level_lasts_one_round_and_an_easy_win_there_proves_little() {
    for director in AIMING {
        let mut adaptive = with(json!({"levels": 50, "director": director, "min": 5}));
        play(&mut adaptive, 30, |it| it.level() < 30);
        let usual = adaptive.level();
        adaptive.force(0).unwrap();
        assert_eq!(Adaptive::load(&adaptive.save()).unwrap().level(), 0);
        adaptive.report(Report::won()).unwrap();
        assert!(adaptive.level().abs_diff(usual) <= 1, "{director}");
        assert_eq!(adaptive.force(50), Err(AdaptiveError::NoSuchLevel { last: 49 }));
    }
}

#[test]
fn resuming_under_the_same_options_is_loading() {
    let profile: Value = serde_json::from_str(PROFILE).unwrap();
    for given in [
        json!({"levels": 20, "director": "elo", "max_step": 2}),
        json!({"pool": guesses(20), "repeat": "until-won", "start": "level 3"}),
        json!({"profile": profile}),
        json!({"profile": profile, "pool": ["meadow", "ford", "cave"]}),
    ] {
        let mut adaptive = with(given.clone());
        for won in [true, false, true, true] {
            let resumed = Adaptive::resume(&adaptive.save(), options(given.clone())).unwrap();
            assert_eq!(
                (resumed.save(), resumed.decision()),
                (adaptive.save(), adaptive.decision())
            );
            adaptive.report(Report::new(won)).unwrap();
        }
    }
}

#[test]
fn a_save_keeps_the_player_and_their_wins_through_an_update() {
    let pool = |step: usize| {
        let level = |at: u32| json!({"id": format!("l{at}"), "difficulty": f64::from(at) / 100.0});
        Vec::from_iter((0..100).step_by(step).map(level))
    };
    let mut adaptive = with(json!({"pool": pool(2)}));
    play(&mut adaptive, 30, |it| it.decision().difficulty.get() < 0.8);
    let chance = adaptive.chance("l78").unwrap();
    let updated = Adaptive::resume(&adaptive.save(), options(json!({"pool": pool(3)}))).unwrap();
    assert_eq!(updated.chance("l78").unwrap(), chance);

    let ids = |ids: &[&str]| options(json!({"pool": ids, "repeat": "until-won"}));
    let mut adaptive = Adaptive::with(ids(&["a", "b"])).unwrap();
    play(&mut adaptive, 2, |_| true);
    let without = Adaptive::resume(&adaptive.save(), ids(&["new", "a"])).unwrap();
    assert_eq!((without.is_done(), without.id()), (false, Some("new")));
    assert!(Adaptive::resume(&without.save(), ids(&["b", "a"])).unwrap().is_done());
}

#[test]
fn the_coming_rounds_terms_follow_their_levels_through_an_update() {
    for terms in [Terms::default().level(1), Terms::default().min(1).max(1)] {
        let mut adaptive = with(json!({"pool": ["a", "b", "c"]}));
        adaptive.decide_again(terms).unwrap();
        let longer = options(json!({"pool": ["new", "a", "b", "c"]}));
        assert_eq!(Adaptive::resume(&adaptive.save(), longer).unwrap().id(), Some("b"));
    }
}

#[test]
fn a_save_follows_a_profile_that_gains_and_loses_levels() {
    let mut adaptive =
        Adaptive::with(Options::from_profile(Profile::from_json(PROFILE).unwrap())).unwrap();
    (0..8).for_each(|_| adaptive.report(Report::won().level("cave")).unwrap());
    let mut profile: Value = serde_json::from_str(PROFILE).unwrap();
    profile["levels"].as_array_mut().unwrap().remove(0);
    let pool = ["brook", "cave", "ridge", "<peak>"];
    let updated = options(json!({"profile": profile, "pool": pool}));
    let updated = Adaptive::resume(&adaptive.save(), updated).unwrap();
    assert_eq!(updated.chance("cave"), adaptive.chance("cave"));
    let chances = pool.map(|id| updated.chance(id).unwrap());
    assert!(chances.is_sorted_by(|a, b| a > b), "{chances:?}");
}

#[test]
fn a_changed_target_or_count_keeps_what_was_learnt() {
    for director in ["flow", "elo"] {
        let mut adaptive = with(json!({"levels": 101, "director": director}));
        let mut luck = Seed::new(2).stream("luck", 0);
        play(&mut adaptive, 40, |it| it.level() < 60 + luck.below(30));
        let resume = |json| Adaptive::resume(&adaptive.save(), options(json)).unwrap();
        let gentler = resume(json!({"levels": 101, "director": director, "target": 0.9}));
        let drift = gentler.chance(70).unwrap() - adaptive.chance(70).unwrap();
        assert!(gentler.level() < adaptive.level() && drift.abs() < 0.05, "{director}: {drift}");
        let longer = resume(json!({"levels": 201, "director": director}));
        assert!(longer.level().abs_diff(2 * adaptive.level()) <= 2, "{director}");
        let other = Adaptive::resume(&adaptive.save(), Options::new(101).director("ramp"));
        assert_eq!(other.unwrap_err(), AdaptiveError::OtherDirector(adaptive.director()));
    }
}

#[test]
fn bad_pools_and_limits_say_the_cure() {
    let profile: Value = serde_json::from_str(PROFILE).unwrap();
    for (given, cure) in [
        (json!({"pool": []}), "1 to 10000"),
        (json!({"pool": ["a", "a"]}), "two levels are called `a`"),
        (json!({"pool": ["a", {"id": "b", "difficulty": 1}]}), "or none"),
        (json!({"pool": [{"id": "b", "difficulty": 7}]}), "from 0 to 1"),
        (json!({"pool": [{"id": "b", "dificulty": 1}]}), "a level is an id"),
        (json!({"pool": ["a"], "levels": 2}), "leave it out"),
        (json!({"pool": ["a"], "profile": profile}), "none of the pool's ids"),
        (json!({"pool": ["a"], "start": "b"}), "no level `b`"),
        (json!({"levels": 9, "min": 5, "max": 2}), "swap them"),
        (json!({"levels": 9, "min": 5, "start": 2}), "from `min` to `max`"),
        (json!({"levels": 9, "max_step": 0}), "1 or more"),
    ] {
        let refusal = Options::from_json(&given.to_string()).and_then(Adaptive::with).unwrap_err();
        assert!(refusal.to_string().contains(cure), "{given}: {refusal}");
    }
}
