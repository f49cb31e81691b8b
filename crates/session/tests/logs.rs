//! Edited, damaged and old logs.

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use tightrope_log::{FileError, bundle, read_logs, schema};
use tightrope_session::{ReplayError, replay};

/// Scripted key presses in a browser: two rounds, a reload, and the start of a third.
const FORMAT_1: &str = include_str!("fixtures/log-format-1.json");

fn fixture() -> Value {
    serde_json::from_str(FORMAT_1).expect("the fixture is JSON")
}

fn replay_edited(edit: impl FnOnce(&mut Value)) -> Result<(), ReplayError> {
    let mut log = fixture();
    edit(&mut log);
    replay(&read_logs(&log.to_string()).expect("the edit keeps the shape")[0])
}

#[test]
fn format_1_opens_whole_and_replays() {
    let logs = read_logs(FORMAT_1).unwrap();
    assert_eq!(json!(logs[0]), fixture());
    assert_eq!(replay(&logs[0]), Ok(()));
    assert_eq!(read_logs(&bundle(&logs)).unwrap(), logs);
}

#[test]
fn the_published_schema_is_current() {
    let published: Value =
        serde_json::from_str(include_str!("../../../docs/log.schema.json")).unwrap();
    assert_eq!(published, schema(), "run `tightrope schema > docs/log.schema.json`");
}

#[test]
fn any_edit_is_caught_in_the_round_that_it_touches() {
    for (pointer, value, round) in [
        ("/rounds/1/won", json!(false), 2),
        ("/rounds/1/margin", json!(0.123), 2),
        ("/rounds/0/difficulty", json!(0.9), 1),
        ("/rounds/0/score", json!(1), 1),
        ("/rounds/0/director", json!("fla"), 1),
        ("/rounds/1/decision/reason", json!("Because."), 2),
        ("/rounds/1/decision/evidence/steps/table_5", json!(9), 2),
        ("/rounds/1/plan/pigs", json!(0), 2),
        ("/rounds/1/measures/c", json!(99), 2),
        ("/rounds/1/checksums/0", json!("0"), 2),
        ("/rounds/1/inputs", json!("8:5"), 2),
        ("/unfinished/inputs", json!("0:1"), 3),
        ("/setup/seed", json!("123456"), 1),
        ("/setup/rounds", json!(1), 2),
        ("/status", json!("completed"), 3),
        ("/simulated", json!(true), 1),
    ] {
        let result = replay_edited(|log| *log.pointer_mut(pointer).unwrap() = value);
        assert!(
            matches!(result, Err(ReplayError::Differs { round: at, .. }) if at == round),
            "{pointer}: {result:?}"
        );
    }
}

#[test]
fn extra_inputs_and_missing_rounds_are_caught() {
    let padded = replay_edited(|log| {
        log["rounds"][0]["inputs"] =
            json!(format!("{} 0:5", log["rounds"][0]["inputs"].as_str().unwrap()));
    });
    assert!(padded.unwrap_err().to_string().starts_with("round 1 differs: `inputs`"));
    assert!(replay_edited(|log| _ = log["rounds"].as_array_mut().unwrap().remove(0)).is_err());
}

#[test]
fn a_log_from_other_rules_opens_and_names_its_release() {
    let error =
        replay_edited(|log| (log["rules"]["maze"], log["release"]) = (json!(0), json!("0.0.7")));
    assert!(error.unwrap_err().to_string().contains("replay it with Tightrope 0.0.7"));
}

#[test]
fn unreadable_text_is_refused_with_its_place() {
    let mut wrong_type = fixture();
    wrong_type["rounds"][1]["won"] = json!("yes");
    let mut endless = fixture();
    endless["rounds"][0]["inputs"] = json!("0:9000000000");
    for (text, place) in [
        (FORMAT_1[..500].to_owned(), "EOF while parsing"),
        (wrong_type.to_string(), "rounds[1].won"),
        (endless.to_string(), "rounds[0].inputs: a round has at most"),
        ("{}".to_owned(), "missing field `format`"),
        ("[".repeat(100_000), "line 1"),
    ] {
        let error = read_logs(&text).unwrap_err().to_string();
        assert!(error.contains(place), "{error}");
    }
    assert_eq!(read_logs(r#"{"format": 2}"#), Err(FileError::Format(2)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_changed_digit_never_passes_with_other_results(at in 0..FORMAT_1.len(), digits in "-?[0-9]{1,12}") {
        let at = FORMAT_1[at..].find(|it: char| it.is_ascii_digit()).map_or(0, |offset| at + offset);
        let text = format!("{}{digits}{}", &FORMAT_1[..at], &FORMAT_1[at + 1..]);
        if let Ok([log]) = read_logs(&text).as_deref() && replay(log).is_ok() {
            let original = &read_logs(FORMAT_1).unwrap()[0];
            let results = |log: &tightrope_log::Log| -> Vec<_> {
                log.rounds.iter().map(|it| (it.won, it.margin, it.score, it.checksums.clone())).collect()
            };
            prop_assert_eq!(results(log), results(original));
        }
    }
}
