//! What users bring: a game, a director, levels, a tile set.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::Workspace;

const ARENA: &str = "arena --game roguelike --players 1 --directors elo";
const STEPS: &str =
    "[[step]]\nkind = 'consent'\ntext = 'Hello.'\n[[step]]\nkind = 'block'\nrounds = 6\n";

fn with_example(name: &str) -> Workspace {
    let (workspace, folder) =
        (Workspace::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name));
    for entry in walkdir::WalkDir::new(&folder)
        .max_depth(2)
        .into_iter()
        .flatten()
        .filter(|it| it.path().is_file())
    {
        let copy = workspace.0.path().join(entry.path().strip_prefix(&folder).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(entry.path(), copy).unwrap();
    }
    workspace
}

fn with_game(conditions: &[&str]) -> Workspace {
    let workspace = with_example("own-director");
    fs::create_dir(workspace.0.path().join("game")).unwrap();
    workspace.write("game/index.html", "<script src='main.js'></script>");
    workspace.write("game/main.js", "");
    let condition =
        |it: &&str| format!("[[condition]]\nname = '{it}'\ngame = 'Mine'\ndirector = '{it}'\n");
    let conditions = String::from_iter(conditions.iter().map(condition));
    workspace.write(
        "study.toml",
        format!("name = 's'\ntitle = 'S'\n[games.mine]\npath = 'game'\n{conditions}{STEPS}"),
    );
    workspace
}

fn mistake(workspace: &Workspace) -> String {
    let run = workspace.run("study check study.toml");
    assert_eq!(run.code, 1, "{}", run.out);
    run.err
}

fn rows(results: &Value, director: &str) -> Vec<Value> {
    let own =
        results["results"].as_array().unwrap().iter().filter(|row| row["director"] == director);
    own.map(|row| json!([row["skill"], row["win_rate"], row["error"]])).collect()
}

#[cfg(unix)]
#[test]
fn an_outside_director_meets_the_same_bots_as_ours() {
    let workspace = with_example("own-director");
    let command = env!("CARGO_BIN_EXE_tightrope");
    let twin = format!("twin='{command}' direct --director elo --levels 101");
    let arguments =
        ARENA.split(' ').chain(["--json", "--external", &twin, "--external", "js=streak.js"]);
    let run = workspace.run_with(arguments.chain(["--external", "py=python3 halving.py"]));
    let results: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(rows(&results, "twin"), rows(&results, "elo"));
    for whole in results["overall"].as_array().unwrap() {
        assert!((0.55..0.85).contains(&whole["win_rate"].as_f64().unwrap()), "{whole}");
    }
}

#[cfg(unix)]
#[test]
fn a_crash_a_hang_and_a_bad_line_are_named() {
    let workspace = Workspace::new();
    workspace.write(
        "loop.js",
        "export default () => ({ decide: () => 0.5, observe() { throw new Error('oops') } })",
    );
    let first = r#"echo {\"difficulty\":0.5}"#;
    for (external, message) in [
        (
            format!("x=sh -c '{first}; read a; echo gone wrong >&2; exit 3'"),
            "before round 2: it crashed or ended (exit status: 3), after writing: gone wrong",
        ),
        (format!("x=sh -c '{first}; exec sleep 60'"), "before round 2: it hangs"),
        ("x=echo hello".into(), "before round 1: it answered `hello`"),
        ("x=yes 0.5".into(), "before it was asked"),
        ("x=echo 1.5".into(), "from 0 to 1"),
        ("x=no-such-program".into(), "could not start"),
        ("x=cd a && b".into(), "needs a shell"),
        ("elo=echo 0".into(), "another name"),
        ("python3 a.py".into(), "short name"),
        ("x=loop.js".into(), "before round 2: oops, at observe (x:1"),
    ] {
        let run = workspace.run_with(ARENA.split(' ').chain([
            "--patience",
            "1",
            "--external",
            &external,
        ]));
        assert!(run.code == 2 && run.err.contains(message), "{external}: {}", run.err);
    }
}

