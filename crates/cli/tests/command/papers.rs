//! What goes with a paper: events, a copy to publish, and whom to pay.

use std::fs;

use serde_json::{Value, json};

use crate::{
    Workspace,
    analyze::as_person,
    designs::{TWO_BY_TWO, close_tab},
};

/// Six people. The second closed the tab, the third's log is edited, and the fourth is the first again.
fn with_people() -> Workspace {
    let workspace = Workspace::with_study(TWO_BY_TWO, 6);
    for (number, person) in (1..).zip([1, 2, 3, 1, 5, 6]) {
        workspace.edit(number, |log| {
            as_person(log);
            log["started_at"] = format!("2026-01-02T03:04:0{number}.000Z").into();
            log["identifiers"] =
                json!({"PROLIFIC_PID": format!("secret{person}x"), "STUDY_ID": "secret-study"});
            log["pages"].as_array_mut().unwrap().last_mut().unwrap()["answers"][0]["value"] =
                "I am secret5x, and I live in Oslo".into();
        });
    }
    workspace.edit(2, |log| close_tab(log, 1));
    workspace.edit(3, |log| log["rounds"][0]["score"] = 123_456.into());
    let logs = workspace.0.path().join("logs");
    fs::rename(logs.join("s-0005.json"), logs.join("from-marigold.json")).unwrap();
    workspace
}

fn all_text(workspace: &Workspace, folder: &str) -> String {
    let files = walkdir::WalkDir::new(workspace.0.path().join(folder)).into_iter().flatten();
    files
        .filter_map(|it| {
            Some(it.file_name().to_str()?.to_owned() + &fs::read_to_string(it.path()).ok()?)
        })
        .collect()
}

#[test]
fn a_published_copy_names_nobody_verifies_and_gives_the_same_scores() {
    let workspace = with_people();
    assert_eq!(workspace.json("publish logs --out open")["logs"], 4);
    let text = all_text(&workspace, "open");
    for private in ["secret", "C0DE", "marigold", "Oslo", "a.example/done", "T03:04", "open/logs"] {
        assert!(!text.contains(private), "{private}");
    }
    assert!(workspace.read("open/results/report.html").contains("Verified by replay: 4"));
    workspace.json("analyze logs --out out");
    let sorted = |file: &str| {
        std::collections::BTreeSet::from_iter(workspace.read(file).lines().map(str::to_owned))
    };
    assert_eq!(sorted("open/results/scores.csv"), sorted("out/scores.csv"));

    // Someone who has since asked to be deleted must not stay in the copy.
    fs::remove_file(workspace.0.path().join("logs/s-0006.json")).unwrap();
    workspace.json("publish logs --out open --free-text");
    let text = all_text(&workspace, "open");
    assert!(text.contains("I am [id], and I live in Oslo") && !text.contains("secret"));
    assert!(!workspace.0.path().join("open/logs/00004.json").exists());
    workspace.refuses("publish logs --out logs/open", "a folder of its own");
}

#[test]
fn those_who_finished_are_approved_once_and_the_rest_have_reasons() {
    let payments = with_people().json("approve logs");
    assert_eq!(payments["approve"], json!(["secret1x", "secret5x", "secret6x"]));
    let others = Vec::from_iter(
        payments["others"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{}: {}", it["id"], it["reason"])),
    );
    assert!(
        others.len() == 2
            && others[0].contains("secret2x\": \"Left during")
            && others[1].contains("secret3x\": \"Did not replay"),
        "{others:?}"
    );
}

#[test]
fn events_agree_with_what_each_game_measured() {
    let workspace = Workspace::new();
    for game in ["maze", "platformer", "roguelike", "shooter", "fighter"] {
        workspace.json(&format!("simulate --game {game} --director fixed --difficulty 0.7 --rounds 2 --out logs/{game}.json"));
    }
    workspace.json("analyze logs --out out --events");
    let events = workspace.table("events");
    let of = |game: &str, round: usize, event: &str| {
        Vec::from_iter(events.iter().filter(|it| {
            it["game"] == game && it["round"] == round.to_string() && it["event"] == event
        }))
    };
    let measures = |game: &str, round: usize| {
        serde_json::from_str::<Value>(&workspace.read(&format!("logs/{game}.json"))).unwrap()["rounds"][round - 1]["measures"].take()
    };
    for round in [1, 2] {
        let platformer = measures("platformer", round);
        assert_eq!(
            [of("platformer", round, "jumped").len(), of("platformer", round, "coin-taken").len()],
            [&platformer["jumps"], &platformer["coins"]].map(|it| it.as_u64().unwrap() as usize)
        );
        let columns = of("platformer", round, "hurt")
            .into_iter()
            .map(|it| it["x"].parse::<f64>().unwrap() as i64);
        assert!(
            columns.eq(platformer["harms"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it[1].as_i64().unwrap()))
        );
        assert!(
            ["platformer", "roguelike", "shooter"]
                .iter()
                .all(|game| of(game, round, "segment")[0]["detail"] == "1")
        );
        assert!(
            of("fighter", round, "struck").iter().any(|it| it["detail"] == "opponent")
                && of("maze", round, "ended").len() == 1
        );
    }
}

#[test]
fn nobody_who_left_an_optional_box_unticked_is_published() {
    let protocol =
        TWO_BY_TWO.replace("[\"I am 18.\"]", "[\"I am 18.\"]\noptional_boxes = [\"Share it.\"]");
    let workspace = Workspace::with_study(&protocol, 3);
    workspace.refuses("publish logs --out open", "--ignore-box box-2");
    workspace.edit(2, |log| log["pages"][0]["answers"][1]["value"] = true.into());
    assert_eq!(workspace.json("publish logs --out open")["logs"], 1);
    assert_eq!(workspace.json("publish logs --out open --ignore-box box-2")["logs"], 3);
}
