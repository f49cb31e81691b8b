//! Only like is pooled with like.

use std::collections::BTreeSet;

use tightrope_analysis::results::differences;
use tightrope_study::StudyLog;

use super::{INSTRUMENT, PROTOCOL};
use crate::Workspace;

/// Four bots take the protocol, and two take it after an edit.
struct Edited {
    workspace: Workspace,
    terminal: String,
    warnings: Vec<String>,
    tag: String,
}

impl Edited {
    fn new(before: &str, edits: &[(&str, &str)]) -> Self {
        let workspace = Workspace::new();
        let edit =
            |text: &str| edits.iter().fold(text.to_owned(), |text, (a, b)| text.replace(a, b));
        let versions = [(before.into(), INSTRUMENT.into(), 4), (edit(before), edit(INSTRUMENT), 2)];
        let [earlier, later] =
            versions.map(|(protocol, instrument, count): (String, String, u32)| {
                workspace.write("s.toml", protocol.replace("same_answers = 4", ""));
                workspace.write("q.csv", instrument);
                workspace.json(&format!(
                    "study pilot s.toml --participants {count} --seed {count} --out logs/{count}"
                ));
                let log = workspace.read(&format!("logs/{count}/s-0001.json"));
                serde_json::from_str::<StudyLog>(&log).unwrap().protocol
            });
        assert_ne!(earlier.hash, later.hash);
        let terminal = workspace.run("analyze logs --out out --no-replay").out;
        Self {
            workspace,
            terminal,
            warnings: differences(&earlier, &later),
            tag: later.hash[..6].into(),
        }
    }

    /// How many participants have a value in a column of scores.csv.
    fn scored(&self, column: &str) -> usize {
        let rows = self.workspace.table("scores").into_iter().filter(|row| !row[column].is_empty());
        BTreeSet::from_iter(rows.map(|row| row["participant"].clone())).len()
    }

    fn values(&self, table: &str, column: &str) -> Vec<String> {
        BTreeSet::from_iter(self.workspace.table(table).into_iter().map(|row| row[column].clone()))
            .into_iter()
            .collect()
    }
}

#[test]
fn an_inserted_step_or_a_new_name_keeps_nothing_apart() {
    let unnamed = PROTOCOL.replace("id = \"q\"\n", "");
    let inserted = "kind = \"instructions\"\ntext = \"Go.\"\n[[step]]\nkind = \"block\"";
    for edit in [
        ("kind = \"block\"", inserted),
        ("name = \"ramp\"", "name = \"rising\""),
        ("director = \"flow\"", "director = \"flow\"\nsettings = { target = 0.7 }"),
        ("d,D,1 to 9,calm,,\ne,E,1 to 9,calm", "x,e.,1 to 9,peace,,\ny,D,1 to 9,peace"),
    ] {
        let edited = Edited::new(&unnamed, &[edit]);
        assert_eq!(edited.warnings, [""; 0]);
        assert!(edited.terminal.contains("6 of 6"), "{}", edited.terminal);
        let scored = ["questionnaire-3_fun", "questionnaire-3_calm", "success_rate"]
            .map(|it| edited.scored(it));
        assert_eq!(scored, [6; 3], "{edit:?}");
        assert_eq!(edited.values("scores", "condition"), ["flow", "ramp"]);
        assert_eq!(edited.values("answers", "item"), ["a", "b", "check", "d", "e", "free-text-4"]);
    }
}

#[test]
fn a_changed_scale_wording_or_reversal_keeps_that_factor_apart_and_no_other() {
    for edit in [
        ("1 to 9,calm", "1 to 5,calm"),
        ("d,D,", "d,Not D,"),
        ("e,E,1 to 9,calm,", "e,E,1 to 9,calm,yes"),
    ] {
        let edited = Edited::new(PROTOCOL, &[edit]);
        let apart = format!("q_calm_{}", edited.tag);
        assert_eq!(["q_fun", "q_calm", &apart].map(|it| edited.scored(it)), [6, 4, 2], "{edit:?}");
        for said in
            [edited.warnings.concat(), edited.workspace.read("out/report.html"), edited.terminal]
        {
            assert!(said.contains("Factor `calm` of step `q` has other items"), "{said}");
        }
    }
}

#[test]
fn the_same_questions_before_play_are_not_pooled_with_those_after() {
    let unnamed = PROTOCOL.replace("id = \"q\"\n", "");
    let before = "kind = \"questionnaire\"\nfor_each_condition = true\ninstrument = \"q.csv\"\n[[step]]\nkind = \"block\"";
    let edited = Edited::new(&unnamed, &[("kind = \"block\"", before)]);
    assert_eq!(["questionnaire-3_fun", "questionnaire-2_fun"].map(|it| edited.scored(it)), [6, 2]);
}

#[test]
fn a_changed_condition_or_length_of_play_is_kept_apart() {
    let other_director = ("director = \"ramp\"", "director = \"elo\"");
    for edit in [other_director, ("rounds = 2", "rounds = 3")] {
        let edited = Edited::new(PROTOCOL, &[edit]);
        let apart = format!(
            "s_{} (simulated): 2 of 2 logs analysed\n  This version is analysed apart",
            edited.tag
        );
        assert!(
            edited.terminal.contains(&apart) && edited.warnings.len() == 1,
            "{}",
            edited.terminal
        );
    }
    let between = PROTOCOL.replace("[exclude]", "[design]\nsubjects = \"between\"\n[exclude]");
    let edited = Edited::new(&between, &[other_director]);
    assert_eq!(
        edited.values("scores", "condition"),
        ["flow", "ramp", &format!("ramp_{}", edited.tag)]
    );
    assert!(
        edited
            .terminal
            .contains("Condition `ramp` has another game, director, settings or factors")
    );
}