#[test]
fn a_module_directs_a_pilot_whose_play_verifies() {
    let workspace = with_example("own-director");
    workspace.json("study pilot study.toml --participants 2 --out pilot");
    let log: Value = serde_json::from_str(&workspace.read("pilot/own-director-0001.json")).unwrap();
    let (session, script) =
        (&log["sessions"][0], &log["protocol"]["conditions"][0]["contest"]["script"]);
    assert_eq!(
        (&session["setup"]["director_hash"], script["hash"].as_str().unwrap().len()),
        (&script["hash"], 64)
    );
    assert_eq!(log["rounds"][0]["decision"]["reason"], "Everyone starts here.");
    let grades = workspace.json("replay pilot/own-director-0001.json");
    assert_eq!(
        [0, 1].map(|at| grades["results"][at]["grade"].clone()),
        ["play-verified", "verified"]
    );

    workspace.write(
        "edited.json",
        log.to_string().replacen("\"difficulty\":0.3,", "\"difficulty\":0.9,", 1),
    );
    assert_eq!(workspace.run("replay edited.json").code, 1);
}

#[test]
fn a_module_that_fails_is_a_mistake_in_the_protocol() {
    let workspace = with_example("own-director");
    let object = |decide: &str| {
        format!("export default () => ({{ observe() {{}}, decide() {{ {decide} }} }})")
    };
    for (source, cure) in [
        ("module.exports = 1;\n}".to_owned(), "streak.js:2"),
        ("export const a = 1".into(), "export default function"),
        ("import a from './b.js'".into(), "in the one file"),
        (object("return NaN"), "from 0 to 1"),
        (object("return fetch('a')"), "fetch is not defined"),
        (object("return Promise.resolve(1)"), "take `async` off"),
        (object("return this.decide()"), "stack"),
        (object("for (;;);"), "it hangs"),
    ] {
        workspace.write("streak.js", &source);
        let said = mistake(&workspace);
        assert!(said.contains("line 10: `director`") && said.contains(cure), "{source}: {said}");
    }
}

#[test]
fn a_game_of_ones_own_is_piloted_by_a_model_and_analysed_unverified() {
    let workspace = with_game(&["flow", "yoked", "chosen", "metrics", "streak.js"]);
    let pilot = workspace.run("study pilot study.toml --participants 10 --out pilot");
    assert!(
        pilot.out.contains("10 of 10") && pilot.out.contains("A model player stood in"),
        "{}",
        pilot.err
    );
    assert!(workspace.run("replay pilot/s-0001.json").out.contains("not verified by replay"));
    assert_eq!(workspace.run("analyze pilot --out results").code, 0);
    assert!(workspace.read("results/report.html").contains("not verified by replay"));
    assert_eq!(workspace.read("results/participants.csv").matches("no-verifier").count(), 10);
    assert_eq!(workspace.read("results/rounds.csv").lines().count(), 1 + 10 * 5 * 6);

    let mut log: Value = serde_json::from_str(&workspace.read("pilot/s-0001.json")).unwrap();
    log["rounds"][0]["won"] = json!(log["rounds"][0]["won"] == false);
    workspace.write("edited.json", log.to_string());
    assert_eq!(workspace.run("replay edited.json").code, 1);
}

