use std::fmt::Write;

use serde_json::{Value, json};

use crate::{Workspace, reference};

/// Forty players, who each try the levels in turn. The designer has put `=b` too early.
fn table() -> String {
    let mut table = "player,order,level,won,margin,difficulty\n".to_owned();
    let levels = [("a", 0.0, 36), ("=b", 0.25, 6), ("<i>c</i>", 0.5, 30), ("d", 1.0, 4)];
    for (player, (order, (id, place, winners))) in
        (0..40).flat_map(|player| levels.iter().enumerate().map(move |it| (player, it)))
    {
        let won = (player + 3 * order) % 40 < *winners;
        let margin = if won { 0.25 } else { -0.5 };
        writeln!(table, "p{player},{order},{id},{},{margin},{place}", u8::from(won)).unwrap();
    }
    table + "p0,4,rare,1,,0.125\n"
}

#[test]
fn a_table_gives_a_profile_its_findings_and_plots() {
    let workspace = Workspace::new();
    workspace.write("t.csv", table());
    let found = workspace.json("calibrate t.csv --out p.json");
    assert_eq!([&found["players"], &found["attempts"], &found["levels"]], [40, 161, 5]);
    assert_eq!(found["out_of_order"], json!([{"id": "<i>c</i>", "easier_than": "=b"}]));
    assert_eq!(found["too_little_data"], json!(["rare"]));
    assert_eq!([&found["held_out"]["folds"], &found["held_out"]["attempts"]], [5, 161]);
    let report = workspace.read("p.report.html");
    assert_eq!(report.matches("<svg").count(), 3);
    assert!(report.contains("&lt;i&gt;c") && !report.contains("<i>c") && !report.contains("NaN"));
    let again = workspace.run("calibrate t.csv --out p.json");
    assert!(again.out.contains("A fitted Elo"), "{}", again.err);
    workspace.refuses("calibrate t.csv --out t.csv", "t.csv");
}

#[test]
fn a_table_saved_another_way_gives_the_same_profile() {
    let workspace = Workspace::new();
    workspace.write("t.csv", table());
    workspace.json("calibrate t.csv --out p.json");
    let resaved = table();
    let rows = resaved.lines().skip(1).map(|line| {
        let mut cells = Vec::from_iter(line.split(',').map(|it| it.replace('.', ",")));
        cells[1] = format!("2025-03-09T14:0{}:30Z", cells[1]);
        cells[3] = if cells[3] == "1" { "WAHR" } else { "Falsch" }.into();
        cells.join(";")
    });
    let rows = Vec::from_iter(rows.collect::<Vec<_>>().into_iter().rev()).join("\r\n");
    workspace.write(
        "u.csv",
        format!("\u{feff}Pilot\r\nUser;At;Level;Solved;Margin;Difficulty\r\n{rows}\r\nx;;a;NA"),
    );
    let found =
        workspace.json("calibrate u.csv --player user --order at --won solved --out q.json");
    assert_eq!(workspace.read("q.json"), workspace.read("p.json"));
    assert_eq!(found["notes"][0], "Rows left out for having no result: 1, from line 164.");
}

#[test]
fn ids_that_look_alike_are_kept_apart_and_pointed_out() {
    let workspace = Workspace::new();
    workspace.write("t.csv", "player,level,won\n1-12,Café,1\n11-2,cafe\u{301},0");
    let found = workspace.json("calibrate t.csv");
    assert_eq!(found["levels"], 2);
    assert!(found["notes"][0].as_str().unwrap().contains("are taken as two levels"), "{found}");
}

#[test]
fn a_bad_table_is_refused_with_its_place_and_cure() {
    let workspace = Workspace::new();
    for (table, message) in [
        (
            "user,level,won\na,b,1",
            "t.csv: line 1: there is no column `player`; add it, or name yours with --player",
        ),
        ("player,level,won\n", "give a row for each attempt"),
        ("player,level,won\na,b,2", "line 2, column `won`: cannot use `2`: write 1 or TRUE"),
        ("player,level,won\na,,1", "line 2, column `level`: the cell is empty"),
        ("player,level,won,margin\na,b,0,0.5", "a loss, so give it -1 to 0"),
        ("player,level,won,difficulty\na,b,0,7", "divide the column"),
        ("player,level,won,order\na,b,0,01/02/2024", "such as 2025-03-09"),
    ] {
        workspace.write("t.csv", table);
        workspace.refuses("calibrate t.csv --out p.json", message);
    }
    workspace.write("t.csv", "player,level,won,difficulty\na,b,0,7");
    assert_eq!(workspace.json("calibrate t.csv --difficulty none")["held_out"], Value::Null);
}

