//! `flow` with a profile, and the calls that name levels.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use serde_json::{Value, json};
use tightrope_adapt::{Adaptive, AdaptiveError, Options, Profile, Repeat, Report, Terms};

const FIXTURE: &str = include_str!("fixtures/profile-format-1.json");

fn options() -> Options {
    Options::from_profile(Profile::from_json(FIXTURE).unwrap())
}

fn edited(place: &str, value: Value) -> String {
    let mut profile: Value = serde_json::from_str(FIXTURE).unwrap();
    *profile.pointer_mut(place).unwrap() = value;
    profile.to_string()
}

#[test]
fn the_format_1_profile_opens_and_gives_its_own_chances() {
    assert_eq!(Profile::from_json(FIXTURE).unwrap().to_json(), FIXTURE);
    let adaptive = Adaptive::with(options()).unwrap();
    assert_eq!((adaptive.levels(), adaptive.level(), adaptive.id()), (5, 1, Some("brook")));
    // logistic(1.1 / sqrt(1 + π/8 × (1.4² + (1 / 3.92)²)))
    assert!((adaptive.chance("brook").unwrap() - 0.6944).abs() < 1e-4);
}

#[test]
fn a_bad_profile_says_the_place_and_the_cure() {
    for (place, value, message) in [
        ("/format", json!(2), "update Tightrope"),
        ("/levels", json!([]), "1 to 10000 `levels`"),
        ("/levels/2/id", json!("brook"), "`levels[2].id` is an earlier level's"),
        ("/levels/2/id", json!(2), "`levels[2].id` must be text"),
        ("/levels/1/difficulty", json!(1e300), "`levels[1].difficulty` must be a number"),
        ("/levels/3/scale", json!(0.1), "`levels[3].scale` is out of order"),
        ("/skill/spread", json!(-1), "`skill.spread` must be a number from 0"),
        ("/readings/win_margin/weight", json!("x"), "`readings.win_margin.weight`"),
    ] {
        let error = Profile::from_json(&edited(place, value)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let error = Adaptive::with(options().director("elo")).unwrap_err().to_string();
    assert!(error.contains("use `flow`"), "{error}");
}

#[test]
fn a_profile_at_its_limits_still_gives_chances() {
    let places = ["/skill/spread", "/skill/learning", "/skill/drift", "/levels/1/difficulty"];
    let readings = ["/readings/win_margin/slope", "/readings/win_margin/weight"];
    for (place, value) in places.iter().chain(&readings).flat_map(|it| [(it, 0), (it, 1000)]) {
        let profile = Profile::from_json(&edited(place, value.into())).unwrap();
        let mut adaptive = Adaptive::with(Options::from_profile(profile)).unwrap();
        for round in 0..250 {
            let report = if round % 7 < 5 { Report::won().margin(1.0) } else { Report::lost() };
            adaptive.report(report).unwrap();
            assert!((0.0..=1.0).contains(&adaptive.chance(2).unwrap()), "{place} {value}");
        }
    }
}

#[test]
fn the_level_that_was_played_is_the_one_that_counts() {
    for options in [options(), Options::new(5), Options::new(5).director("elo")] {
        let after_winning = |level: u32| {
            let mut adaptive = Adaptive::with(options.clone()).unwrap();
            adaptive.report(Report::won().level(level)).unwrap();
            adaptive.chance(2).unwrap()
        };
        assert!(after_winning(4) > after_winning(0) + 0.1);
    }
}

#[test]
fn terms_hold_for_one_round_and_a_refusal_changes_nothing() {
    let mut adaptive = Adaptive::with(options()).unwrap();
    adaptive.decide_again(Terms::default().target(0.1)).unwrap();
    assert_eq!(adaptive.id(), Some("<peak>"));
    adaptive.decide_again(Terms::default().min("cave")).unwrap();
    assert_eq!(adaptive.id(), Some("0"));
    let before = adaptive.save();
    let backwards = Terms::default().min(3).max(1);
    assert_eq!(adaptive.decide_again(backwards), Err(AdaptiveError::NothingWithin));
    assert!(adaptive.decide_again(Terms::default().target(2.0)).is_err());
    assert!(matches!(adaptive.report(Report::won().level("x")), Err(AdaptiveError::NoSuchId(_))));
    assert_eq!(adaptive.save(), before);
    assert_eq!(Adaptive::load(&before).unwrap().decision(), adaptive.decision());
    adaptive.report(Report::lost()).unwrap();
    assert!(adaptive.level() < 2);

    let mut staircase = Adaptive::with(Options::new(20).director("staircase")).unwrap();
    staircase.decide_again(Terms::default().max(2)).unwrap();
    assert_eq!(staircase.level(), 2);
    let refusal = staircase.decide_again(Terms::default().target(0.5));
    assert_eq!(refusal, Err(AdaptiveError::NoModel("staircase")));
}

#[test]
fn until_won_serves_each_level_until_it_is_won_across_saves() {
    for options in [options(), Options::new(5), Options::new(5).director("fixed")] {
        let mut adaptive = Adaptive::with(options.repeat(Repeat::UntilWon)).unwrap();
        let mut won = Vec::new();
        for round in 0..10 {
            assert!(!adaptive.is_done() && !won.contains(&adaptive.level()));
            won.extend(Some(adaptive.level()).filter(|_| round % 2 == 1));
            adaptive.report(Report::new(round % 2 == 1)).unwrap();
            adaptive = Adaptive::load(&adaptive.save()).unwrap();
        }
        assert!(adaptive.is_done());
    }
}

#[test]
fn a_long_history_is_saved_short_and_changes_no_decision() {
    let mut unbroken = Adaptive::with(options()).unwrap();
    for round in 0..420 {
        unbroken.report(Report::new(round % 3 > 0)).unwrap();
        if round % 100 > 97 {
            let reloaded = Adaptive::load(&unbroken.save()).unwrap();
            assert_eq!(reloaded.chance(2), unbroken.chance(2), "{round}");
        }
    }
    assert!(unbroken.save().len() < 5000);
}

#[test]
fn it_notices_that_someone_weaker_has_taken_over() {
    let mut adaptive = Adaptive::with(options()).unwrap();
    (0..60).for_each(|_| adaptive.report(Report::won().level("<peak>")).unwrap());
    (0..4).for_each(|_| adaptive.report(Report::lost()).unwrap());
    assert!(adaptive.level() <= 1, "{:?}", adaptive.decision());
}

/// A scale of ten log odds, with a reading that counts as several results.
fn trusting(is_simulated: bool) -> Adaptive {
    let level = |scale: f64| json!({"id": scale.to_string(), "difficulty": 10.0 * scale - 5.0, "scale": scale});
    let profile = json!({
        "format": 1, "simulated": is_simulated, "levels": Vec::from_iter((0..=100).map(|it| level(f64::from(it) / 100.0))),
        "skill": {"spread": 1.5, "learning": 0.0, "drift": 0.05},
        "readings": {"aim": {"base": 0.0, "slope": 0.8, "weight": 0.8}},
    });
    Adaptive::with(Options::from_profile(Profile::from_json(&profile.to_string()).unwrap()))
        .unwrap()
}

#[test]
fn a_run_of_losses_outweighs_readings_that_say_that_all_is_well() {
    for is_simulated in [true, false] {
        let mut adaptive = trusting(is_simulated);
        let start = adaptive.level();
        for _ in 0..8 {
            adaptive.report(Report::lost().reading("aim", 1.0)).unwrap();
        }
        assert!(adaptive.level() + 20 <= start, "{start} to {}", adaptive.level());
    }
}

#[test]
fn one_wild_reading_does_not_take_a_known_player_far() {
    let mut adaptive = trusting(true);
    for round in 0..20 {
        let report = if round % 10 % 3 == 1 { Report::lost() } else { Report::won() };
        adaptive.report(report.reading("aim", 0.85)).unwrap();
    }
    let before = adaptive.level();
    adaptive.report(Report::won().reading("aim", 9.0)).unwrap();
    assert!(adaptive.level() <= before + 12, "{before} to {}", adaptive.level());
}
