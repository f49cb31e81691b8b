//! Edited, damaged and old logs.

use std::sync::LazyLock;

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::{Value, json};
use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::maze::MazeGame;
use tightrope_log::{FileError, Grade, Log, Setup, bundle, read_logs, schema};
use tightrope_session::{ReplayError, Session, SimulatedPlayer, replay};

/// Scripted key presses in a browser: two rounds, a reload, and the start of a third.
const FORMAT_1: &str = include_str!("fixtures/log-format-1.json");

fn fixture() -> Value {
    serde_json::from_str(FORMAT_1).expect("the fixture is JSON")
}

/// Two rounds of the maze and the start of a third, by this build.
fn own_log() -> Value {
    let mut session =
        Session::<MazeGame>::new(Setup::new("maze", "fla", Seed::new(1))).expect("it builds");
    let mut player = SimulatedPlayer::new(Skill::nearest(0.8));
    (0..2).for_each(|_| player.play_round(&mut session));
    player.begin(&mut session);
    (0..50).for_each(|_| player.tick(&mut session));
    json!(session.log())
}

fn replay_edited(edit: impl FnOnce(&mut Value)) -> Result<Grade, ReplayError> {
    let mut log = own_log();
    edit(&mut log);
    replay(&read_logs(&log.to_string()).expect("the edit keeps the shape")[0])
}

#[test]
fn format_1_opens_whole_and_resumes() {
    let logs = read_logs(FORMAT_1).unwrap();
    assert_eq!(json!(logs[0]), fixture());
    assert_eq!(Session::<MazeGame>::resume(&logs[0]).unwrap().finished_rounds(), logs[0].rounds);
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
        ("/rounds/0/director", json!("lla"), 1),
        ("/rounds/1/decision/evidence/steps/table_5", json!(9), 2),
        ("/rounds/1/plan/pigs", json!(77), 2),
        ("/rounds/1/measures/c", json!(9999), 2),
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
fn only_what_this_build_can_check_is_held_against_a_log() {
    let rename = |log: &mut Value, field: &str| {
        log["setup"][field] = json!("theirs");
        (0..2).for_each(|round| log["rounds"][round][field] = json!("theirs"));
    };
    let grades = [
        replay_edited(|log| log["rounds"][1]["decision"]["reason"] = json!("In other words.")),
        replay_edited(|log| {
            (log["director_version"], log["setup"]["settings"]["gone"]) = (json!(0), json!(1))
        }),
        replay_edited(|log| rename(log, "director")),
        replay_edited(|log| {
            (log["rules"]["maze"], log["rounds"][0]["inputs"]) = (json!(0), json!("1:1"))
        }),
        replay_edited(|log| rename(log, "game")),
    ];
    use Grade::*;
    assert_eq!(grades, [Verified, PlayVerified, PlayVerified, OtherVersion, NoVerifier].map(Ok));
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
    fn a_changed_digit_never_verifies_with_other_results(at: Index, digits in "-?[0-9]{1,12}") {
        static ORIGINAL: LazyLock<String> = LazyLock::new(|| own_log().to_string());
        let at = at.index(ORIGINAL.len());
        let at = ORIGINAL[at..].find(|it: char| it.is_ascii_digit()).map_or(0, |offset| at + offset);
        let text = format!("{}{digits}{}", &ORIGINAL[..at], &ORIGINAL[at + 1..]);
        if let Ok([log]) = read_logs(&text).as_deref() && replay(log) == Ok(Grade::Verified) {
            let results = |log: &Log| -> Vec<_> {
                log.rounds.iter().map(|it| (it.won, it.margin, it.score, it.checksums.clone())).collect()
            };
            prop_assert_eq!(results(log), results(&read_logs(&ORIGINAL).unwrap()[0]));
        }
    }
}