#[test]
fn logs_give_a_profile_that_their_game_and_a_study_play_with() {
    let workspace = Workspace::new();
    let simulate = |flags: &str| workspace.json(&format!("simulate --rounds 3 {flags}"));
    simulate("--game roguelike --director flow --out 1.json");
    simulate("--game roguelike --director ramp --out 2.json");
    simulate("--game maze --director flow --out 3.json");
    workspace.refuses("calibrate 1.json 2.json 3.json", "maze, roguelike; choose one with --game");
    let found = workspace.json("calibrate 1.json 2.json 3.json --game roguelike --out p.json");
    assert_eq!((&found["attempts"], &found["simulated"]), (&json!(6), &json!(true)));
    simulate("--game roguelike --director flow --journey --out journey.json");
    assert_eq!(workspace.json("calibrate 1.json 2.json journey.json")["attempts"], 6);

    simulate("--game roguelike --director flow --profile p.json --out 4.json");
    assert_eq!(workspace.run("replay 4.json").code, 0);
    workspace.refuses("simulate --game maze --director flow --profile p.json", "of another game");

    let protocol = "name = 'a'\ntitle = 'A'\n[[step]]\nkind = 'consent'\ntext = 'Yes?'\n[[step]]\n\
        kind = 'block'\nrounds = 1\ngame = 'roguelike'\ndirector = 'flow'\nprofile = 'p.json'\n";
    workspace.write("a.toml", protocol);
    workspace.json("study pilot a.toml --participants 1 --out out");
    let read = |name| serde_json::from_str::<Value>(&workspace.read(name)).unwrap();
    let log = read("out/a-0001.json");
    assert_eq!(log["sessions"][0]["setup"]["settings"]["profile"], read("p.json"));
    assert_eq!(log["rounds"][0]["difficulty"], read("4.json")["rounds"][0]["difficulty"]);
    assert_eq!(workspace.json("calibrate out")["attempts"], 1);
}

#[test]
#[ignore = "needs TIGHTROPE_REFERENCE"]
fn peoples_sokoban_is_predicted_better_with_a_profile_and_margins() {
    let found = Workspace::new().json(&format!("calibrate {}", reference("people/sokoban.csv")));
    let loss = |name: &str| found["held_out"][name].as_f64().unwrap();
    assert!(loss("profile") < 0.445 && loss("profile_with_margins") < 0.436, "{found}");
    assert!(loss("level_mean") > 0.5);
}

#[test]
fn a_table_that_would_mislead_is_refused_or_its_fault_is_named() {
    let (workspace, table) = (Workspace::new(), table());
    let (header, rows) = table.split_once('\n').unwrap();
    workspace.write("twice.csv", format!("{table}{rows}"));
    workspace.refuses("calibrate twice.csv", "every row is there more than once");
    let won = rows.lines().filter(|row| row.contains(",1,0.25,"));
    let backwards = rows.lines().map(|row| {
        let (rest, place) = row.rsplit_once(',').unwrap();
        format!("{rest},{}", 1.0 - place.parse::<f64>().unwrap())
    });
    for (rows, fault) in [
        (format!("{rows}p0,4,rare,1,,0.125"), "same player, order, level and result as another: 1"),
        (Vec::from_iter(won).join("\n"), "Every attempt has the same result"),
        (Vec::from_iter(backwards).join("\n"), "get easier along your scale"),
    ] {
        workspace.write("t.csv", format!("{header}\n{rows}"));
        let notes = workspace.json("calibrate t.csv")["notes"].to_string();
        assert!(notes.contains(fault), "{notes}");
    }
}

#[test]
fn a_column_of_readings_is_found_in_the_singular_and_the_plural() {
    let workspace = Workspace::new();
    for name in ["readings_dodged", "Reading dodged"] {
        workspace.write("t.csv", table().replacen("margin", name, 1));
        assert_eq!(workspace.json("calibrate t.csv")["readings"][0]["kind"], "dodged");
    }
}
