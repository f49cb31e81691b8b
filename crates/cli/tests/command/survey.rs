//! The survey's other methods and the papers' own studies, through the command.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{Workspace, reference};

const SIGNAL: &str =
    "simulate --game shooter --director signal --skill 0.7 --rounds 12 --out log.json --force";

/// Has `participants` bots take a ready-made study, after these `edits` to it.
fn pilot(name: &str, edits: &[(&str, &str)], participants: u32) -> Workspace {
    let workspace = Workspace::new();
    workspace.json(&format!("study new {name} --out ."));
    let protocol =
        edits.iter().fold(workspace.read(&format!("{name}.toml")), |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        });
    workspace.write("s.toml", protocol.replace(&format!("name = \"{name}\""), "name = \"s\""));
    let report =
        workspace.json(&format!("study pilot s.toml --participants {participants} --out logs"));
    assert_eq!(report["finished"], participants);
    workspace
}

fn file(workspace: &Workspace, name: &str) -> Value {
    serde_json::from_str(&workspace.read(name)).unwrap()
}

#[test]
fn calibrate_fits_quitting_and_engagement_follows_it() {
    let workspace = pilot("retention", &[("\"platformer\"", "\"fighter\"")], 90);
    assert!(
        workspace.run("calibrate logs --no-replay --out p.json").out.contains("Quitting is fitted")
    );
    let mut profile = file(&workspace, "p.json");
    let after_losses =
        |count: usize| profile["quitting"]["after_losses"][4][count - 1].as_f64().unwrap();
    assert!(
        after_losses(1) < 0.07 && after_losses(3) > after_losses(1) + 0.04,
        "{}",
        profile["quitting"]
    );

    for (after_wins, aim) in [(0.01, 0.9), (0.9, 0.3)] {
        profile["quitting"]["after_wins"] = json!(vec![[after_wins; 6]; 5]);
        workspace.write("p.json", profile.to_string());
        workspace
            .json("simulate --game fighter --director engagement --profile p.json --out log.json");
        let log = file(&workspace, "log.json");
        assert!(
            log["rounds"]
                .as_array()
                .unwrap()
                .iter()
                .all(|it| it["decision"]["evidence"]["aim"] == aim)
        );
    }
}

#[test]
fn prefer_learns_what_a_studys_answers_say_and_nothing_from_shuffled_ones() {
    let workspace = pilot("platformer-preferences", &[], 20);
    for number in 1..=20 {
        workspace.edit(number, |log| {
            let rounds = log["rounds"].clone();
            for page in log["pages"].as_array_mut().unwrap() {
                let Some(last) = page["round"].as_u64() else { continue };
                let jumps = [last - 1, last]
                    .map(|at| rounds[at as usize]["measures"]["jumps"].as_u64().unwrap());
                page["answers"][0]["value"] =
                    if jumps[0] > jumps[1] { "The first" } else { "The second" }.into();
            }
        });
    }
    let fun = |flags: &str| workspace.json(&format!("prefer logs {flags}"))["items"][2].clone();
    let (learnt, shuffled) = (fun("--out own.json"), fun("--shuffle"));
    assert_eq!(
        [&learnt["item"], &learnt["clear"], &learnt["selected"][0]],
        [&json!("fun"), &json!(120), &json!("jumps")]
    );
    assert!(
        learnt["accuracy"].as_f64() > Some(0.85) && shuffled["accuracy"].as_f64() < Some(0.66),
        "{learnt} {shuffled}"
    );
    assert_eq!([&learnt["beats_chance"], &shuffled["beats_chance"]], [true, false]);
    workspace.json("simulate --game platformer --director preference --settings own.json --rounds 2 --out log.json");
    let with_own = "director = \"preference\"\nsettings_file = \"own.json\"\nsettings = { aim = \"-challenge\" }\n#";
    workspace.write(
        "t.toml",
        workspace
            .read("s.toml")
            .replace("director = \"yoked\"\n", with_own)
            .replace("settings = { difficulties", "#"),
    );
    workspace.json("study pilot t.toml --participants 1 --out next");
    let settings = &file(&workspace, "next/s-0001.json")["sessions"][1]["setup"]["settings"];
    assert_eq!(
        (&settings["preferences"], &settings["aim"]),
        (&file(&workspace, "own.json")["preferences"], &json!("-challenge"))
    );
    workspace.refuses("prefer log.json", "a `pairs` step");
    workspace.refuses("prefer logs/s-0001.json", "from 10 players");
}

