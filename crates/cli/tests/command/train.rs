use serde_json::Value;

use crate::{SIMULATE, Workspace};

#[test]
fn a_table_retrains_the_classifiers_however_it_was_saved() {
    let workspace = Workspace::new();
    let simulated =
        workspace.json("train --players 120 --write-table clean.csv --out simulated.json");
    let clean = workspace.read("clean.csv");
    let european =
        clean.replace(',', ";").replace('.', ",").replace('\n', "\r\n;;\r\n").to_uppercase();
    workspace.write("european.csv", format!("\u{feff}My study\r\n\r\n{european}"));
    workspace.write("tabs.csv", clean.replace(',', " \t").replace("trial_and_error", "te"));
    for table in ["clean.csv", "european.csv", "tabs.csv"] {
        let retrained = workspace.json(&format!("train --table {table} --out settings.json"));
        assert_eq!(retrained["accuracy"], simulated["accuracy"]);
        assert_eq!(workspace.read("settings.json"), workspace.read("simulated.json"));
    }

    // The log carries the retrained classifiers, so it replays without their file.
    workspace.json(&format!("{SIMULATE} --settings settings.json --out log.json"));
    let [log, settings]: [Value; 2] = ["log.json", "settings.json"]
        .map(|name| serde_json::from_str(&workspace.read(name)).unwrap());
    assert_eq!(log["setup"]["settings"]["classifiers"], settings["classifiers"]);
    assert_eq!(workspace.run("replay log.json").code, 0);
}

#[test]
fn classifiers_of_format_1_open_whole() {
    let (workspace, saved) =
        (Workspace::new(), include_str!("../fixtures/classifiers-format-1.json"));
    workspace.write("old.json", saved);
    let log = workspace.json(&format!("{SIMULATE} --settings old.json"));
    let saved: Value = serde_json::from_str(saved).unwrap();
    assert_eq!(log["setup"]["settings"]["classifiers"], saved["classifiers"]);
    assert_ne!(log["rounds"], workspace.json(SIMULATE)["rounds"]);
}

#[test]
fn a_bad_table_is_refused_with_its_line_and_column() {
    let workspace = Workspace::new();
    let header = "Title\r\n\r\nc;b;m;t;o;i;par;ep;cf;te;me;ps;ac\r\n\r\n";
    let labels = "low;low;low;low;low;low";
    for (table, message) in [
        (format!("{header}1;2;3;4;5;x;7;{labels}"), "t.csv: line 5, column `i`: cannot use `x`"),
        (format!("{header}1;2;3;1,234;5;6;7;{labels}"), "write 1234 or 1.2340"),
        (format!("{header}1.5;2;3;4;5;6;7;{labels}"), "write a whole number"),
        (format!("{header}1;2;3;4;5;6;7;low;good"), "column `cf`: cannot use `good`: write low,"),
        (format!("{header}1;2;3"), "column `t`: the cell is empty"),
        (format!("{header}1;2;3;4;5;6;7;8;{labels}"), "line 5 has more cells"),
        (format!("{header}1;2;3;4;5;6;7;{labels}"), "at least 12 players"),
        (header.replace("par;", ""), "line 3: there is no column `par`"),
        (header.replace("par;", "par;Par;"), "more than one column"),
        (String::new(), "no header found"),
    ] {
        workspace.write("t.csv", table);
        workspace.refuses("train --table t.csv", message);
    }
}
