use std::fs;

use serde_json::{Value, json};
use tightrope_analysis::rating::Model;
use tightrope_determinism::Seed;

use crate::{Workspace, reference};

const RATE: &str = "rate ratings.json";

/// Made-up levels, rated by how long a row of spikes lies beside the only way.
fn levels() -> Vec<Value> {
    let level = |spikes: usize| {
        let rows = ["@-----*-----O".into(), format!("{:X<13}", "^".repeat(spikes))];
        json!({"id": format!("s{spikes}"), "difficulty": 1.0 + spikes as f64 / 2.0, "rows": rows})
    };
    (0..12).map(level).collect()
}

fn workspace_with(levels: &[Value]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("ratings.json", json!(levels).to_string());
    workspace
}

fn figure(result: &Value, name: &str) -> f64 {
    result[name].as_f64().unwrap()
}

#[test]
fn rate_learns_a_clear_signal_and_writes_the_model() {
    let workspace = workspace_with(&levels());
    let result = workspace.json(&format!("{RATE} --out model.json"));
    assert!(figure(&result, "cv_correlation") > 0.95);
    assert!(figure(&result, "cv_mse") < 0.1 * figure(&result, "baseline_mse"));
    let model = Model::from_json(&workspace.read("model.json")).unwrap();
    assert_eq!(result["heuristics"][0]["heuristic"], model.terms()[0].heuristic);
    assert!(model.importance("hazard_proximity") > 0.1 && model.importance("enemy_peak") == 0.0);

    assert_eq!(workspace.json(RATE), result);
    assert_ne!(workspace.json(&format!("{RATE} --seed 2")), result);
    assert!(workspace.run(RATE).out.contains("Leave-one-out on 12 levels\ncv_correlation  "));
    workspace.refuses(
        &format!("{RATE} --out ./ratings.json"),
        "would overwrite this command's own input",
    );
}

#[test]
fn the_tutorial_and_unrated_and_unwinnable_levels_are_left_out_by_name() {
    let mut all = levels();
    all.push(json!({"id": "0_0", "difficulty": 7, "rows": ["@O"]}));
    all.push(json!({"id": "new", "difficulty": "N/A", "rows": ["@O"]}));
    all.push(json!({"id": "shut", "difficulty": 7, "rows": ["@XO"]}));
    let workspace = workspace_with(&all);
    assert_eq!(workspace.json(RATE)["cv_mse"], workspace_with(&levels()).json(RATE)["cv_mse"]);
    let summary =
        "Left out: `new` (no `difficulty`); `shut` (no way to win); `0_0` (the tutorial).";
    assert!(workspace.run(RATE).out.contains(summary));
    workspace_with(&all[3..]).refuses(RATE, &format!("there are 9; add more. {summary}"));
}

#[test]
fn a_repeated_level_is_pointed_out() {
    let mut all = levels();
    all[1]["rows"] = all[0]["rows"].clone();
    assert!(workspace_with(&all).run(RATE).out.contains("same tiles as an earlier one: 1."));
}

#[test]
fn other_spellings_give_the_same_result() {
    let respell = |level: &Value| {
        let rows = [0, 1].map(|it| level["rows"][it].as_str().unwrap().to_lowercase());
        let rating = level["difficulty"].to_string().replace('.', ",");
        json!({"ID": level["id"], "Difficulty ": rating, "Rows": rows.join("\r\n") + "\r\n"})
    };
    let respelt: Vec<Value> = levels().iter().map(respell).collect();
    let lines: Vec<String> = respelt.iter().map(Value::to_string).collect();
    let workspace = workspace_with(&levels());
    let expected = workspace.json(RATE);
    for text in [format!("\u{feff}{:#}", json!({ "levels": respelt })), lines.join("\r\n")] {
        workspace.write("ratings.json", text);
        assert_eq!(workspace.json(RATE), expected);
    }
}

#[test]
fn a_bad_level_is_refused_with_its_place_and_cure() {
    for (field, value, message) in [
        ("rows", json!(["@-O", "--"]), "row 2 has 2 tiles and row 1 has 3; make"),
        ("rows", json!(["@é-O"]), "row 1, column 2: 'é' is not a tile; use"),
        ("rows", json!([]), "it has no start `@`; add one"),
        ("rows", json!(["@-"]), "it has no exit `O`; add one"),
        ("rows", json!(["@O@"]), "row 1, column 3: this is a second start"),
        ("rows", json!(["-".repeat(65)]), "it is 65 by 1 tiles and the limit is 64"),
        ("rows", json!(["@***********O"]), "it has 11 switches and the limit is 10"),
        ("rows", json!(7), "`rows` is not a list of strings"),
        ("difficulty", json!("hard"), "`difficulty` is `hard`: write a plain number"),
        ("difficulty", json!(1e300), "`difficulty` is beyond"),
        ("DIFFICULTY", json!(1), "`difficulty` is given twice"),
    ] {
        let mut all = levels();
        all[2][field] = value;
        workspace_with(&all).refuses(RATE, &format!("ratings.json: level 3 (`s2`): {message}"));
    }
}

#[test]
fn a_bad_file_is_refused() {
    let mut constant = levels();
    constant.iter_mut().for_each(|level| level["difficulty"] = json!(4));
    let workspace = Workspace::new();
    workspace.refuses(RATE, "ratings.json: cannot be read");
    for (text, message) in [
        (json!(constant).to_string(), "every level has the same rating"),
        (json!([levels(), levels()].concat()).to_string(), "(`s0`): level 1 has the same id"),
        (json!(vec![0; 10_001]).to_string(), "the limit of 10000 levels"),
        (" ".repeat(17 << 20), "the limit of 16 MiB"),
        ("[{}]".into(), "level 1: it has no `id`"),
        ("id,difficulty".into(), "this is not JSON (expected value at line 1"),
        (r#"[{"difficulty": NaN}]"#.into(), r#"near `[{"difficulty": NaN}]`"#),
        (String::new(), "the file is empty"),
    ] {
        workspace.write("ratings.json", text);
        workspace.refuses(RATE, message);
    }
}

#[test]
#[ignore = "needs TIGHTROPE_REFERENCE"]
fn the_model_predicts_peoples_ratings_and_not_shuffled_ones() {
    let file = fs::read(reference("dungeongrams_human_ratings.json")).unwrap();
    let mut all: Vec<Value> = serde_json::from_slice(&file).unwrap();
    let result = workspace_with(&all).json(RATE);
    assert_eq!(result["levels"], 190, "our rules can win every level that people played");
    assert!(figure(&result, "cv_correlation") > 0.39, "{}", result["cv_correlation"]);

    let mut ratings: Vec<Value> = all.iter().map(|level| level["difficulty"].clone()).collect();
    Seed::new(1).stream("shuffle", 0).shuffle(&mut ratings);
    all.iter_mut().zip(ratings).for_each(|(level, rating)| level["difficulty"] = rating);
    let shuffled = workspace_with(&all).json(RATE);
    assert!(figure(&shuffled, "cv_correlation").abs() < 0.15, "{}", shuffled["cv_correlation"]);
    assert!(figure(&shuffled, "cv_mse") > 0.97 * figure(&shuffled, "baseline_mse"));
}
