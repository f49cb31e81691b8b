//! Files as they really arrive: zipped, re-encoded, damaged, and named after people.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use tightrope_analysis::{intake::read_file, tables::FILES};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::Workspace;

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn problems(summary: &Value) -> Vec<String> {
    let line = |it: &Value| {
        format!("{}: {}", it["source"].as_str().unwrap(), it["message"].as_str().unwrap())
    };
    summary["problems"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_zip_gives_the_same_results_as_its_folder() {
    let workspace = Workspace::with_pilot(3);
    workspace.json("analyze logs --out out");
    let expected = workspace.read("out/scores.csv");
    let bundle = json!({"format": 1, "logs": [workspace.log(2), workspace.log(3)]}).to_string();
    let wide = format!("\u{feff}{}", workspace.log(1));
    let wide = Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes));
    let clutter = [0, 5, 22, 7, 0xff];
    let entries: [(&str, &[u8]); 4] = [
        ("wave/one.json", &wide),
        ("wave\\rest.json", bundle.as_bytes()),
        ("__MACOSX/wave/._one.json", &clutter),
        ("wave/.DS_Store", &clutter),
    ];
    workspace.write("all.zip", zip(&entries));
    assert_eq!(workspace.json("analyze all.zip --out out")["problems"], json!([]));
    assert_eq!(workspace.read("out/scores.csv"), expected);
    assert_eq!(
        workspace.by_file("file")[..2],
        ["all.zip/wave/one.json", "all.zip/wave/rest.json, log 1"]
    );
    assert_eq!(workspace.json("replay all.zip")["results"].as_array().unwrap().len(), 6);

    for (bytes, why) in [
        (zip(&entries)[..500].to_vec(), "cut off"),
        (zip(&[]), "holds no files"),
        (zip(&[("[Content_Types].xml", b"<a/>")]), "workbook"),
        (zip(&[("inner.zip", &zip(&entries))]), "zip inside a zip"),
    ] {
        workspace.write("bad.zip", bytes);
        workspace.refuses("analyze bad.zip --out out", why);
    }
}

#[test]
fn replay_names_what_it_cannot_read_in_a_folder_and_checks_the_rest() {
    let workspace = Workspace::with_pilot(2);
    workspace.write("logs/study.sqlite", "");
    let run = workspace.run("replay logs");
    assert_eq!((run.code, run.out.matches("replays exactly").count()), (2, 4));
    assert!(run.err.contains("study.sqlite: it is a study server's database"), "{}", run.err);
}

#[test]
fn a_zip_is_unpacked_no_further_than_the_limit_whatever_sizes_it_claims() {
    let spaces = vec![b' '; 3 << 20];
    let honest = zip(&[("a.json", &spaces), ("b.json", &spaces)]);
    let mut lying = honest.clone();
    let size = (spaces.len() as u32).to_le_bytes();
    while let Some(at) = lying.windows(4).position(|it| it == size) {
        lying[at..at + 4].copy_from_slice(&10_u32.to_le_bytes());
    }
    let faults = |bytes| {
        let mut faults = Vec::new();
        read_file("z", Cursor::new(bytes), 1 << 20, |it| faults.push(it.err().unwrap().message));
        faults
    };
    assert_eq!(faults(honest), ["it unpacks to over the limit of 1 MiB; unzip it first"]);
    let faults = faults(lying);
    assert!(
        faults.last().unwrap().contains("limit of 1 MiB")
            || faults.iter().all(|it| it.contains("size")),
        "{faults:?}"
    );
}

#[test]
fn bytes_that_are_not_text_are_refused_and_never_replaced() {
    let workspace = Workspace::with_pilot(2);
    workspace.edit(2, |log| log["pages"][3]["answers"][0]["value"] = "caf~ \u{fffd}".into());
    let bundle = format!("\u{feff}{{\"logs\":[\n{},\n{}]}}", workspace.log(1), workspace.log(2));
    workspace.write("whole.json", &bundle);
    assert_eq!(workspace.json("analyze whole.json --out out")["problems"], json!([]));
    workspace.write(
        "latin.json",
        Vec::from_iter(bundle.bytes().map(|it| if it == b'~' { 0xe9 } else { it })),
    );
    let summary = workspace.json("analyze latin.json --out out");
    assert!(problems(&summary)[0].starts_with("latin.json: line 3: it is not UTF-8"), "{summary}");
    assert_eq!(summary["logs"], 1);
}

