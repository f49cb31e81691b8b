//! The front door, as a game uses it.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use std::{env, fs, path::Path};

use serde_json::{Value, json};
use tightrope_adapt::{Adaptive, AdaptiveError, Options, Report, directors};

fn start(director: &str, levels: u32) -> Adaptive {
    let mut options = json!({"director": director, "levels": levels, "target": 0.75});
    if director == "yoked" {
        options["settings"] = json!({"difficulties": [0.1, 0.35, 1, 0.6]});
    }
    let mut adaptive = Adaptive::with(Options::from_json(&options.to_string()).unwrap()).unwrap();
    if director == "chosen" {
        adaptive.choose(levels / 2).unwrap();
    }
    adaptive
}

/// Wins and losses, with and without margins and challenges.
fn round(index: u32) -> Report {
    let won = index % 3 != 1;
    let report = Report::new(won).challenges((0..index % 4).map(|it| won || it > 0));
    let size = 1.0 / f64::from(1 + index % 7);
    if index % 5 == 4 { report } else { report.margin(if won { size } else { -size }) }
}

fn parsed(save: &str) -> Value {
    serde_json::from_str(save).unwrap()
}

#[test]
fn every_director_serves_real_levels_of_any_ladder() {
    for kind in directors::ALL {
        for levels in [1, 2, 7, 10_000] {
            let mut adaptive = start(kind.name, levels);
            for index in 0..12 {
                let place = adaptive.decision().difficulty.get() * f64::from(levels - 1);
                let slack = f64::from(levels) / 20_000.0;
                assert!(adaptive.level() < levels, "{}", kind.name);
                assert!((place - f64::from(adaptive.level())).abs() <= slack, "{}", kind.name);
                adaptive.report(round(index)).unwrap();
            }
        }
    }
}

#[test]
fn directors_that_aim_hold_a_player_near_the_target() {
    for director in ["flow", "staircase", "elo"] {
        for target in [0.5, 0.85] {
            let options = Options::new(40).director(director).target(target);
            let mut adaptive = Adaptive::with(options).unwrap();
            let mut luck = tightrope_determinism::Seed::new(1).stream("luck", 0);
            let wins = (0..600).filter(|_| {
                let won = adaptive.level() < 12 + luck.below(10) + luck.below(10);
                adaptive.report(Report::new(won)).unwrap();
                won
            });
            let rate = wins.count() as f64 / 600.0;
            assert!((rate - target).abs() < 0.08, "{director} gave {rate} for {target}");
        }
    }
}

#[test]
fn margins_challenges_and_measures_all_reach_the_director() {
    let after = |options: &str, report: Report| {
        let mut adaptive = Adaptive::with(Options::from_json(options).unwrap()).unwrap();
        adaptive.report(report).unwrap();
        adaptive.level()
    };
    let flow = |report| after(r#"{"levels": 1000}"#, report);
    assert!(flow(Report::won().margin(0.9)) > flow(Report::won().margin(0.1)));
    assert!(flow(Report::won().challenges([true; 8])) > flow(Report::won().challenges([false; 8])));
    let tracking = r#"{"levels": 1000, "director": "metrics", "settings":
        {"variables": {"gold": {"weight": 1, "range": 5}}, "reference": {"gold": 5}}}"#;
    let metrics = |gold| after(tracking, Report::won().measure("gold", gold));
    assert!(metrics(10.0) > metrics(0.0));
}

#[test]
fn a_choice_of_any_level_is_served_until_the_next() {
    let mut adaptive = start("chosen", 10_000);
    for level in 0..10_000 {
        adaptive.choose(level).unwrap();
        adaptive.report(Report::lost()).unwrap();
        assert_eq!(adaptive.level(), level);
    }
    assert_eq!(adaptive.choose(10_000), Err(AdaptiveError::NoSuchLevel { last: 9999 }));
    assert_eq!(adaptive.level(), 9999);
    assert_eq!(start("elo", 5).choose(1), Err(AdaptiveError::TakesNoChoice("elo")));
}

#[test]
fn a_bad_report_says_the_cure_and_changes_nothing() {
    for kind in directors::ALL {
        let mut adaptive = start(kind.name, 20);
        adaptive.report(round(0)).unwrap();
        let before = (adaptive.save(), adaptive.decision().clone());
        for (report, cure) in [
            (Report::won().margin(f64::NAN), "from -1 to 1"),
            (Report::won().margin(1.01), "from -1 to 1"),
            (Report::lost().margin(f64::NEG_INFINITY), "from -1 to 1"),
            (Report::won().margin(-0.1), "give a win 0 to 1"),
            (Report::lost().margin(0.1), "a loss -1 to 0"),
            (Report::won().challenges(std::iter::repeat(true)), "at most 1000"),
            (Report::won().measure("gold", f64::NAN), "`gold` is not a finite number"),
        ] {
            let message = adaptive.report(report).unwrap_err().to_string();
            assert!(message.contains(cure), "{message}");
            assert_eq!((adaptive.save(), adaptive.decision().clone()), before);
        }
        for won in [true, false] {
            adaptive.report(Report::new(won).margin(-0.0).challenges([won; 1000])).unwrap();
        }
    }
}

