mod numbers;
mod reading;
mod trust;
mod typed;
mod versions;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{SIMULATE, Workspace};

const PROTOCOL: &str = r#"
name = "s"
title = "<b>Étude</b>"
[exclude]
failed_checks = 1
frame_rate_below = 30
hidden_minutes_over = 2
same_answers = 4
[[condition]]
name = "ramp"
game = "maze"
director = "ramp"
[[condition]]
name = "flow"
game = "maze"
director = "flow"
[[step]]
kind = "consent"
text = "Agree."
[[step]]
kind = "block"
rounds = 2
[[step]]
kind = "questionnaire"
id = "q"
for_each_condition = true
instrument = "q.csv"
[[step]]
kind = "free-text"
question = "Well?"
"#;
const INSTRUMENT: &str = "id,text,scale,factor,reversed,expected\na,A,1 to 9,fun,,\nb,B,1 to 9,Fun,yes,\n\
                          check,C,1 to 9,,,2\nd,D,1 to 9,calm,,\ne,E,1 to 9,calm,,\n";

type Table = Vec<BTreeMap<String, String>>;

impl Workspace {
    fn with_pilot(participants: u32) -> Self {
        let workspace = Self::new();
        workspace.write("s.toml", PROTOCOL);
        workspace.write("q.csv", INSTRUMENT);
        workspace.json(&format!("study pilot s.toml --participants {participants} --out logs"));
        workspace
    }

    pub fn log(&self, number: u32) -> Value {
        serde_json::from_str(&self.read(&format!("logs/s-{number:04}.json"))).unwrap()
    }

    pub fn edit(&self, number: u32, change: impl FnOnce(&mut Value)) {
        let mut log = self.log(number);
        change(&mut log);
        self.write(&format!("logs/s-{number:04}.json"), log.to_string());
    }

    pub fn table(&self, name: &str) -> Table {
        let text = self.read(&format!("out/{name}.csv"));
        let rows = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
        rows.into_deserialize().map(Result::unwrap).collect()
    }

    /// A column of participants.csv, in the order of their files.
    fn by_file(&self, column: &str) -> Vec<String> {
        let mut rows = self.table("participants");
        rows.sort_by_key(|row| row["file"].clone());
        rows.iter().map(|row| row[column].clone()).collect()
    }
}

fn answer_all(log: &mut Value, values: [u32; 5]) {
    for page in log["pages"].as_array_mut().unwrap().iter_mut().filter(|it| it["step"] == "q") {
        (0..5).for_each(|at| page["answers"][at]["value"] = values[at].into());
        page["answers"][2]["passed"] = (values[2] == 2).into();
    }
}

pub fn as_person(log: &mut Value) {
    log["simulated"] = false.into();
    for session in log["sessions"].as_array_mut().unwrap() {
        (session["simulated"], session["setup"]["bot"]) = (false.into(), Value::Null);
    }
}

#[test]
fn a_pilot_gives_a_marked_report_and_tables_that_the_codebook_explains() {
    let workspace = Workspace::with_pilot(4);
    let summary = workspace.json("analyze logs --out logs/../out");
    assert_eq!(
        summary["cohorts"],
        json!([{"study": "s", "simulated": true, "logs": 4, "included": 4}])
    );
    let report = workspace.read("out/report.html");
    for part in [
        "&lt;b&gt;Étude&lt;/b&gt; (simulated)",
        "Verified by replay: 4",
        "Cronbach",
        "Friedman",
        "Wilcoxon",
    ] {
        assert!(report.contains(part), "{part}");
    }
    assert!(!["<script", "NaN", "href=\"http", "src="].iter().any(|it| report.contains(it)));
    let codebook = workspace.table("codebook");
    for (name, rows) in [("participants", 4), ("rounds", 16), ("answers", 44), ("scores", 8)] {
        let table = workspace.table(name);
        let explained = codebook.iter().filter(|it| it["table"] == format!("{name}.csv"));
        assert_eq!((table.len(), table[0].len()), (rows, explained.count()), "{name}");
        assert!(table.iter().all(|row| row["simulated"] == "TRUE"));
    }
    let tests = workspace
        .json("stats out/scores.csv --value q_fun --group condition --subject participant");
    assert!(
        report.contains(
            &format!("<i>p</i> = {:.3}", tests["repeated_anova"]["p_corrected"].as_f64().unwrap())
                .replace("0.", ".")
        )
    );
    workspace.json("analyze logs --out out --capped-tests");
    assert!(
        !report.contains("maze paper")
            && workspace.read("out/report.html").contains("The maze paper's tests")
    );
}