#[test]
fn a_games_folder_is_checked_and_never_publishes_the_study() {
    let workspace = with_game(&["flow"]);
    let (protocol, hash) =
        (workspace.read("study.toml"), workspace.json("study check study.toml")["hash"].clone());
    workspace.write("game/main.js", "// changed");
    assert_ne!(workspace.json("study check study.toml")["hash"], hash);
    workspace.write("index.html", "");
    for (from, to, cure) in [
        ("'game'", "'.'", "would be published, and that includes study.toml"),
        ("'game'", "'absent'", "no folder"),
        ("games.mine", "games.maze", "one of our games"),
        ("director = 'flow'", "director = 'mdp'", "use a JavaScript file, or one of: flow"),
        ("director = 'flow'", "director = 'flow'\njourney = true", "leave out the journey"),
        ("game = 'Mine'", "game = 'mien'", "[games.NAME]"),
    ] {
        workspace.write("study.toml", protocol.replace(from, to));
        assert!(mistake(&workspace).contains(cure), "{}", mistake(&workspace));
    }
    workspace.write("study.toml", protocol);
    for (source, cure) in [("/assets/a.js", "relative addresses"), ("Main.js", "not in the folder")]
    {
        workspace
            .write("game/index.html", format!("<script type=module src=\"{source}\"></script>"));
        assert!(mistake(&workspace).contains(cure));
    }
}

#[test]
fn a_studys_own_levels_are_proved_and_its_logs_verify_without_them() {
    let workspace = with_example("own-levels");
    workspace.json("study pilot study.toml --participants 1 --out pilot");
    workspace.write("trails.txt", "####------------####");
    let said = mistake(&workspace);
    assert!(
        said.contains("line 11: `levels`: trails.txt: line 1")
            && said.contains("\n    ####------------####\n"),
        "{said}"
    );
    let results = workspace.json("replay pilot/own-levels-0001.json");
    assert!(results["results"].as_array().unwrap().iter().all(|it| it["grade"] == "verified"));

    fs::create_dir(workspace.0.path().join("set")).unwrap();
    ["10", "2"].iter().for_each(|it| workspace.write(&format!("set/level{it}.txt"), "####"));
    let log = workspace
        .json("simulate --game platformer --director fixed --difficulty 0 --rounds 1 --levels set");
    assert_eq!(log["rounds"][0]["plan"]["own"]["name"], "level2.txt");
}

#[test]
fn a_tile_set_is_forged_and_walked() {
    let workspace = with_example("own-rules");
    let report = workspace.json("forge --rules rules.toml --corpus levels --iterations 100 --out graph.json --plot plot.svg");
    assert!(
        report["segments"].as_u64() > Some(50) && report["linked"].as_u64() > Some(200),
        "{report}"
    );
    let first: Value = serde_json::from_str(
        &workspace.run("direct --graph graph.json --segments 4 --state player.json").out,
    )
    .unwrap();
    let rows = first["rows"].as_array().unwrap();
    let length: u64 =
        first["pieces"].as_array().unwrap().iter().filter_map(|it| it["length"].as_u64()).sum();
    assert!(
        length >= 80
            && rows.len() == 8
            && rows.iter().all(|row| row.as_str().unwrap().len() as u64 == length)
    );
    workspace.refuses("direct --graph graph.json --state player.json", "was made with");

    workspace.refuses("forge --rules marrio --corpus levels", "check its spelling");
    workspace
        .write("rules.toml", workspace.read("rules.toml").replace("jump_width", "jump_length"));
    workspace.refuses(
        "forge --rules rules.toml --corpus levels",
        "rules.toml: line 11: unknown field `jump_length`",
    );
}

#[test]
fn a_ready_made_study_checks_where_it_is_written_and_is_never_replaced() {
    let workspace = Workspace::new();
    workspace.json("study new Flow-Yoked --out mine");
    workspace.json("study check mine/flow-yoked.toml");
    workspace.refuses("study new flow-yoked --out mine", "there already");
}

#[test]
fn a_servers_data_folder_is_not_called_damaged() {
    let workspace = Workspace::new();
    fs::create_dir(workspace.0.path().join("data")).unwrap();
    for name in ["study.sqlite", "token", "site.zip"] {
        workspace.write(&format!("data/{name}"), "PK");
    }
    let said = workspace.run("analyze data --out results").err;
    assert!(said.contains("Download all") && !said.contains("damaged"), "{said}");
}
