use std::fs;

use serde_json::json;

use crate::{SIMULATE, Workspace};

#[test]
fn the_same_seed_gives_the_same_file_and_it_replays() {
    let workspace = Workspace::new();
    assert_eq!(workspace.json(&format!("{SIMULATE} --out new/a.json"))["rounds"], 3);
    assert_eq!(workspace.read("new/a.json"), workspace.run(SIMULATE).out);
    workspace.write(
        "notepad.json",
        format!("\u{feff}{}", workspace.read("new/a.json").replace('\n', "\r\n")),
    );
    let results = workspace.json("replay new/a.json notepad.json");
    assert_eq!([0, 1].map(|at| &results["results"][at]["ok"]), [true, true]);
}

#[test]
fn replay_names_the_first_round_that_differs_and_checks_every_file() {
    let workspace = Workspace::new();
    let mut log = workspace.json(SIMULATE);
    workspace.write("good.json", log.to_string());
    for round in [1, 2] {
        log["rounds"][round]["score"] = json!(1);
    }
    workspace.write("edited.json", log.to_string());

    let run = workspace.run("replay edited.json good.json");
    assert_eq!(run.code, 1);
    assert!(
        run.err.contains("edited.json: round 2 differs: `score` is 1 in the log"),
        "{}",
        run.err
    );
    assert!(run.out.starts_with("good.json: replays exactly"));
    assert_eq!(workspace.run("replay edited.json missing.json").code, 2);
}

#[test]
fn bad_input_exits_with_2_and_a_cure() {
    let workspace = Workspace::new();
    workspace.write("binary.json", [0xff, 0, 0x80]);
    workspace.write("typo.json", r#"{"atributes": {}}"#);
    fs::File::create(workspace.0.path().join("huge.json")).unwrap().set_len(5 << 30).unwrap();
    for (line, message) in [
        ("simulate --game chess --director fla", "use one of: maze"),
        ("simulate --game maze --director flo", "use one of: flow, staircase"),
        ("simulate --game maze --director fla --skill NaN", "from 0 to 1"),
        ("simulate --game maze --director fla --seed -1", "whole number"),
        ("simulate --game maze --director fla --rounds 0", "from 1 to 10000"),
        (
            "simulate --game maze --director fla --settings typo.json",
            "typo.json: setting `atributes`",
        ),
        ("simulate --game maze --director fixed --rounds 1 --out typo.json/x", "cannot be written"),
        ("replay missing.json", "missing.json: cannot be read"),
        ("replay binary.json", "binary.json: it is not UTF-8"),
        ("replay huge.json", "limit of 4 GiB"),
        ("serve --site nowhere", "cargo xtask build"),
    ] {
        workspace.refuses(line, message);
    }
}