#[test]
fn scores_follow_their_definitions() {
    let workspace = Workspace::with_pilot(1);
    workspace.edit(1, |log| answer_all(log, [8, 3, 2, 1, 4]));
    workspace.json("analyze logs --out out");
    let scores = &workspace.table("scores")[0];
    assert_eq!((&*scores["q_fun"], &*scores["q_calm"]), ("7.5", "2.5"));

    let mut log = workspace.json("simulate --game maze --director fixed --difficulty 0 --rounds 6");
    let course = [(0.0, 5), (0.9, 9), (0.5, 21), (0.55, 13), (0.5, 21), (0.45, 13)];
    for (at, (difficulty, grid)) in course.into_iter().enumerate() {
        let round = &mut log["rounds"][at];
        (round["difficulty"], round["plan"]["grid"]) = (difficulty.into(), grid.into());
        (round["won"], round["ticks"]) = ((at < 3).into(), [500, 100][at.min(1)].into());
    }
    workspace.write("free.json", log.to_string());
    workspace.json("analyze free.json --out out --no-replay");
    let scores = &workspace.table("scores")[0];
    let expected = [
        ("peak_level", "21"),
        ("rounds_to_peak", "3"),
        ("spread_after_peak", "4.61880215351701"),
        ("rounds_to_settle", "3"),
        ("time_at_easiest", "0.5"),
        ("time_at_hardest", "0"),
    ];
    assert_eq!(expected.map(|(name, _)| (name, &*scores[name])), expected);
}

#[test]
fn the_fighters_gap_is_the_size_of_a_mean_and_efficiency_is_life_for_each_blow() {
    let workspace = Workspace::new();
    let mut log = workspace.json("simulate --game fighter --director fixed --rounds 2");
    for (at, (difference, thrown)) in [(-30, [3, 5]), (10, [0, 0])].into_iter().enumerate() {
        let measures = &mut log["rounds"][at]["measures"];
        (measures["life_difference"], measures["opponent"]) =
            (difference.into(), json!({"damage": 20, "thrown": thrown}));
    }
    workspace.write("log.json", log.to_string());
    workspace.json("analyze log.json --out out --no-replay");
    let scores = &workspace.table("scores")[0];
    assert_eq!(
        ["life_difference", "life_gap", "opponent_efficiency"].map(|it| &*scores[it]),
        ["-10", "10", "2.5"]
    );
}

