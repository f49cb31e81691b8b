//! What the first release stored. These files are never rewritten.

use std::{fs, path::PathBuf};

use serde_json::Value;

use crate::Workspace;

/// With a copy of the fixtures, and of their folders' files.
fn workspace() -> Workspace {
    let fixtures =
        PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/first-release");
    let workspace = Workspace::new();
    for file in walkdir::WalkDir::new(&fixtures).min_depth(1) {
        let file = file.unwrap();
        let copy = workspace.0.path().join(file.path().strip_prefix(&fixtures).unwrap());
        match file.file_type().is_dir() {
            true => fs::create_dir(copy).unwrap(),
            false => _ = fs::copy(file.path(), copy).unwrap(),
        }
    }
    workspace
}

#[test]
fn logs_of_every_game_and_of_a_study_analyse_whole() {
    let workspace = workspace();
    let summary = workspace
        .json("analyze logs study/pilot.json study/bundle.json study/log.json --out results");
    assert_eq!((&summary["logs"], summary["problems"].as_array().unwrap().len()), (&17.into(), 0));
    // Two rounds of each of eleven, three of each of five bots, one of a person, and the header.
    assert_eq!(workspace.read("results/rounds.csv").lines().count(), 22 + 15 + 1 + 1);
}

#[test]
fn a_protocol_with_its_tables_and_a_whole_translation_keeps_its_hash() {
    let workspace = workspace();
    let log: Value = serde_json::from_str(&workspace.read("study/log.json")).unwrap();
    assert_eq!(workspace.json("study check study/protocol.toml")["hash"], log["protocol"]["hash"]);
}

#[test]
fn ratings_and_a_saved_director_are_read() {
    let workspace = workspace();
    assert!(workspace.run("rate ratings.json").out.contains("on 11 levels"));
    assert_eq!(
        workspace.run("direct --director flow --levels 20 --seed 1 --state direct-state.json").code,
        0
    );
}
