//! The command as a user runs it.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

const SIMULATE: &str = "simulate --game maze --director fla --skill 0.5 --rounds 3 --seed 4";

struct Desk(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn run(&self, line: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tightrope"));
        let output = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    fn json(&self, line: &str) -> Value {
        let run = self.run(&format!("{line} --json"));
        assert_eq!(run.code, 0, "{}", run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    fn refuses(&self, line: &str, message: &str) {
        let run = self.run(line);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{line}");
        assert!(run.err.contains(message), "{line}: {}", run.err);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }
}

#[test]
fn the_same_seed_gives_the_same_file_and_it_replays() {
    let desk = Desk::new();
    assert_eq!(desk.json(&format!("{SIMULATE} --out new/a.json"))["rounds"], 3);
    assert_eq!(desk.read("new/a.json"), desk.run(SIMULATE).out);
    desk.write(
        "notepad.json",
        format!("\u{feff}{}", desk.read("new/a.json").replace('\n', "\r\n")),
    );
    let results = desk.json("replay new/a.json notepad.json");
    assert_eq!([0, 1].map(|at| &results["results"][at]["ok"]), [true, true]);
}

#[test]
fn replay_names_the_first_round_that_differs_and_checks_every_file() {
    let desk = Desk::new();
    let mut log = desk.json(SIMULATE);
    desk.write("good.json", log.to_string());
    for round in [1, 2] {
        log["rounds"][round]["score"] = json!(1);
    }
    desk.write("edited.json", log.to_string());

    let run = desk.run("replay edited.json good.json");
    assert_eq!(run.code, 1);
    assert!(
        run.err.contains("edited.json: round 2 differs: `score` is 1 in the log"),
        "{}",
        run.err
    );
    assert!(run.out.starts_with("good.json: replays exactly"));
    assert_eq!(desk.run("replay edited.json missing.json").code, 2);
}

#[test]
fn bad_input_exits_with_2_and_a_cure() {
    let desk = Desk::new();
    desk.write("binary.json", [0xff, 0, 0x80]);
    desk.write("typo.json", r#"{"atributes": {}}"#);
    fs::File::create(desk.0.path().join("huge.json")).unwrap().set_len(1 << 30).unwrap();
    for (line, message) in [
        ("simulate --game chess --director fla", "use one of: maze"),
        ("simulate --game maze --director flo", "use one of: fla, lla"),
        ("simulate --game maze --director fla --skill NaN", "from 0 to 1"),
        ("simulate --game maze --director fla --seed -1", "whole number"),
        ("simulate --game maze --director fla --rounds 0", "from 1 to 10000"),
        (
            "simulate --game maze --director fla --settings typo.json",
            "typo.json: setting `atributes`",
        ),
        ("simulate --game maze --director fixed --rounds 1 --out typo.json/x", "cannot be written"),
        ("replay missing.json", "missing.json: cannot be read"),
        ("replay binary.json", "line 1 column 1"),
        ("replay huge.json", "limit of 256 MiB"),
        ("serve --site nowhere", "cargo xtask build"),
    ] {
        desk.refuses(line, message);
    }
}

#[test]
fn a_table_retrains_the_classifiers_however_it_was_saved() {
    let desk = Desk::new();
    let simulated = desk.json("train --players 120 --write-table clean.csv --out simulated.json");
    let clean = desk.read("clean.csv");
    let european =
        clean.replace(',', ";").replace('.', ",").replace('\n', "\r\n;;\r\n").to_uppercase();
    desk.write("european.csv", format!("\u{feff}My study\r\n\r\n{european}"));
    desk.write("tabs.csv", clean.replace(',', " \t").replace("trial_and_error", "te"));
    for table in ["clean.csv", "european.csv", "tabs.csv"] {
        let retrained = desk.json(&format!("train --table {table} --out settings.json"));
        assert_eq!(retrained["accuracy"], simulated["accuracy"]);
        assert_eq!(desk.read("settings.json"), desk.read("simulated.json"));
    }

    // The log carries the retrained classifiers, so it replays without their file.
    desk.json(&format!("{SIMULATE} --settings settings.json --out log.json"));
    let [log, settings]: [Value; 2] =
        ["log.json", "settings.json"].map(|name| serde_json::from_str(&desk.read(name)).unwrap());
    assert_eq!(log["setup"]["settings"]["classifiers"], settings["classifiers"]);
    assert_eq!(desk.run("replay log.json").code, 0);
}

#[test]
fn classifiers_of_format_1_open_whole() {
    let (desk, saved) = (Desk::new(), include_str!("fixtures/classifiers-format-1.json"));
    desk.write("old.json", saved);
    let log = desk.json(&format!("{SIMULATE} --settings old.json"));
    let saved: Value = serde_json::from_str(saved).unwrap();
    assert_eq!(log["setup"]["settings"]["classifiers"], saved["classifiers"]);
    assert_ne!(log["rounds"], desk.json(SIMULATE)["rounds"]);
}

#[test]
fn a_bad_table_is_refused_with_its_line_and_column() {
    let desk = Desk::new();
    let header = "Title\r\n\r\nc;b;m;t;o;i;par;ep;cf;te;me;ps;ac\r\n\r\n";
    let labels = "low;low;low;low;low;low";
    for (table, message) in [
        (format!("{header}1;2;3;4;5;x;7;{labels}"), "t.csv: line 5, column `i`: cannot use `x`"),
        (format!("{header}1;2;3;1,234;5;6;7;{labels}"), "write 1234 or 1.234"),
        (format!("{header}1.5;2;3;4;5;6;7;{labels}"), "write a whole number"),
        (format!("{header}1;2;3;4;5;6;7;low;good"), "column `cf`: cannot use `good`: write low,"),
        (format!("{header}1;2;3"), "column `t`: the cell is empty"),
        (format!("{header}1;2;3;4;5;6;7;8;{labels}"), "line 5 has more cells"),
        (format!("{header}1;2;3;4;5;6;7;{labels}"), "at least 12 players"),
        (header.replace("par;", ""), "line 3: there is no column `par`"),
        (header.replace("par;", "par;Par;"), "more than one column"),
        (String::new(), "no header found"),
    ] {
        desk.write("t.csv", table);
        desk.refuses("train --table t.csv", message);
    }
}

#[test]
fn the_shipped_classifiers_are_what_the_command_makes() {
    let desk = Desk::new();
    desk.json("train --out trained.json");
    let shipped = include_str!("../../games/src/maze/directors/classifiers.json");
    assert!(desk.read("trained.json") == shipped, "retrain them, as docs/directors.md says");
}
