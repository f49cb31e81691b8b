//! What a command may replace.

use std::fs;

use crate::{Desk, SIMULATE};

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

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("hills.txt", include_str!("../fixtures/hills.txt"));
    desk
}

#[track_caller]
fn writes(desk: &Desk, line: &str) {
    let run = desk.run(line);
    assert!(run.code < 2, "{line}: {}", run.err);
}

#[test]
fn a_command_replaces_its_own_unchanged_output_and_nothing_else() {
    let desk = desk();
    let mut foreign = "My notes".to_owned();
    for (at, [command, option]) in WRITERS.into_iter().enumerate() {
        let (name, copy) = (format!("{at}.out"), format!("{at}.copy"));
        let line = format!("{command} {option} {name}");
        desk.write(&name, &foreign);
        desk.refuses(&line, "add --force");
        assert_eq!(desk.read(&name), foreign);
        writes(&desk, &format!("{line} --force --seed 2"));
        writes(&desk, &line);
        foreign = desk.read(&name);

        // There is no record of a copy, as there is none of an earlier release's output.
        desk.write(&copy, &foreign);
        writes(&desk, &format!("{command} {option} {copy}"));

        desk.write(&name, foreign.replacen('1', "2", 1));
        desk.refuses(&line, "it has changed since");
    }
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 1 + 2 * WRITERS.len());
}

#[test]
fn a_persons_log_and_a_researchers_table_are_never_taken_for_ours() {
    let desk = desk();
    desk.json(&format!("{SIMULATE} --out bot.json"));
    let person = desk.read("bot.json").replace("\"simulated\":true", "\"simulated\":false");
    desk.write("person.json", person.replace("\"simulated\": true", "\"simulated\": false"));
    desk.refuses(&format!("{SIMULATE} --out person.json"), "not known to be from `simulate`");
    desk.refuses("spar --fights 5 --out bot.json", "it is from `simulate`");

    desk.json("train --players 60 --write-table ours.csv");
    desk.write("theirs.csv", desk.read("ours.csv").replacen("low", "high", 1));
    desk.refuses("train --players 60 --write-table theirs.csv", "add --force");
}

#[test]
fn an_input_is_not_replaced_under_any_name_even_by_force() {
    let desk = desk();
    desk.json("train --players 60 --write-table t.csv");
    desk.json("anfis --epochs 0 --write-table stages.csv");
    desk.json(&format!("{SIMULATE} --out log.json"));
    let path = |name: &str| desk.0.path().join(name);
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
        desk.refuses(&format!("{line} --force"), "this command's own input");
    }
}

#[test]
fn every_path_is_checked_before_the_work_and_before_any_is_written() {
    let desk = desk();
    desk.write("mine.svg", "<svg/>");
    let endless = FORGE.replace("20", "100000000");
    desk.refuses(&format!("{endless} --out graph.json --plot mine.svg"), "add --force");
    desk.refuses(&format!("{endless} --out graph.json --plot ./graph.json"), "both name it");
    desk.refuses(&format!("{endless} --out mine.svg/graph.json"), "cannot be written");
    desk.refuses(&format!("{endless} --out ."), "this is a folder");
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn devices_pipes_and_links_are_written_through() {
    let desk = desk();
    let path = |name: &str| desk.0.path().join(name);
    assert!(desk.run("spar --fights 5 --out /dev/stdout").out.starts_with("{\"schooling\""));
    writes(&desk, &format!("{FORGE} --out /dev/null --plot /dev/null"));
    desk.write("empty.json", "");
    std::os::unix::fs::symlink("empty.json", path("link.json")).unwrap();
    writes(&desk, "spar --fights 5 --out link.json");
    assert!(path("link.json").is_symlink() && desk.read("empty.json").contains("schooling"));
}
