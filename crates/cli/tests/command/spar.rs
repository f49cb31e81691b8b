use serde_json::{Value, json};

use crate::Workspace;

const FIXTURE: &str = include_str!("../fixtures/schooling-format-1.json");
const SIMULATE: &str = "simulate --game fighter --rounds 4 --director";

#[test]
fn the_same_seed_trains_the_same_opponents() {
    let workspace = Workspace::new();
    assert_eq!(workspace.json("spar --fights 50 --out one.json")["fights"], 50);
    workspace.json("spar --fights 50 --seed 2 --out two.json");
    workspace.json("spar --fights 50 --out again.json");
    assert!(workspace.read("one.json") == workspace.read("again.json"));
    assert!(workspace.read("one.json") != workspace.read("two.json"));
    workspace.refuses("spar --fights 0", "--fights");
}

#[test]
fn schooling_of_format_1_opens_whole_and_its_log_replays_without_it() {
    let (workspace, saved) = (Workspace::new(), serde_json::from_str::<Value>(FIXTURE).unwrap());
    workspace.write("old.json", FIXTURE);
    for director in ["q-learning", "challenge-sensitive", "evaluator", "genetic"] {
        let log = workspace.json(&format!("{SIMULATE} {director} --settings old.json"));
        assert_eq!(log["setup"]["settings"]["schooling"], saved["schooling"]);
        assert_ne!(log["rounds"], workspace.json(&format!("{SIMULATE} {director}"))["rounds"]);
        workspace.write("log.json", log.to_string());
        assert_eq!(workspace.run("replay log.json").code, 0);
    }
}

#[test]
fn bad_settings_are_refused_with_their_place_and_cure() {
    let workspace = Workspace::new();
    let damaged = |field: &str, value: Value| {
        let mut settings: Value = serde_json::from_str(FIXTURE).unwrap();
        settings["schooling"][field] = value;
        settings
    };
    for (director, settings, message) in [
        ("q-learning", damaged("format", json!(2)), "format 2 needs another release"),
        ("q-learning", damaged("values", json!([[1]])), "`values` needs 1296 rows"),
        ("genetic", damaged("models", json!([vec![99; 56]])), "`models` needs rows of 56 genes"),
        ("genetic", damaged("founders", json!([])), "again with `tightrope spar`"),
        ("evaluator", json!({"learning": {"rate": 2}}), "setting `learning.rate`"),
        ("challenge-sensitive", json!({"pace": {"period": 0}}), "setting `pace.period`"),
        ("dynamic-scripting", json!({"script_size": 0}), "from 1 to 26"),
        ("dynamic-scripting", json!({"cap": 5}), "from 100 to 2000"),
        ("dynamic-scripting", json!({"limit": "culling"}), "`top-culling`"),
    ] {
        workspace.write("s.json", settings.to_string());
        workspace.refuses(&format!("{SIMULATE} {director} --settings s.json"), message);
    }
}