#[test]
fn the_fighters_study_keeps_those_who_never_beat_the_evaluator_and_reports_them_apart() {
    let workspace = pilot("fighter-opponents", &[("tries = 15", "tries = 3")], 16);
    assert_eq!(workspace.json("analyze logs --out out")["cohorts"][0]["included"], 16);
    let column = |name: &str| {
        Vec::from_iter(workspace.table("scores").into_iter().map(|row| row[name].clone()))
    };
    let (passed, rounds) = (column("passed"), column("rounds_to_pass"));
    assert!(passed.contains(&"0".into()) && passed.contains(&"1".into()));
    let in_logs = (1..=16).map(|at| file(&workspace, &format!("logs/s-{at:04}.json")));
    let (mut assigned, mut fights) = (BTreeSet::new(), 0);
    for log in in_logs {
        assigned.insert(log["sessions"][0]["setup"]["director"].to_string());
        fights += log["rounds"].as_array().unwrap().len() - 20;
    }
    assert_eq!(
        (assigned.len(), rounds.iter().filter_map(|it| it.parse::<usize>().ok()).sum::<usize>()),
        (4, fights)
    );
    let report = workspace.read("out/report.html");
    for part in [
        "Learnability",
        "Share yet to pass",
        "A beginner (under six years of regular play): ",
        "An expert (six years or more): ",
        "predictable (opponent)",
    ] {
        assert!(report.contains(part), "{part}");
    }
    let groups = report.split_once("Groups apart").unwrap().1;
    assert_eq!(groups.matches("Median rounds").count(), 2);
    assert!(!groups.contains("Rounds to pass"), "censored rounds have no mean");
}

#[test]
fn ratings_are_spread_over_hundreds_of_single_pieces() {
    for study in ["difficulty-ratings", "room-ratings"] {
        let workspace = pilot(study, &[], 14);
        workspace.json("analyze logs --out out --no-replay");
        let ratings = file(&workspace, "out/ratings.json");
        let levels = ratings.as_array().unwrap();
        assert!((150..=300).contains(&levels.len()), "{study}: {}", levels.len());
        assert!(levels.iter().all(|it| it["pieces"].as_array().unwrap().len() == 1));
        assert!(levels.iter().any(|it| it["raters"].as_u64() > Some(2)));
    }
}

/// The ticks of play, over all stages, at which the fire rate left the usual or came back to it.
fn spells(log: &Value) -> Vec<u64> {
    let usual = &log["rounds"][0]["plan"]["knobs"]["fire_rate"];
    let (mut earlier, mut ticks) = (0, Vec::new());
    for round in log["rounds"].as_array().unwrap() {
        let changes = round["measures"]["changes"].as_array().into_iter().flatten();
        let ends = changes
            .filter(|it| it["tag"] == "fire_rate" && [&it["from"], &it["to"]].contains(&usual));
        ticks.extend(ends.map(|it| earlier + it["tick"].as_u64().unwrap()));
        earlier += round["ticks"].as_u64().unwrap();
    }
    ticks
}

#[test]
#[ignore = "needs TIGHTROPE_REFERENCE"]
fn real_recordings_trigger_changes_and_the_cool_down_holds() {
    let workspace = Workspace::new();
    let columns = ["Engagement", "Excitement", "Stress", "Relaxation", "Interest", "Focus"]
        .map(|it| ("eeg_metrics", it));
    let mut changes = 0;
    for (name, column) in columns.into_iter().chain([("heart_rate", "heart_rate")]) {
        workspace.json(&format!(
            "{SIGNAL} --signal {} --signal-column {column}",
            reference(&format!("signals/{name}.csv"))
        ));
        workspace.json("replay log.json");
        let ticks = spells(&file(&workspace, "log.json"));
        assert!(
            ticks
                .iter()
                .skip(1)
                .zip(ticks.iter().skip(2))
                .step_by(2)
                .all(|(back, next)| next - back >= 20 * 60),
            "{column}: {ticks:?}"
        );
        changes += ticks.len() / 2;
    }
    assert!(changes > 10, "{changes}");
}

#[test]
fn a_flat_lost_or_absent_signal_plays_just_as_a_fixed_difficulty_does() {
    let workspace = Workspace::new();
    let states = |line: &str| {
        workspace.json(&line.replace("--rounds 12", "--rounds 4"));
        Vec::from_iter(
            file(&workspace, "log.json")["rounds"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["checksums"].clone()),
        )
    };
    let with = |value: fn(u32) -> String| {
        workspace.write(
            "s.csv",
            String::from_iter(
                ["time,bpm\n".into()]
                    .into_iter()
                    .chain((0..900).map(|at| format!("{at},{}\n", value(at)))),
            ),
        );
        states(&format!("{SIGNAL} --signal s.csv"))
    };
    let fixed = states(&SIGNAL.replace("signal", "fixed --difficulty 0.4"));
    assert_eq!(states(SIGNAL), fixed);
    assert_eq!(with(|_| "70".into()), fixed);
    assert_eq!(with(|at| if at < 70 { (70 + at % 5).to_string() } else { String::new() }), fixed);
    assert_ne!(with(|at| (if at < 70 { 70 } else { 50 } + at % 5).to_string()), fixed);
}

