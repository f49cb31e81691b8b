//! One log cannot change the others' results.

use serde_json::{Value, json};
use tightrope_games::{Buttons, maze::MazeGame};
use tightrope_session::Session;
use tightrope_study::StudyLog;

use super::{answer_all, as_person};
use crate::Workspace;

fn unfinish(log: &mut Value, pages: usize, blocks: usize, rounds: usize) {
    for (field, length) in
        [("pages", pages), ("blocks", blocks), ("sessions", blocks), ("rounds", rounds)]
    {
        log[field].as_array_mut().unwrap().truncate(length);
    }
    log["finish"] = Value::Null;
}

#[test]
fn a_log_that_breaks_its_protocol_is_left_out_and_changes_no_one_elses_scores() {
    let workspace = Workspace::with_pilot(3);
    workspace.json("analyze logs --out out");
    let scores = workspace.read("out/scores.csv");
    type Edit = fn(&mut Value);
    let edits: [(Edit, &str); 6] = [
        (|log| log["protocol"]["steps"][2]["items"][0]["reversed"] = true.into(), "hash"),
        (|log| log["pages"][1]["answers"][0]["value"] = 77.into(), "77 is no answer"),
        (|log| log["pages"][1]["answers"][2]["value"] = 9.into(), "`passed`"),
        (|log| log["assignment"]["conditions"].as_array_mut().unwrap().reverse(), "`conditions`"),
        (|log| _ = log["rounds"].as_array_mut().unwrap().pop(), "round 2"),
        (
            |log| {
                as_person(log);
                log["blocks"][0]["condition"] = "other".into();
            },
            "wrong condition",
        ),
    ];
    for (edit, why) in edits {
        let mut log = workspace.log(1);
        log["id"] = "0".into();
        edit(&mut log);
        workspace.write("logs/a.json", log.to_string());
        for option in ["", " --no-replay"] {
            let summary = workspace.json(&format!("analyze logs --out out{option}"));
            assert!(summary["problems"][0]["message"].as_str().unwrap().contains(why), "{summary}");
            assert_eq!(workspace.by_file("excluded_for"), ["breaks-protocol", "", "", ""]);
            assert_eq!(workspace.by_file("replay")[0], "breaks-protocol");
            assert_eq!(workspace.read("out/scores.csv"), scores, "{why}");
        }
        let run = workspace.run("replay logs/a.json");
        assert!(run.code == 1 && run.out.is_empty() && run.err.contains(why), "{}", run.err);
    }
}

#[test]
fn an_earlier_state_of_a_log_is_a_duplicate_and_is_named() {
    let workspace = Workspace::with_pilot(1);
    let mut mid_round = workspace.log(1);
    unfinish(&mut mid_round, 1, 1, 1);
    let so_far: StudyLog = serde_json::from_value(mid_round.clone()).unwrap();
    let mut session = Session::<MazeGame>::resume(&so_far.logs().unwrap()[0]).unwrap();
    session.begin(None);
    (0..30).for_each(|_| session.tick(Buttons::NONE));
    mid_round["sessions"][0]["unfinished"] = json!(session.log().unfinished);
    mid_round["sessions"][0]["interruptions"] =
        json!([{"kind": "paused", "round": 2, "tick": 30, "at_ms": 9}]);
    workspace.write("logs/a.json", mid_round.to_string());
    workspace.json("analyze logs/a.json --out out");
    let minutes = (mid_round["rounds"][0]["ticks"].as_f64().unwrap() + 30.0) / 3600.0;
    assert_eq!(
        workspace.by_file("minutes_played")[0].parse(),
        Ok((100.0 * minutes).round() / 100.0)
    );

    let mut piped = workspace.log(1);
    piped["trial_type"] = "tightrope".into();
    workspace.write("logs/z.json", piped.to_string());
    let summary = workspace.json("analyze logs --out out");
    assert_eq!((&summary["problems"], &summary["cohorts"][0]["included"]), (&json!([]), &json!(1)));
    let run = workspace.run("analyze logs --out out");
    for name in ["a.json", "z.json"] {
        assert!(run.out.contains(&format!("{name} is set aside, as a copy of logs/s-0001.json")));
        assert!(workspace.read("out/report.html").contains(name));
    }
}

#[test]
fn copies_that_disagree_are_both_named_and_neither_is_analysed() {
    let workspace = Workspace::with_pilot(2);
    let mut rival = workspace.log(1);
    workspace.edit(1, |log| answer_all(log, [1, 2, 2, 3, 4]));
    answer_all(&mut rival, [9, 2, 2, 3, 4]);
    let mut shorter = rival.clone();
    unfinish(&mut shorter, 2, 1, 2);
    for (name, rival) in [("a", &rival), ("z", &rival), ("short", &shorter)] {
        workspace.write(&format!("{name}.json"), rival.to_string());
        let run = workspace.run(&format!("analyze logs {name}.json --out out"));
        let parts = [&format!("{name}.json"), "s-0001.json", "differ in its answers"];
        assert!(parts.iter().all(|it| run.err.contains(it)), "{}", run.err);
        assert!(run.out.contains("1 of 2 logs analysed\n  Left out: 1 conflicting-copies"));
    }
}

#[test]
fn a_second_run_is_a_repeat_unless_the_first_only_broke_off() {
    let workspace = Workspace::with_pilot(6);
    for number in 1..=6_u32 {
        workspace.edit(number, |log| {
            answer_all(log, [1, 2, 2, 3, 4]);
            log["started_at"] = format!("2026-01-0{number}T00:00:00Z").into();
            log["identifiers"] = json!({"PROLIFIC_PID": format!("someone-{}", number.div_ceil(2))});
        });
    }
    workspace.edit(1, |log| answer_all(log, [1, 2, 7, 3, 4]));
    workspace.edit(3, |log| {
        answer_all(log, [1, 2, 7, 3, 4]);
        unfinish(log, 2, 1, 2);
    });
    workspace.edit(5, |log| unfinish(log, 2, 1, 2));
    workspace.json("analyze logs --out out");
    let reasons = ["attention-checks", "repeat", "unfinished", "repeat", "unfinished", ""];
    assert_eq!(workspace.by_file("excluded_for"), reasons);
    let report = workspace.read("out/report.html");
    assert!(report.contains("Who was left out") && report.contains("attention checks (failed 2)"));
}
