use serde_json::Value;

use crate::Workspace;

const SIMULATE: &str = "simulate --game shooter --rounds 4 --director";

#[test]
fn the_shipped_networks_are_what_the_command_makes_and_meet_their_aims() {
    let workspace = Workspace::new();
    let report = workspace.json("anfis --out anfis.json --ann-out ann.json --plot plot.svg");
    for (name, shipped) in [
        ("anfis.json", include_str!("../../../games/src/shooter/directors/anfis.json")),
        ("ann.json", include_str!("../../../games/src/shooter/directors/ann.json")),
        ("plot.svg", include_str!("../../../../docs/anfis.svg")),
    ] {
        assert!(workspace.read(name) == shipped, "make {name} again, as docs/shooter.md says");
    }
    assert_eq!(report["results"].as_array().unwrap().len(), 8, "the rows of the paper's Table 6");
    assert!(report["near"]["anfis"].as_f64().unwrap() <= 0.0106);
    for network in report["networks"].as_array().unwrap() {
        assert!(network["worst_drop"]["anfis"].as_f64().unwrap() <= 0.1);
    }
}

#[test]
fn a_researchers_table_gives_networks_that_direct_the_game() {
    let workspace = Workspace::new();
    let row = |at: u32| {
        let (kills, damage) = (at / 4 * 13, at % 4 * 13);
        format!("{kills};{damage};1,{}\r\n", 3 + at / 4 - at % 4)
    };
    let rows: String = (0..16).map(row).collect();
    workspace.write("gentle.csv", format!("\u{feff}My study\r\n\r\nKills;Damage;Level\r\n{rows}"));
    let networks =
        &workspace.json("anfis --table gentle.csv --epochs 10 --out gentle.json")["networks"];
    assert_eq!([&networks[0]["training_rows"], &networks[0]["held_out_rows"]], [12, 4]);
    assert_eq!(
        [&networks[0]["source"], &networks[1]["source"]],
        ["your table", "the paper's rules"]
    );

    // The log carries the networks, so it replays without their file.
    workspace.json(&format!("{SIMULATE} anfis --skill 1 --settings gentle.json --out log.json"));
    let log: Value = serde_json::from_str(&workspace.read("log.json")).unwrap();
    let levels = [0, 1, 2, 3].map(|it| &log["rounds"][it]["decision"]["evidence"]["level"]);
    assert_eq!(levels, [3, 1, 1, 1]);
    assert_eq!(workspace.run("replay log.json").code, 0);
}

#[test]
fn networks_of_format_1_open_whole() {
    let workspace = Workspace::new();
    for (director, saved) in [
        ("anfis", include_str!("../fixtures/anfis-format-1.json")),
        ("ann", include_str!("../fixtures/ann-format-1.json")),
    ] {
        workspace.write("old.json", saved);
        let log = workspace.json(&format!("{SIMULATE} {director} --settings old.json"));
        let saved: Value = serde_json::from_str(saved).unwrap();
        assert_eq!(log["setup"]["settings"]["networks"], saved["networks"]);
        assert_ne!(log["rounds"], workspace.json(&format!("{SIMULATE} {director}"))["rounds"]);
    }
}

#[test]
fn a_bad_table_is_refused_with_its_line_and_column() {
    let workspace = Workspace::new();
    for (table, message) in [
        ("kills,damage,level\n3,x,1", "t.csv: line 2, column `damage`: cannot use `x`"),
        ("kills,damage,level\n3,4,6", "write a number from 1 to 5"),
        ("kills,damage,level\n-3,4,1", "write a number from 0 to"),
        ("network,kills,damage,level\neasy,3,4,1", "write normal or hard"),
        ("kills,damage,level\n3,4,1", "the normal network needs at least 12 rows"),
        ("kills,damage,level", "there are no rows"),
        ("kills,damage\n3,4", "there is no column `level`"),
    ] {
        workspace.write("t.csv", table);
        workspace.refuses("anfis --table t.csv", message);
    }
}