#[test]
fn a_bad_log_in_a_bundle_stops_no_other_and_the_servers_problems_are_shown() {
    let workspace = Workspace::with_pilot(2);
    workspace.edit(1, |log| _ = log["rounds"].as_array_mut().unwrap().remove(0));
    let lost = json!([{"number": 9, "message": "a page is damaged"}]);
    workspace.write(
        "all.json",
        json!({"format": 1, "logs": [workspace.log(1), workspace.log(2)], "problems": lost})
            .to_string(),
    );
    let [replay, analyze] =
        ["replay all.json", "analyze all.json --out out"].map(|it| workspace.run(it));
    assert_eq!((replay.code, replay.out.matches("log 2, session").count()), (2, 2));
    for said in [replay.err, analyze.err, workspace.read("out/report.html")] {
        assert!(said.contains("gap") && said.contains("its log 9: a page is damaged"), "{said}");
    }
}

#[test]
fn recruiters_ids_reach_no_result_unless_they_are_asked_for() {
    let workspace = Workspace::with_pilot(3);
    let ids = ["marigold", "larkspur", "bluebell", "64b7e1c2f0a9d3485c6e7f10"];
    let [typed, cut, numeric] = [1, 2, 3].map(|number| {
        let (mut log, id) = (workspace.log(number), ids[number as usize - 1]);
        log["identifiers"] = json!({"PROLIFIC_PID": id, "source": "forum"});
        log["pages"][3]["answers"][0]["value"] = format!("I am {id}, from the forum.").into();
        log
    });
    let [typed, cut] = [typed, cut].map(|it| it.to_string());
    let mistyped = numeric.to_string().replace("\"simulated\":true", "\"simulated\":\"bluebell\"");
    let entries: [(&str, &[u8]); 5] = [
        ("Marigold/log.json", typed.as_bytes()),
        ("copy_of_marigold.json", typed.as_bytes()),
        ("larkspur.json", &cut.as_bytes()[..2000]),
        ("bluebell.json", mistyped.as_bytes()),
        ("64b7e1c2f0a9d3485c6e7f10.json", b""),
    ];
    workspace.write("marigold.zip", zip(&entries));
    let said = |option: &str| {
        let runs = ["", " --json"]
            .map(|it| workspace.run(&format!("analyze marigold.zip --out out{option}{it}")));
        let files = FILES.map(|(name, _)| workspace.read(&format!("out/{name}")));
        (runs.map(|run| run.out + &run.err).concat() + &files.concat()).to_lowercase()
    };
    let (hidden, shown) = (said(""), said(" --identifiers"));
    assert_eq!(ids.map(|id| (hidden.contains(id), shown.contains(id))), [(false, true); 4]);
    assert!(
        hidden.contains("[id].zip/[id].json: it is cut off")
            && hidden.contains("i am [id], from the forum.")
    );
}

#[test]
fn only_our_own_results_are_replaced_without_force() {
    let workspace = Workspace::with_pilot(1);
    workspace.write("logs/participants.csv", "name,paid\nAnn,yes\n");
    workspace.refuses("analyze logs --out logs", "--force");
    assert_eq!(workspace.read("logs/participants.csv"), "name,paid\nAnn,yes\n");
    workspace.json("analyze logs --out logs --force");
    workspace.json("analyze logs --out logs");
    // Earlier releases left no record of what they wrote, and wrote less.
    let logs = workspace.0.path().join("logs");
    for name in [".tightrope-output", "methods.md", "tests.csv", "analysis.R", "analysis.py"] {
        std::fs::remove_file(logs.join(name)).unwrap();
    }
    std::fs::remove_dir_all(logs.join("figures")).unwrap();
    workspace.json("analyze logs --out logs");
    workspace.write("logs/scores.csv", workspace.read("logs/scores.csv") + "my note\r\n");
    workspace.refuses("analyze logs --out logs", "scores.csv");
}