#[test]
fn each_rule_excludes_whom_it_should() {
    let workspace = Workspace::with_pilot(9);
    let note =
        |kind: &str, at_ms: u32| json!({"kind": kind, "round": 1, "tick": 5, "at_ms": at_ms});
    let timing = json!({"count": 100, "total_ms": 5000, "p50_ms": 50, "p99_ms": 50, "max_ms": 50, "buckets": vec![0; 20]});
    for number in 1..=8 {
        workspace.edit(number, |log| {
            as_person(log);
            answer_all(log, [1, 2, 2, 3, 4]);
            log["started_at"] = format!("2026-01-0{number}T00:00:00Z").into();
            log["identifiers"] = json!({"PROLIFIC_PID": format!("secret-{}", number % 7)});
        });
    }
    workspace.edit(2, |log| log["finish"] = Value::Null);
    workspace.edit(3, |log| answer_all(log, [1, 2, 7, 3, 4]));
    workspace
        .edit(4, |log| log["sessions"][0]["frames"] = json!({"cpu": timing, "interval": timing}));
    workspace.edit(5, |log| {
        log["sessions"][0]["interruptions"] =
            json!([note("focus-lost", 0), note("resumed", 121_000)])
    });
    workspace.edit(6, |log| answer_all(log, [5, 5, 2, 5, 5]));
    workspace.edit(7, |log| log["rounds"][0]["score"] = 123_456.into());
    let run = workspace.run("analyze logs --out out");
    assert!(
        run.code == 0 && run.err.contains("s-0007.json: it does not replay: session 1: round 1"),
        "{}",
        run.err
    );
    let reasons = [
        "",
        "unfinished",
        "attention-checks",
        "frame-rate",
        "time-hidden",
        "straight-lining",
        "replay-differs",
        "repeat",
        "simulated",
    ];
    assert_eq!(workspace.by_file("excluded_for"), reasons);
    assert_eq!(workspace.table("scores").len(), 2);
    assert!(
        !(workspace.read("out/participants.csv") + &workspace.read("out/report.html"))
            .contains("secret")
    );

    let lenient = PROTOCOL.replace("same_answers = 4", "unfinished = false");
    workspace.write("lenient.toml", lenient);
    let summary = workspace.json("analyze logs --out out --protocol lenient.toml --identifiers");
    assert_eq!(
        (&summary["cohorts"][0]["included"], &*workspace.by_file("id_PROLIFIC_PID")[0]),
        (&json!(3), "secret-1")
    );
    assert!(workspace.read("out/report.html").contains("rules of exclusion were overridden"));
    workspace.json("analyze logs --out out --simulated");
    assert_eq!(workspace.by_file("included").iter().position(|it| it == "TRUE"), Some(8));
}

