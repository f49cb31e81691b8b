//! Someone's own levels: proved, played, and replayed from the log alone.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use serde_json::json;
use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::{
    own_levels::{LevelSet, Trust},
    platformer, roguelike,
};
use tightrope_levelgen::segments::Graph;
use tightrope_log::{Grade, Log, Setup, read_logs};
use tightrope_session::{SetupError, replay, simulate};

const TRAILS: &str = include_str!("../../../examples/own-levels/trails.txt");
const FLOORS: &str = include_str!("../../../examples/own-levels/floors.txt");

fn read(game: &str, text: &str, trust: Trust) -> Result<String, String> {
    let levels = LevelSet::read(game, &[("mine/levels.txt".into(), text.into())], trust);
    levels.map(|it| it.pack()).map_err(|mistakes| mistakes.join("\n"))
}

fn play(game: &str, director: &str, levels: &str, rounds: u32) -> Result<Log, SetupError> {
    let usual = Setup::new(game, director, Seed::new(3));
    let setup = Setup { levels: Some(levels.into()), rounds: rounds.try_into().ok(), ..usual };
    simulate(setup, Skill::nearest(0.9), |_| ())
}

/// Its first `count` nodes, with every `tile` changed so that they cannot pass for ours.
fn part_of(graph: &Graph, count: usize, tile: (char, &str)) -> String {
    let mut graph = graph.clone();
    graph.nodes.truncate(count);
    graph.edges.retain(|edge| (edge.0.max(edge.1) as usize) < count);
    graph.start = 0;
    graph
        .nodes
        .iter_mut()
        .flat_map(|it| &mut it.rows)
        .for_each(|row| *row = row.replace(tile.0, tile.1));
    json!(graph).to_string()
}

#[test]
fn drawn_levels_are_served_in_their_order_and_replay() {
    for (game, text) in [("platformer", TRAILS), ("roguelike", FLOORS)] {
        let levels = read(game, text, Trust::None).unwrap();
        assert_eq!(read(game, &text.replace('\n', " \r\n"), Trust::None).as_ref(), Ok(&levels));
        for director in ["flow", "ramp", "chosen", "yoked", "mdp", "mdp-flow"] {
            let log = match play(game, director, &levels, 8) {
                Err(error) => {
                    assert_eq!(error, SetupError::NeedsGraph(director.into()));
                    assert!(director.starts_with("mdp"));
                    continue;
                }
                Ok(log) => read_logs(&log.to_json()).unwrap().remove(0),
            };
            assert_eq!(replay(&log), Ok(Grade::Verified), "{game} {director}");
            assert!(log.rounds.iter().any(|round| round.won), "{game} {director}");
            for round in &log.rounds {
                let number = 1.0 + (2.0 * round.difficulty).round();
                assert_eq!(round.plan["own"]["name"], format!("levels.txt #{number}"));
            }
        }
    }
}

#[test]
fn a_graph_of_ones_own_runs_under_every_director_and_replays() {
    let platformer = part_of(platformer::graph(), 30, ('o', "-"));
    for (game, graph) in
        [("platformer", platformer), ("roguelike", part_of(roguelike::graph(), 40, ('$', ".")))]
    {
        let levels = read(game, &graph, Trust::Forge).unwrap();
        for director in ["flow", "mdp-flow", "mdp-adaptive", "random"] {
            let mut log = play(game, director, &levels, 4).unwrap();
            assert_eq!(replay(&log), Ok(Grade::Verified), "{game} {director}");
            let tiles = |round: &tightrope_log::RoundRecord| {
                let own = &round.plan["own"];
                let rows = own["rows"].as_array().or(own["lines"].as_array()).unwrap().iter();
                String::from_iter(rows.map(|row| format!("{:.81}", row.as_str().unwrap())))
            };
            let coin = if game == "platformer" { 'o' } else { '$' };
            assert!(log.rounds.iter().all(|round| !tiles(round).contains(coin)));
            assert!(log.rounds.iter().any(|round| round.won), "{game} {director}");
            log.director_version += 1;
            assert_eq!(replay(&log), Ok(Grade::PlayVerified), "{game} {director}");
        }
    }
}

#[test]
fn a_level_that_cannot_be_finished_is_drawn_where_the_solver_stuck() {
    let pit = format!("\n\n{0}\n{0}", "#".repeat(40) + &"-".repeat(12) + "####");
    let mistake = read("platformer", &pit, Trust::Forge).unwrap_err();
    assert!(
        mistake.starts_with("mine/levels.txt: line 3: the level cannot be finished"),
        "{mistake}"
    );
    assert!(mistake.ends_with("^ column 41") || mistake.ends_with("^ column 40"), "{mistake}");

    let walled = "....#.... .........\n".repeat(9);
    let mistake = read("roguelike", &walled, Trust::Forge).unwrap_err();
    assert!(
        mistake.contains("room 1: the floor cannot be finished") && mistake.contains("*****#....#"),
        "{mistake}"
    );

    let mut graph = platformer::graph().clone();
    graph.nodes[2].rows.iter_mut().for_each(|row| row.replace_range(15..27, "------------"));
    assert!(
        read("platformer", &json!(graph).to_string(), Trust::None)
            .unwrap_err()
            .contains("`nodes[2]` cannot be finished")
    );
}

#[test]
fn a_level_that_needs_a_way_back_or_a_fight_is_proved_too() {
    let climb = "---------====##\n-------------##\n-------------##\n===----------##\n-------------##\n-------------##\n-----===-----##\n-------------##\n-------------##\n###############";
    let climb = climb.replace("---------====##", "-----========##");
    assert_eq!(read("platformer", &climb, Trust::None).err(), None);
    let wall = "#########\n".repeat(4);
    assert_eq!(read("roguelike", &format!("{wall}...g.....\n{wall}"), Trust::None).err(), None);
}

#[test]
fn bad_files_and_edited_logs_are_refused_and_never_panic() {
    for (game, text, cure) in [
        ("maze", "###", "takes no levels"),
        ("platformer", "; nothing", "it has no level"),
        ("platformer", "##Z#", "line 1: column 3 has 'Z'"),
        ("platformer", "---\n####", "line 2: the row has 4 tiles"),
        ("platformer", &"####\n".repeat(15), "15 tiles high"),
        ("platformer", &"#".repeat(1001), "over 1000"),
        ("platformer", "{\"nodes\": 1}", "not a whole graph"),
        ("platformer", &json!(roguelike::graph()).to_string(), "--rules platformer"),
        ("roguelike", &"..........\n".repeat(9), "each 9 tiles wide"),
        ("roguelike", &"g........\n".repeat(9), "over 8 monsters"),
    ] {
        let mistake = read(game, text, Trust::None).unwrap_err();
        assert!(mistake.contains(cure), "{mistake}");
    }
    let trails = read("platformer", TRAILS, Trust::None).unwrap();
    for levels in [&trails[..40], &trails] {
        assert_eq!(play("roguelike", "flow", levels, 1).err(), Some(SetupError::DamagedLevels));
    }
    let mut log = play("platformer", "flow", &trails, 2).unwrap();
    log.setup.levels = read("platformer", &TRAILS.replace('b', "-"), Trust::None).ok();
    assert!(replay(&log).is_err());
}
