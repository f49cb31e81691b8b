//! The measures, and what the tables hold of a round.

use serde_json::{Value, json};
use tightrope_games::{
    Game,
    registry::{self, Visitor},
};

use crate::Workspace;

fn simulate(workspace: &Workspace, name: &str, options: &str) -> Value {
    let log = workspace.json(&format!("simulate --game maze {options}"));
    workspace.write(&format!("{name}.json"), log.to_string());
    log
}

#[test]
fn distance_is_only_from_a_real_target_and_never_tested_across_unlike_ones() {
    let workspace = Workspace::new();
    workspace.write("half.settings", r#"{"target": 0.5}"#);
    let flow = simulate(&workspace, "flow", "--director flow --rounds 4");
    simulate(&workspace, "fixed", "--director fixed --rounds 4");
    simulate(&workspace, "elo", "--director elo --rounds 4 --settings half.settings");
    let wins = flow["rounds"].as_array().unwrap().iter().filter(|it| it["won"] == true).count();
    let of = |condition: &str, column: &str| {
        let row = workspace.table("scores").into_iter().find(|row| row["condition"] == condition);
        row.unwrap()[column].parse::<f64>().ok()
    };

    workspace.json("analyze flow.json fixed.json --out out");
    assert!(
        (of("flow", "distance_from_target").unwrap() - (wins as f64 / 4.0 - 0.7).abs()).abs()
            < 1e-9
    );
    assert_eq!(of("fixed", "distance_from_target"), None);

    workspace.json("analyze flow.json elo.json --out out");
    let columns = ["distance_from_target_0.5", "distance_from_target_0.7"];
    assert_eq!(
        columns.map(|it| [of("elo", it).is_some(), of("flow", it).is_some()]),
        [[true, false], [false, true]]
    );
    let report = workspace.read("out/report.html");
    assert!(report.contains("<h4>Success rate") && !report.contains("<h4>Distance"));
}

#[test]
fn players_are_ranked_by_their_own_play_and_a_share_has_a_binomial_interval() {
    let workspace = Workspace::new();
    let log = simulate(&workspace, "model", "--director yoked --rounds 4");
    for player in 0..6 {
        let mut log = log.clone();
        log["id"] = format!("n{player}").into();
        for (at, round) in log["rounds"].as_array_mut().unwrap().iter_mut().enumerate() {
            // The first has the easiest partner and wins all; the last is served extremes and loses all.
            round["difficulty"] = json!(match player {
                0 => 0.1,
                5 => [0.9, 0.9, 0.2, 1.0][at],
                _ => 0.5,
            });
            round["won"] = json!(player == 0 || player < 5 && at < 2);
        }
        workspace.write(&format!("n{player}.json"), log.to_string());
    }
    workspace.json("analyze n0.json n1.json n2.json n3.json n4.json n5.json --out out --no-replay");
    let report = workspace.read("out/report.html");
    let (best, worst) = report.split_once("The worst player").unwrap();
    assert!(best.contains("p-n0, won 4 of 4") && worst.contains("p-n5, won 0 of 4"));
    assert!(report.contains("Share who settled</th><td>0.833 [0.436, 0.970]"));
}

fn leaves<'a>(path: &str, value: &'a Value) -> Vec<(String, &'a Value)> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, it)| leaves(&format!("{path}_{name}"), it)).collect()
        }
        Value::Null => Vec::new(),
        _ => vec![(path.to_owned(), value)],
    }
}

/// With every number and flag as an `f64`.
fn evened(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Bool(flag) => json!(f64::from(*flag)),
        Value::Array(items) => items.iter().map(evened).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, it)| (name.clone(), evened(it))).collect()
        }
        _ => value.clone(),
    }
}

/// One of a game's own, where it has any, since they add to its plan and evidence.
struct LastDirector;

impl Visitor for LastDirector {
    type Output = &'static str;

    fn visit<G: Game>(self) -> Self::Output {
        G::DIRECTORS.last().map_or(G::DEFAULT_DIRECTOR, |kind| kind.name)
    }
}

#[test]
fn every_field_of_every_games_rounds_is_in_the_table() {
    let workspace = Workspace::new();
    for game in registry::NAMES {
        let pair = format!("{game} {}", registry::visit(game, LastDirector).unwrap());
        let log = workspace
            .json(&format!("simulate --game {} --rounds 3", pair.replace(' ', " --director ")));
        workspace.write("log.json", log.to_string());
        workspace.json("analyze log.json --out out --no-replay");
        let rows = workspace.table("rounds");
        assert_eq!(rows.len(), 3);
        for (row, round) in rows.iter().zip(log["rounds"].as_array().unwrap()) {
            let results = Value::from_iter(
                round["challenges"].as_array().unwrap().iter().map(|it| it["won"].clone()),
            );
            let parts = [
                ("plan", &round["plan"]),
                ("measures", &round["measures"]),
                ("evidence", &round["decision"]["evidence"]),
                ("challenge_results", &results),
            ];
            for (column, value) in parts.into_iter().flat_map(|(name, part)| leaves(name, part)) {
                let cell = serde_json::from_str(&row[&column]).unwrap_or(json!(row[&column]));
                assert_eq!(evened(&cell), evened(value), "{pair}: {column}");
            }
        }
    }
}