#[test]
fn bad_options_say_the_cure() {
    for (options, cure) in [
        (r#"{"levels": 0}"#, "from 1 to 10000"),
        (r#"{"levels": 10001, "director": "fixed"}"#, "from 1 to 10000"),
        (r#"{"levels": 2.5}"#, "expected a whole number"),
        (r#"{"levels": 9, "target": 1, "director": "ramp"}"#, "from 0.05 to 0.95"),
        (r#"{"levels": 9, "director": "Flow"}"#, "use one of: flow, "),
        (r#"{"levels": 9, "settings": {"target": 0.5}}"#, "the option `target` is 0.7"),
        (r#"{"levels": 9, "settings": {"speed": 1}}"#, "unknown field `speed`"),
        ("[9]", "expected an object"),
    ] {
        let message = Options::from_json(options).and_then(Adaptive::with).unwrap_err().to_string();
        assert!(message.contains(cure), "{options}: {message}");
    }
    let nan = Adaptive::with(Options::new(9).target(f64::NAN));
    assert!(matches!(nan, Err(AdaptiveError::Settings(_))));
}

#[test]
fn saving_and_loading_changes_no_decision() {
    for kind in directors::ALL {
        let (mut unbroken, mut reloaded) = (start(kind.name, 37), start(kind.name, 37));
        // Long enough for `flow` to shorten its history twice.
        for index in 0..320 {
            if index < 5 || index % 100 < 2 || index % 100 == 99 {
                reloaded = Adaptive::load(&reloaded.save()).unwrap();
            }
            assert_eq!(reloaded.decision(), unbroken.decision(), "{}, {index}", kind.name);
            reloaded.report(round(index)).unwrap();
            unbroken.report(round(index)).unwrap();
        }
        assert_eq!(reloaded.save(), unbroken.save());
    }
}

#[test]
fn a_save_that_is_cut_short_or_lacks_a_field_is_damaged() {
    let is_damaged =
        |save: &str| matches!(Adaptive::load(save), Err(AdaptiveError::DamagedSave(_)));
    for kind in directors::ALL {
        let mut adaptive = start(kind.name, 20);
        adaptive.report(round(1)).unwrap();
        let save = adaptive.save();
        assert!((0..save.len()).all(|length| is_damaged(&save[..length])));
        for place in ["", "/state"] {
            let whole = parsed(&save);
            let names = whole.pointer(place).unwrap().as_object().unwrap().keys();
            for name in names.filter(|name| !["choice", "latest"].contains(&name.as_str())) {
                let mut edited = whole.clone();
                edited.pointer_mut(place).unwrap().as_object_mut().unwrap().remove(name);
                assert!(is_damaged(&edited.to_string()), "{} without {name}", kind.name);
            }
        }
    }
    let mut disagreeing = parsed(&start("flow", 20).save());
    disagreeing["levels"] = json!(21);
    assert!(is_damaged(&disagreeing.to_string()));
}

#[test]
fn a_later_format_is_told_from_damage() {
    let error = Adaptive::load(r#"{"format": 2, "all": "new"}"#).unwrap_err();
    assert_eq!(error, AdaptiveError::LaterFormat(2));
}

/// `UPDATE_FIXTURES=1 cargo test -p tightrope-adapt --test adaptive` writes a new director's. It
/// never replaces one, since players hold saves like it.
#[test]
fn every_directors_format_1_save_loads_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for kind in directors::ALL {
        let path = folder.join(format!("save-format-1-{}.json", kind.name));
        if env::var_os("UPDATE_FIXTURES").is_some() && !path.exists() {
            let mut adaptive = start(kind.name, 20);
            (0..6).for_each(|index| adaptive.report(round(index)).unwrap());
            fs::write(&path, adaptive.save() + "\n").unwrap();
        }
        let fixture = fs::read_to_string(&path).expect("a fixture; see this test's comment");
        let adaptive = Adaptive::load(&fixture).unwrap();
        assert_eq!(
            (adaptive.director(), adaptive.levels(), adaptive.target()),
            (kind.name, 20, 0.75)
        );
        assert_eq!(parsed(&adaptive.save()), parsed(&fixture));
    }
}
