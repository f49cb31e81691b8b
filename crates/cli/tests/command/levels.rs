use serde_json::{Value, json};

use crate::{Workspace, reference};

const FORGE: &str = "forge --corpus hills.txt --rules mario --iterations 1500 --seed 3";
const GRAPH_FORMAT_1: &str = include_str!("../fixtures/graph-format-1.json");

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("hills.txt", include_str!("../fixtures/hills.txt"));
    workspace
}

#[test]
fn any_number_of_threads_forges_the_same_graph_and_personas_play_it() {
    let workspace = workspace();
    let report = workspace.json(&format!("{FORGE} --threads 1 --out one.json --plot archive.svg"));
    workspace.json(&format!("{FORGE} --threads 5 --out five.json"));
    assert!(workspace.read("one.json") == workspace.read("five.json"));
    assert_eq!((&report["evaluations"], &report["linked"]), (&json!(3500), &report["pairs"]));
    assert!(
        workspace.read("archive.svg").contains(&format!("in {} cells", report["usable_cells"]))
    );
    assert_eq!(workspace.json(&format!("{FORGE} --no-link")).get("pairs"), None);

    let [first, second] = [(); 2].map(|()| workspace.json("personas --graph one.json --runs 2"));
    assert_eq!(first["results"], second["results"]);
    assert_eq!(first["results"].as_array().unwrap().len(), 20);
}

#[test]
fn a_graph_of_format_1_opens_whole() {
    let graph: tightrope_levelgen::segments::Graph = serde_json::from_str(GRAPH_FORMAT_1).unwrap();
    assert_eq!(graph.check(), Ok(()));
    assert_eq!(json!(graph), serde_json::from_str::<Value>(GRAPH_FORMAT_1).unwrap());
}

#[test]
fn bad_levels_and_graphs_are_refused() {
    let workspace = workspace();
    workspace.write("flat.txt", "------\n------\nXXXXXX\n");
    workspace.refuses(
        "forge --corpus flat.txt --rules mario",
        "flat.txt: lines 1 to 3: the corpus is too small",
    );
    workspace
        .refuses("forge --corpus hills.txt --rules icarus", "hills.txt: line 3: column 39 has 'o'");
    workspace.refuses("forge --corpus none.txt --rules mario", "none.txt: cannot be read");
    for (field, value, message) in [
        ("format", json!(2), "update Tightrope"),
        ("edges", json!([[0, 9999, []]]), "g.json: `edges[0]` names a node"),
        ("edges", json!([]), "dead end"),
        ("nodes", json!([{"cell": [-1, 0]}]), "nodes[0].cell[0]"),
    ] {
        let mut graph: Value = serde_json::from_str(GRAPH_FORMAT_1).unwrap();
        graph[field] = value;
        workspace.write("g.json", graph.to_string());
        workspace.refuses("personas --graph g.json", message);
    }
}

#[test]
#[ignore = "needs TIGHTROPE_REFERENCE"]
fn gram_elites_matches_biemers_archives_and_beats_both_baselines() {
    let vglc = reference("vglc");
    let mario = ["1-1", "3-1", "4-1", "5-1", "6-1", "6-2", "7-1", "8-1"]
        .map(|it| format!("{vglc}/mario/mario-{it}.txt"));
    for (forge, his_cells, linked_share) in [
        (format!("forge --rules mario --iterations 80000 --corpus {}", mario.join(" ")), 441, 1.0),
        (format!("forge --rules icarus --iterations 120000 --corpus {vglc}/icarus"), 549, 0.99),
    ] {
        let report = Workspace::new().json(&forge);
        let cells = report["usable_cells"].as_u64().unwrap();
        assert!(cells >= his_cells, "{report}");
        assert!(
            report["linked"].as_f64().unwrap() >= linked_share * report["pairs"].as_f64().unwrap()
        );
        for baseline in ["map-elites", "ngram"] {
            let report = Workspace::new().json(&format!("{forge} --no-link --method {baseline}"));
            assert!(report["usable_cells"].as_u64().unwrap() < cells, "{baseline}");
        }
    }
}

#[test]
#[ignore = "needs TIGHTROPE_REFERENCE"]
fn the_directors_match_biemers_results_on_his_graph() {
    let graph = reference("icarus_graph.json");
    let report = Workspace::new().json(&format!("personas --graph {graph} --runs 5"));
    let his = [
        (
            "mdp-adaptive",
            [[0.170, 0.655], [0.508, 0.844], [0.609, 0.922], [0.443, 0.768], [0.284, 0.709]],
        ),
        ("mdp", [[0.152, 0.405], [0.483, 0.789], [0.575, 0.864], [0.419, 0.628], [0.212, 0.449]]),
    ];
    for (director, figures) in his {
        let rows =
            report["results"].as_array().unwrap().iter().filter(|row| row["director"] == director);
        let ours: Vec<f64> = rows
            .flat_map(|row| ["reward", "completion"].map(|it| row[it].as_f64().unwrap()))
            .collect();
        assert_eq!(ours.len(), 10);
        assert!(
            ours.iter().zip(figures.concat()).all(|(ours, his)| (ours - his).abs() <= 0.02),
            "{ours:?}"
        );
    }
    assert!((6.0..=8.0).contains(&report["switch"][0]["levels_lost"].as_f64().unwrap()));
}

#[test]
fn a_reward_is_written_to_the_graph_or_refused() {
    let workspace = workspace();
    workspace.write("level.txt", include_str!("../../../games/src/roguelike/corpus/barracks.txt"));
    workspace.json("forge --rules roguelike --corpus level.txt --iterations 0 --no-link --reward bots --out g.json");
    let graph: Value = serde_json::from_str(&workspace.read("g.json")).unwrap();
    assert_eq!(graph["nodes"][graph["start"].as_u64().unwrap() as usize]["reward"], 0.0);

    workspace.refuses(&format!("{FORGE} --reward bots"), "needs a game with bots");
    workspace.refuses(&format!("{FORGE} --reward bot"), "`bots` or a model: bot: cannot be read");
    workspace.refuses(&format!("{FORGE} --reward hills.txt"), "not a whole model");
}
