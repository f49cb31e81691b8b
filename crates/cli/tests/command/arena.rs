use serde_json::{Value, json};

use crate::Workspace;

const ARENA: &str = "arena --game roguelike --directors flow,ramp --players 2";

#[test]
fn the_arena_ranks_flow_above_a_ramp_and_repeats_itself() {
    let workspace = Workspace::new();
    let report = workspace.json(&format!("{ARENA} --plot arena.svg"));
    assert_eq!(report, workspace.json(ARENA));
    assert_eq!((&report["simulated"], &report["results"][9]["skill"]), (&json!(true), &json!(0.9)));
    let figure = |row: usize, name: &str| report["overall"][row][name].as_f64().unwrap();
    assert!(figure(0, "error") < figure(1, "error"));
    assert!((0.6..0.8).contains(&figure(0, "win_rate")));
    assert_eq!(workspace.read("arena.svg").matches("<polyline").count(), 4);
}

#[test]
fn the_arena_refuses_what_it_cannot_run() {
    let workspace = Workspace::new();
    workspace.refuses("arena --game chess", "no game called `chess`");
    workspace.refuses("arena --game maze --directors flow,mdp", "no director called `mdp`");
    workspace.refuses("arena --game maze --directors flow,flow", "twice");
    workspace.refuses("arena --game maze --target 70", "such as 0.7");
}

#[test]
fn directors_start_from_other_logs_and_replay_without_them() {
    let workspace = Workspace::new();
    let simulate = |director: &str, more: &str| -> Value {
        workspace.json(&format!(
            "simulate --game roguelike --director {director} --rounds 8 {more} --out {director}.json"
        ));
        workspace.json(&format!("replay {director}.json"));
        serde_json::from_str(&workspace.read(&format!("{director}.json"))).unwrap()
    };
    let levels = |log: &Value| -> Vec<f64> {
        let rounds = log["rounds"].as_array().unwrap().iter();
        rounds.map(|round| round["difficulty"].as_f64().unwrap()).collect()
    };
    let expert = simulate("flow", "--skill 1");
    assert_eq!(levels(&simulate("yoked", "--skill 0 --seed 2 --from flow.json")), levels(&expert));

    let wins = expert["rounds"].as_array().unwrap().iter().filter(|it| it["won"] == true).count();
    let peers = simulate("metrics", "--from flow.json");
    assert_eq!(peers["setup"]["settings"]["reference"]["won"], wins as f64 / 8.0);

    workspace.write("earlier.json", workspace.read("flow.json"));
    assert!(levels(&simulate("flow", "--from earlier.json"))[0] > levels(&expert)[0] + 0.1);
    let refused = "simulate --game maze --from flow.json --director";
    workspace
        .refuses(&format!("{refused} yoked"), "flow.json: it has no finished round of the maze");
    workspace.refuses(&format!("{refused} ramp"), "learns nothing from logs");
}