#[test]
fn copies_count_once_and_bad_files_are_named_while_the_rest_go_on() {
    let workspace = Workspace::with_pilot(3);
    let [first, second, third] = [1, 2, 3].map(|number| workspace.log(number));
    workspace.edit(1, |log| {
        for field in ["pages", "blocks", "sessions", "rounds"] {
            log[field].as_array_mut().unwrap().truncate(1);
        }
        log["finish"] = Value::Null;
    });
    let bundle = json!({"format": 1, "logs": [first, second, third]}).to_string();
    let edited = |change: fn(&mut Value)| {
        let mut log = second.clone();
        change(&mut log);
        log.to_string()
    };
    let faults = [
        ("cut.json", bundle[..bundle.len() - 50].to_owned(), "cut off at line 1"),
        ("empty.json", String::new(), "empty"),
        ("notes.txt", "Dear all".into(), "not a Tightrope log"),
        ("other.json", r#"{"format": 1}"#.into(), "not a Tightrope log"),
        ("deep.json", "[".repeat(100_000), "cut off"),
        ("later.json", edited(|log| log["format"] = 2.into()), "update Tightrope"),
        ("gap.json", edited(|log| _ = log["rounds"].as_array_mut().unwrap().remove(0)), "gap"),
        (
            "ticks.json",
            edited(|log| log["rounds"][0]["ticks"] = 4_000_000_000_u32.into()),
            "claims",
        ),
        (
            "inputs.json",
            edited(|log| log["rounds"][0]["inputs"] = "0:9000000000".into()),
            "at most",
        ),
        ("edited.json", edited(|log| log["rounds"][0]["ticks"] = 99_999.into()), "does not replay"),
    ];
    faults.iter().for_each(|(name, text, _)| workspace.write(&format!("logs/{name}"), text));
    let huge = std::fs::File::create(workspace.0.path().join("logs/huge.json")).unwrap();
    huge.set_len(5 << 30).unwrap();
    workspace.write("logs/marked.json", format!("\u{feff}{third:#}"));
    for _ in 0..2 {
        let summary = workspace.json("analyze logs logs/s-0002.json --out logs/results");
        assert_eq!(
            (&summary["cohorts"][0]["included"], &summary["duplicates"]),
            (&json!(3), &json!(4))
        );
        let (problems, report) =
            (summary["problems"].as_array().unwrap(), workspace.read("logs/results/report.html"));
        assert_eq!(problems.len(), faults.len() + 1, "{summary}");
        for (name, why) in
            faults.iter().map(|it| (it.0, it.2)).chain([("huge.json", "limit of 4 GiB")])
        {
            let problem =
                problems.iter().find(|it| it["source"].as_str().unwrap().ends_with(name)).unwrap();
            assert!(
                problem["message"].as_str().unwrap().contains(why) && report.contains(name),
                "{problem}"
            );
        }
    }
    workspace.refuses("analyze logs/notes.txt --out out", "no log to analyse");
    workspace.refuses("analyze missing --out out", "missing: there is no such file");
}

#[test]
fn a_log_from_other_rules_is_analysed_whole_and_apart_from_a_study() {
    let workspace = Workspace::with_pilot(1);
    let mut log = workspace.json(SIMULATE);
    (log["rules"]["maze"], log["release"]) = (0.into(), "0.0.1".into());
    workspace.write("logs/old.json", log.to_string());
    assert_eq!(workspace.json("analyze logs --out out")["cohorts"][1]["included"], 1);
    assert_eq!(
        (workspace.by_file("replay")[0].as_str(), workspace.by_file("rounds")[0].as_str()),
        ("other-rules", "3")
    );
    assert!(workspace.read("out/report.html").contains("Check them with Tightrope 0.0.1"));
}

#[test]
fn what_a_participant_typed_stays_text() {
    let workspace = Workspace::with_pilot(3);
    let typed = ["=1+1", "Café, \"naïve\"\n日本", "<script>alert(1)</script>"];
    for (number, text) in (1..).zip(typed) {
        workspace.edit(number, |log| log["pages"][3]["answers"][0]["value"] = text.into());
    }
    workspace.json("analyze logs --out out");
    let mut texts = Vec::from_iter(
        workspace.table("answers").iter().map(|it| it["text"].clone()).filter(|it| !it.is_empty()),
    );
    texts.sort();
    assert_eq!(texts, ["'=1+1", typed[2], typed[1]]);
    assert!(workspace.read("out/report.html").contains("&lt;script&gt;alert(1)"));
}

#[test]
fn ratings_go_from_logs_to_a_model_of_difficulty() {
    let workspace = Workspace::new();
    let protocol = concat!(env!("CARGO_MANIFEST_DIR"), "/../../studies/difficulty-ratings.toml");
    workspace.json(&format!("study pilot {protocol} --participants 2 --out logs"));
    workspace.json("analyze logs --out out");
    let levels: Vec<Value> = serde_json::from_str(&workspace.read("out/ratings.json")).unwrap();
    let given = workspace.table("answers").into_iter().filter(|it| it["item"] == "difficulty");
    let total: f64 = given.map(|it| it["value"].parse::<f64>().unwrap()).sum();
    assert_eq!(
        levels
            .iter()
            .map(|it| it["raters"].as_f64().unwrap() * it["difficulty"].as_f64().unwrap())
            .sum::<f64>(),
        total
    );
    let fit = workspace.json("rate out/ratings.json --out model.json");
    assert!(levels.len() > 50 && fit["levels"] == levels.len());
    assert!(fit["notes"][0].as_str().unwrap().contains("simulated"));
    assert!(fit["predictions"][0]["heuristics"]["bot_failure"].is_number());

    // A level is its pieces, whatever has become of the graph that they were in.
    let edited = |field: &str, value: Value| {
        let mut levels = levels.clone();
        for level in &mut levels {
            (level["rules"], level[field]) = (99.into(), value.clone());
        }
        workspace.write("other.json", Value::from(levels).to_string());
    };
    edited("nodes", vec![99_999].into());
    assert_eq!(workspace.json("rate other.json")["predictions"], fit["predictions"]);
    edited("pieces", Value::Null);
    workspace.refuses("rate other.json", "does not know version 99");
}

#[test]
fn exported_ratings_of_format_1_open_whole() {
    let (workspace, saved) = (Workspace::new(), include_str!("../fixtures/ratings-format-1.json"));
    workspace.write("ratings.json", saved);
    assert_eq!(workspace.json("rate ratings.json")["levels"], 10);
    workspace.write("later.json", saved.replace("\"format\":1", "\"format\":2"));
    workspace.refuses("rate later.json", "update Tightrope");
}