#[test]
fn the_report_counts_readings_and_triggers_and_warns_of_those_who_had_none() {
    let workspace = Workspace::new();
    let pulse =
        (0..900).map(|at| format!("{},{}\n", 5 * at, if at < 14 { 70 } else { 50 } + at % 5));
    workspace.write("watch.csv", format!("time,bpm\n{}", String::from_iter(pulse)));
    let condition = |name: &str, signal: &str| {
        format!(
            "{{ name = '{name}', game = 'shooter', director = 'signal', signal = '{signal}', settings = {{ timing = {{ rest = 21 }} }} }}"
        )
    };
    workspace.write("p.toml", format!(
        "name = 's'\ntitle = 'S'\ndesign = {{ subjects = 'within' }}\ncondition = [{}, {}]\nstep = [{{ kind = 'consent', text = 'Yes?' }}, {{ kind = 'block', rounds = 4 }}]",
        condition("recorded", "watch.csv"),
        condition("live", "bluetooth")
    ));
    workspace.json("study pilot p.toml --participants 2 --out logs");
    assert_eq!(workspace.json("replay logs")["results"].as_array().unwrap().len(), 4);
    workspace.json("analyze logs --out out");
    for row in workspace.table("scores") {
        let [share, triggers] =
            ["signal_share", "triggers"].map(|it| row[it].parse::<f64>().unwrap());
        let is_recorded = row["condition"] == "recorded";
        assert_eq!((share.round(), triggers > 0.0), (f64::from(is_recorded), is_recorded));
    }
    let report = workspace.read("out/report.html");
    assert!(
        report.contains("In live, 2 of 2 had no readings") && !report.contains("In recorded, ")
    );
    assert!(workspace.read("out/methods.md").contains("rest = 21"));
}

#[test]
fn a_recording_that_never_triggers_and_a_profile_with_no_quitting_are_named() {
    let workspace = Workspace::new();
    workspace.write("short.csv", "time,bpm\n0,70\n1,72\n2,71\n");
    workspace
        .write("plain.json", include_str!("../../../adapt/tests/fixtures/profile-format-1.json"));
    for (play, note) in [
        ("director = 'signal', signal = 'short.csv'", "never sets off a change"),
        ("director = 'engagement', profile = 'plain.json'", "nothing of when people stop"),
    ] {
        workspace.write("p.toml", format!(
            "name = 's'\ntitle = 'S'\nstep = [{{ kind = 'consent', text = 'Yes?' }}, {{ kind = 'block', rounds = 1, game = 'shooter', {play} }}]"
        ));
        assert!(workspace.json("study check p.toml")["notes"].to_string().contains(note), "{note}");
    }
}

#[test]
fn each_mistake_in_these_steps_gets_a_cure() {
    let workspace = Workspace::new();
    workspace.write("q.csv", "id,text,scale\nfun,Fun?,1 to 5\n");
    workspace
        .write("mixed.csv", "id,text,scale,labels\nfun,Fun?,choice,Neither|First|Second|Both\n");
    for (step, cure) in [
        ("kind = 'pairs'\ngame = 'platformer'\ndirector = 'flow'\nrating = 'q.csv'", "four labels"),
        (
            "kind = 'pairs'\ngame = 'platformer'\ndirector = 'flow'\nrating = 'mixed.csv'",
            "in this order",
        ),
        (
            "kind = 'block'\nrounds = 1\ngame = 'fighter'\ndirector = 'uct'\nsettings = { scoring = 'believable', target = 0.9 }",
            "has no effect",
        ),
        ("kind = 'checkpoint'\nassigned = true", "one of the study's conditions"),
        (
            "kind = 'block'\nrounds = 1\ngame = 'shooter'\ndirector = 'signal'\nsignal = 'ws://a.example:1'",
            "on the player's computer",
        ),
        (
            "kind = 'block'\nrounds = 1\ngame = 'shooter'\ndirector = 'flow'\nsignal = 'bluetooth'",
            "only the shooter's director",
        ),
        (
            "kind = 'block'\nrounds = 1\ngame = 'shooter'\ndirector = 'signal'\nsignal = 'q.csv'",
            "name the columns time",
        ),
    ] {
        workspace.write("s.toml", format!("name = 's'\ntitle = 'S'\n[[step]]\nkind = 'consent'\ntext = 'Hi.'\n[[step]]\n{step}"));
        let run = workspace.run("study check s.toml");
        assert!(run.code == 1 && run.err.contains(cure), "{}", run.err);
    }
}

#[test]
fn format_1_of_their_files_still_opens() {
    let workspace = Workspace::new();
    workspace.write("models.json", include_str!("../fixtures/preferences-format-1.json"));
    workspace
        .write("profile.json", include_str!("../fixtures/profile-with-quitting-format-1.json"));
    workspace.write("readings.json", include_str!("../fixtures/log-with-readings-format-1.json"));
    workspace
        .json("simulate --game platformer --director preference --settings models.json --rounds 1");
    workspace
        .json("simulate --game fighter --director engagement --profile profile.json --rounds 1");
    workspace.json("analyze readings.json --out out");
    assert!(workspace.table("rounds")[0]["measures_signal"].contains("73000"));
}
