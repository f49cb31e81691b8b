use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};
use tightrope_adapt::{Adaptive, Options, Report};

use crate::Workspace;

const WON: &str = r#"{"won": true}"#;
const SAVING: &str = "--levels 40 --state player.json";

/// A game that waits for each answer, and so would hang on one that was not flushed.
struct Engine {
    child: Child,
    answers: BufReader<ChildStdout>,
    first: Value,
}

impl Engine {
    fn start(workspace: &Workspace, flags: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tightrope"));
        command.arg("direct").args(flags.split(' ')).current_dir(workspace.0.path());
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap());
        Self { child, first: hear(&mut answers), answers }
    }

    fn say(&mut self, line: impl AsRef<[u8]>) -> Value {
        self.child.stdin.as_ref().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
        hear(&mut self.answers)
    }

    fn refuses(&mut self, line: impl AsRef<[u8]>, message: &str) {
        let answer = self.say(line);
        assert!(answer["error"].as_str().is_some_and(|it| it.contains(message)), "{answer}");
        assert!(answer.get("level").is_none());
    }

    fn exit_code(mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

fn hear(answers: &mut impl BufRead) -> Value {
    serde_json::from_str(&answers.lines().next().unwrap().unwrap()).unwrap()
}

fn answer_of(adaptive: &Adaptive) -> Value {
    let mut answer = json!(adaptive.decision());
    answer["level"] = adaptive.level().into();
    answer
}

#[test]
fn it_answers_each_line_as_the_library_would() {
    for director in ["flow", "staircase", "elo", "metrics", "ramp", "fixed"] {
        let flags = format!("--director {director} --levels 40 --target 0.8 --seed 3");
        let mut engine = Engine::start(&Workspace::new(), &flags);
        let mut twin = Adaptive::with(Options::new(40).director(director).target(0.8)).unwrap();
        assert_eq!(engine.first, answer_of(&twin));
        for (line, report) in [
            (WON, Report::won()),
            (r#"{"won": false, "margin": -0.2}"#, Report::lost().margin(-0.2)),
            (r#"{"won": true, "challenges": [false]}"#, Report::won().challenges([false])),
            (r#"{"won": true, "margin": null, "challenges": null}"#, Report::won()),
            ("\u{feff} {\"won\": false}\r", Report::lost()),
        ] {
            twin.report(report).unwrap();
            assert_eq!(engine.say(line), answer_of(&twin), "{director}: {line}");
        }
        assert_eq!(engine.exit_code(), Some(0));
    }
}

#[test]
fn a_bad_line_gets_one_error_and_changes_nothing() {
    let workspace = Workspace::new();
    let mut engine = Engine::start(&workspace, SAVING);
    let before = workspace.read("player.json");
    for (line, message) in [
        ("", "blank"),
        (" \r", "blank"),
        ("won", "not JSON"),
        ("[true]", "expected an object"),
        ("{}", "missing field `won`"),
        (r#"{"won": 1}"#, "won: invalid type"),
        (r#"{"won": true, "marign": 0.5}"#, "unknown field `marign`"),
        (r#"{"won": true, "margin": NaN}"#, "not JSON"),
        (r#"{"won": true, "margin": 1.5}"#, "from -1 to 1"),
        (r#"{"won": true, "margin": -0.5}"#, "contradicts"),
        (r#"{"won": true} {"won": true}"#, "trailing"),
        (r#"{"choice": 3}"#, "use `chosen`"),
        (&"[".repeat(60_000), "not JSON"),
        (&WON.repeat(500_000), "over 64 KiB"),
    ] {
        engine.refuses(line, message);
    }
    engine.refuses(b"{\"won\": \xff}", "not UTF-8");
    assert_eq!(workspace.read("player.json"), before);

    let mut twin = Adaptive::new(40).unwrap();
    twin.report(Report::won()).unwrap();
    let padded = |length: usize| WON.to_owned() + &" ".repeat(length - WON.len());
    engine.refuses(padded(65_537), "over 64 KiB");
    assert_eq!(engine.say(padded(65_536)), answer_of(&twin));
}

#[test]
fn a_last_line_needs_no_line_end() {
    let mut engine = Engine::start(&Workspace::new(), "--levels 40");
    engine.child.stdin.take().unwrap().write_all(WON.as_bytes()).unwrap();
    assert!(hear(&mut engine.answers)["level"].as_u64() > engine.first["level"].as_u64());
    assert_eq!(engine.exit_code(), Some(0));
}

#[test]
fn it_ends_quietly_when_no_one_listens() {
    let Engine { mut child, answers, .. } = Engine::start(&Workspace::new(), "--levels 40");
    drop(answers);
    let mut input = child.stdin.take().unwrap();
    while writeln!(input, "{WON}").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn settings_and_choices_reach_the_director() {
    let workspace = Workspace::new();
    workspace.write("partner.json", r#"{"difficulties": [0.2, 0.9]}"#);
    let mut yoked =
        Engine::start(&workspace, "--director yoked --levels 11 --settings partner.json");
    assert_eq!(yoked.first["level"], 2);
    assert_eq!(yoked.say(WON)["level"], 9);

    let mut chosen = Engine::start(&workspace, "--director chosen --levels 11");
    assert_eq!(chosen.say(r#"{"choice": 7}"#)["level"], 7);
    for choice in ["11", "-1", "1.5", "\"2\"", "4294967296"] {
        chosen.refuses(format!(r#"{{"choice": {choice}}}"#), "from 0 to 10");
    }
    chosen.refuses(r#"{"choice": 2, "won": true}"#, "a line of its own");
    assert_eq!(chosen.say(WON)["level"], 7);
}

#[test]
fn bad_options_are_refused_before_any_answer() {
    let workspace = Workspace::new();
    workspace.write("odd.json", r#"{"stair": 1}"#);
    for (flags, message) in [
        ("--levels 0", "from 1 to 10000"),
        ("--levels 9 --target 70", "0.05 to 0.95"),
        ("--levels 9 --target NaN", "0.05 to 0.95"),
        ("--levels 9 --director fla", "use one of: flow"),
        ("--levels 9 --director yoked", "`difficulties`"),
        ("--levels 9 --settings odd.json", "unknown field `stair`"),
        ("--levels 9 --settings absent.json", "absent.json: cannot be read"),
        ("--levels 9 --state .", "is not a file"),
    ] {
        workspace.refuses(&format!("direct {flags}"), message);
    }
}

#[test]
fn a_killed_run_carries_on_from_its_last_answer() {
    let workspace = Workspace::new();
    let mut unbroken = Engine::start(&workspace, "--levels 40");
    let mut last = unbroken.first.clone();
    for line in [WON, r#"{"won": false, "margin": -0.4}"#, WON] {
        let mut engine = Engine::start(&workspace, "--levels 40 --state saves/player.json");
        assert_eq!(engine.first, last);
        last = engine.say(line);
        assert_eq!(last, unbroken.say(line));
        engine.child.kill().unwrap();
        engine.child.wait().unwrap();
    }
}

#[test]
fn a_state_file_that_cannot_be_carried_on_is_left_alone() {
    let workspace = Workspace::new();
    let good = Adaptive::new(40).unwrap().save();
    for (contents, message) in [
        (good[..good.len() - 1].to_owned(), "not a whole save"),
        ("A shopping list".to_owned(), "not a whole save"),
        (good.replace(r#""format":1"#, r#""format":2"#), "update Tightrope"),
        (
            Adaptive::with(Options::new(40).director("elo")).unwrap().save(),
            "made with the director `elo`",
        ),
    ] {
        workspace.write("player.json", &contents);
        workspace.refuses(&format!("direct {SAVING}"), message);
        assert_eq!(workspace.read("player.json"), contents);
    }
    workspace.write("notes.txt", "Mine");
    workspace.refuses("direct --levels 40 --state notes.txt", "not a whole save");
    assert!(!workspace.0.path().join("notes.txt.tightrope-lock").exists());
}

#[test]
fn two_runs_cannot_share_a_state_file() {
    let workspace = Workspace::new();
    let first = Engine::start(&workspace, SAVING);
    workspace.refuses(&format!("direct {SAVING}"), "is in use");
    assert_eq!(first.exit_code(), Some(0));
}

#[test]
fn a_failed_save_ends_the_run_and_keeps_the_last_good_file() {
    let workspace = Workspace::new();
    let mut engine = Engine::start(&workspace, SAVING);
    let before = workspace.read("player.json");
    fs::create_dir(workspace.0.path().join("player.json.tightrope-draft")).unwrap();
    engine.refuses(WON, "cannot be written");
    assert_eq!((engine.exit_code(), workspace.read("player.json")), (Some(2), before));
}

#[cfg(unix)]
#[test]
fn a_linked_state_file_stays_linked() {
    let workspace = Workspace::new();
    let before = Adaptive::new(40).unwrap().save();
    workspace.write("real.json", &before);
    std::os::unix::fs::symlink("real.json", workspace.0.path().join("player.json")).unwrap();
    Engine::start(&workspace, SAVING).say(WON);
    assert_ne!(workspace.read("real.json"), before);
    assert_eq!(workspace.read("real.json"), workspace.read("player.json"));
}

#[test]
fn a_profiles_levels_are_asked_about_bounded_and_served_until_won() {
    const FLAGS: &str = "--profile p.json --repeat until-won --state player.json";
    let workspace = Workspace::new();
    let profile = include_str!("../../../adapt/tests/fixtures/profile-format-1.json");
    workspace.write("p.json", profile);
    let mut engine = Engine::start(&workspace, FLAGS);
    assert_eq!((&engine.first["id"], &engine.first["level"]), (&json!("brook"), &json!(1)));
    assert_eq!(engine.say(r#"{"ask": "brook"}"#), json!({"chance": 0.6944}));
    assert_eq!(engine.say(r#"{"next": {"target": 0.1, "max": "0"}}"#)["id"], "cave");
    engine.refuses(r#"{"ask": "moon"}"#, "no level `moon`");
    engine.refuses(r#"{"won": true, "level": 0}"#, r#"send the id as text, such as "0""#);
    engine.refuses(r#"{"next": {"min": 4, "max": 2}}"#, "widen them");
    engine.refuses(r#"{"ask": 1, "won": true}"#, "a line of its own");
    for id in ["meadow", "brook", "0", "<peak>"] {
        engine.say(json!({"won": true, "level": id}).to_string());
    }
    assert_eq!(engine.say(r#"{"won": false}"#)["id"], "cave");
    assert_eq!(engine.say(WON), json!({"done": true}));
    assert_eq!(engine.exit_code(), Some(0));
    assert_eq!(workspace.run(&format!("direct {FLAGS}")).out, "{\"done\":true}\n");

    workspace.write("p.json", profile.replace("1.4", "1.5"));
    assert_eq!(workspace.run(&format!("direct {FLAGS}")).out, "{\"done\":true}\n");
    workspace.write("p.json", &profile[..99]);
    workspace.refuses("direct --profile p.json", "p.json: it is not JSON");
}

#[test]
fn a_pool_and_its_limits_carry_on_through_an_update() {
    const FLAGS: &str =
        "--pool pool.csv --repeat until-won --state player.json --start 7 --max-step 1";
    let workspace = Workspace::new();
    workspace
        .write("pool.csv", "My levels\nLevel;Difficulty\npeak;0,9\n7;0,3\nmeadow;0,1\ncave;0,5\n");
    let mut engine = Engine::start(&workspace, FLAGS);
    assert_eq!((&engine.first["id"], &engine.first["level"]), (&json!("7"), &json!(1)));
    assert_eq!(engine.say(WON)["id"], "cave");
    assert_eq!(engine.say(r#"{"next": {"level": "7"}}"#)["id"], "7");
    assert_eq!(engine.say(r#"{"freeze": true}"#)["id"], "7");
    assert_eq!(engine.say(r#"{"won": false}"#)["id"], "cave");
    engine.refuses(r#"{"freeze": 1}"#, "true or false");
    assert_eq!(engine.exit_code(), Some(0));

    workspace.write("pool.csv", "level\n7\nford\n");
    let mut engine = Engine::start(&workspace, &format!("{FLAGS} --target 0.5"));
    assert_eq!(
        (engine.first["id"].clone(), engine.say(WON)),
        (json!("ford"), json!({"done": true}))
    );
    workspace.write("pool.csv", "level,difficulty\ncave,5\n");
    workspace.refuses("direct --pool pool.csv", "pool.csv: line 2");
}
