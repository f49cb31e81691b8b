use serde_json::json;

use crate::Workspace;

const STATS: &str = "stats t.csv --value time --group mode --subject who";
const TIMES: [[f64; 3]; 4] = [[1.5, 2.5, 6.0], [2.0, 4.0, 5.5], [3.5, 3.0, 9.0], [1.0, 4.5, 7.5]];

fn table(row: impl Fn(usize, &str, f64) -> String) -> String {
    let cells = TIMES
        .iter()
        .enumerate()
        .flat_map(|(who, it)| ["é", "b", "c"].iter().zip(it).map(move |it| (who, it)));
    cells.map(|(who, (mode, time))| row(who, mode, *time)).collect()
}

fn clean() -> String {
    "who,mode,time\n".to_owned() + &table(|who, mode, time| format!("{who},{mode},{time}\n"))
}

#[test]
fn a_table_gives_every_test_of_the_contract() {
    let workspace = Workspace::new();
    workspace.write("t.csv", clean());
    let tests = workspace.json(STATS);
    // The sums of squares are 52.667 between the groups and 13.5 within them.
    let near = |value: &serde_json::Value, expected: f64| {
        assert!((value.as_f64().unwrap() - expected).abs() < 1e-3, "{value}")
    };
    near(&tests["anova"]["f"], (52.6667 / 2.0) / (13.5 / 9.0));
    near(&tests["friedman"]["chi2"], 6.5);
    for (test, fields) in [
        ("welch_anova", "f df1 df2 p"),
        ("levene", "f p"),
        ("repeated_anova", "f p epsilon p_corrected"),
    ] {
        assert!(fields.split(' ').all(|field| tests[test][field].is_number()), "{test}");
    }
    let pair = &tests["games_howell"][1];
    assert_eq!((&pair["a"], &pair["b"], &tests["notes"]), (&json!("é"), &json!("c"), &json!({})));
    assert!(pair["p"].as_f64().unwrap() < 0.01);
    assert!(workspace.run(STATS).out.contains("Friedman: χ²(2) = 6.50"));
}

#[test]
fn a_spreadsheets_spelling_gives_the_same_tests() {
    let workspace = Workspace::new();
    workspace.write("t.csv", clean());
    let expected = workspace.json(STATS);
    let row = |who, mode: &str, time: f64| {
        format!("{who};{mode}; {};\r\n", time.to_string().replace('.', ","))
    };
    workspace.write(
        "t.csv",
        format!(
            "\u{feff}Times;;;\r\n;;;\r\nWho;MODE;Time;\r\n{}0;B;;\r\n1;c;NA;\r\n;;;\r\n",
            table(row)
        ),
    );
    let mut found = workspace.json(STATS);
    assert_eq!(
        found["notes"].take(),
        json!({"rows": "Rows left out for an empty or missing cell: 2, from line 16."})
    );
    found["notes"] = json!({});
    assert_eq!(found, expected);
}

#[test]
fn a_subject_counts_once_in_a_group_and_only_if_in_all() {
    let workspace = Workspace::new();
    workspace.write("t.csv", clean());
    let expected = workspace.json(STATS);
    workspace.write("t.csv", clean() + "0,B,0.5\n0,b,4.5\n9,c,100\n0,e\u{301},1.5\n");
    let found = workspace.json(STATS);
    assert_eq!(found["repeated_anova"], expected["repeated_anova"]);
    assert!(
        ["repeats", "names", "subjects"].iter().all(|it| found["notes"][it].is_string()),
        "{found}"
    );
}

#[test]
fn an_undefined_test_is_null_with_its_reason() {
    let workspace = Workspace::new();
    workspace.write("t.csv", "who,mode,time\n1,a,2\n2,a,2\n3,b,1\n4,b,5\n");
    let tests = workspace.json(STATS);
    assert!(tests["anova"].is_object() && tests["games_howell"].is_array());
    for name in ["welch_anova", "levene", "repeated_anova", "friedman"] {
        assert!(tests[name].is_null() && tests["notes"][name].is_string(), "{name}");
    }
}

#[test]
fn a_bad_table_is_refused_with_its_place() {
    let workspace = Workspace::new();
    let many = String::from_iter((0..60).map(|group| format!("1,{group},1\n")));
    for (rows, message) in [
        ("1,a,soon\n", "line 2, column `time`"),
        ("", "no row has all"),
        ("1,a,1\n2,a,2\n3,Total:,3\n", "line 4: `Total:` looks like a summary"),
        ("1,a,1e-200\n", "use a smaller unit"),
        (&many, "more than 50 groups"),
    ] {
        workspace.write("t.csv", format!("who,mode,time\n{rows}"));
        workspace.refuses(STATS, message);
    }
    workspace.refuses("stats t.csv --value times --group mode", "its columns are who, mode, time");
}

#[test]
fn rows_of_different_kinds_are_tested_together_only_if_asked() {
    let workspace = Workspace::new();
    let count = |options: &str| workspace.json(&format!("{STATS} {options}"))["subjects"].take();
    for (column, [usual, odd]) in [
        ("study", ["one", "two"]),
        ("simulated", ["FALSE", "TRUE"]),
        ("protocol_hash", ["a1", "b2"]),
    ] {
        let row = |who, mode: &str, time| {
            format!("{who},{mode},{time},{}\n", if who < 3 { usual } else { odd })
        };
        workspace.write("t.csv", format!("who,mode,time,{column}\n{}", table(row)));
        workspace.refuses(STATS, &format!("the rows differ in `{column}` (`{usual}`, `{odd}`)"));
        assert_eq!(count(&format!("--where {column}={}", usual.to_lowercase())), 3);
        assert_eq!(count(&format!("--where {column}={usual} --where {column}={odd}")), 4);
        assert_eq!(count(&format!("--pool {column}")), 4);
        workspace.refuses(&format!("{STATS} --where {column}=x"), "no row has `x`");
        assert!(
            workspace.json(&format!("stats t.csv --value time --group {column}"))["anova"]
                .is_object()
        );
    }
}

#[test]
fn rows_that_the_report_left_out_are_left_out() {
    let workspace = Workspace::new();
    let row = |who, mode: &str, time| {
        format!("{who},{mode},{time},{}\n", if who < 3 { "TRUE" } else { "FALSE" })
    };
    workspace.write("t.csv", format!("who,mode,time,included\n{}", table(row)));
    let tests = workspace.json(STATS);
    assert_eq!(tests["subjects"], 3);
    assert_eq!(tests["notes"]["included"], "Rows left out as `included` is FALSE: 3.");
    assert_eq!(workspace.json(&format!("{STATS} --pool included"))["subjects"], 4);
}
