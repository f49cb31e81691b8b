//! What a command may replace.

use std::fs;

use crate::{SIMULATE, Workspace};

const FORGE: &str = "forge --rules mario --corpus hills.txt --iterations 20 --no-link";
const ARENA: &str = "arena --game roguelike --directors fixed --players 1";
/// Each ends with an option that names a file to write.
const WRITERS: [[&str; 2]; 11] = [
    ["simulate --game maze --director fla --rounds 1", "--out"],
    ["spar --fights 5", "--out"],
    ["train --players 60", "--out"],
    ["train --players 60", "--write-table"],
    ["anfis --epochs 1", "--out"],
    ["anfis --epochs 1", "--ann-out"],
    ["anfis --epochs 1", "--plot"],
    ["anfis --epochs 1", "--write-table"],
    [FORGE, "--out"],
    [FORGE, "--plot"],
    [ARENA, "--plot"],
];

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("hills.txt", include_str!("../fixtures/hills.txt"));
    workspace
}

#[track_caller]
fn writes(workspace: &Workspace, line: &str) {
    let run = workspace.run(line);
    assert!(run.code < 2, "{line}: {}", run.err);
}

#[test]
fn a_command_replaces_its_own_unchanged_output_and_nothing_else() {
    let workspace = workspace();
    let mut foreign = "My notes".to_owned();
    for (at, [command, option]) in WRITERS.into_iter().enumerate() {
        let (name, copy) = (format!("{at}.out"), format!("{at}.copy"));
        let line = format!("{command} {option} {name}");
        workspace.write(&name, &foreign);
        workspace.refuses(&line, "add --force");
        assert_eq!(workspace.read(&name), foreign);
        writes(&workspace, &format!("{line} --force --seed 2"));
        writes(&workspace, &line);
        foreign = workspace.read(&name);

        // There is no record of a copy, as there is none of an earlier release's output.
        workspace.write(&copy, &foreign);
        writes(&workspace, &format!("{command} {option} {copy}"));

        workspace.write(&name, foreign.replacen('1', "2", 1));
        workspace.refuses(&line, "it has changed since");
    }
    assert_eq!(fs::read_dir(workspace.0.path()).unwrap().count(), 1 + 2 * WRITERS.len());
}

#[test]
fn a_persons_log_and_a_researchers_table_are_never_taken_for_ours() {
    let workspace = workspace();
    workspace.json(&format!("{SIMULATE} --out bot.json"));
    let person = workspace.read("bot.json").replace("\"simulated\":true", "\"simulated\":false");
    workspace.write("person.json", person.replace("\"simulated\": true", "\"simulated\": false"));
    workspace.refuses(&format!("{SIMULATE} --out person.json"), "not known to be from `simulate`");
    workspace.refuses("spar --fights 5 --out bot.json", "it is from `simulate`");

    workspace.json("train --players 60 --write-table ours.csv");
    workspace.write("theirs.csv", workspace.read("ours.csv").replacen("low", "high", 1));
    workspace.refuses("train --players 60 --write-table theirs.csv", "add --force");
}

#[test]
fn an_input_is_not_replaced_under_any_name_even_by_force() {
    let workspace = workspace();
    workspace.json("train --players 60 --write-table t.csv");
    workspace.json("anfis --epochs 0 --write-table stages.csv");
    workspace.json(&format!("{SIMULATE} --out log.json"));
    let path = |name: &str| workspace.0.path().join(name);
    fs::hard_link(path("t.csv"), path("hard.csv")).unwrap();
    let mut lines = vec![
        "train --table t.csv --out new/../t.csv".to_owned(),
        "train --table t.csv --out hard.csv".into(),
        "anfis --table stages.csv --plot stages.csv".into(),
        "simulate --game maze --director yoked --from log.json --out ./log.json".into(),
        format!("{} --out hills.txt", FORGE.replace("hills.txt", ".")),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("t.csv", path("soft.csv")).unwrap();
        lines.push("train --table t.csv --out soft.csv".into());
    }
    for line in lines {
        workspace.refuses(&format!("{line} --force"), "this command's own input");
    }
}

#[test]
fn every_path_is_checked_before_the_work_and_before_any_is_written() {
    let workspace = workspace();
    workspace.write("mine.svg", "<svg/>");
    let endless = FORGE.replace("20", "100000000");
    workspace.refuses(&format!("{endless} --out graph.json --plot mine.svg"), "add --force");
    workspace.refuses(&format!("{endless} --out graph.json --plot ./graph.json"), "both name it");
    workspace.refuses(&format!("{endless} --out mine.svg/graph.json"), "cannot be written");
    workspace.refuses(&format!("{endless} --out ."), "this is a folder");
    assert_eq!(fs::read_dir(workspace.0.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn devices_pipes_and_links_are_written_through() {
    let workspace = workspace();
    let path = |name: &str| workspace.0.path().join(name);
    assert!(workspace.run("spar --fights 5 --out /dev/stdout").out.starts_with("{\"schooling\""));
    writes(&workspace, &format!("{FORGE} --out /dev/null --plot /dev/null"));
    workspace.write("empty.json", "");
    std::os::unix::fs::symlink("empty.json", path("link.json")).unwrap();
    writes(&workspace, "spar --fights 5 --out link.json");
    assert!(path("link.json").is_symlink() && workspace.read("empty.json").contains("schooling"));
}
