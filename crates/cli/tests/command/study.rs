use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use crate::Workspace;

const START: &str = "name = 'a'\ntitle = 'A'\n[[step]]\nkind = 'consent'\ntext = 'Yes?'\n";
const ITEMS: &str = "id,text,scale,labels,reversed,expected\nq1,\"Fun, was it?\",1 to 5,No|Yes,yes,\nq2,Pick café,choice,Tea|Café,,café\n";

fn studies() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../studies")
}

fn pilot(workspace: &Workspace, protocol: &str, count: usize) -> Vec<Value> {
    workspace.write("a.toml", protocol);
    workspace.json(&format!("study pilot a.toml --participants {count} --out out"));
    (1..=count)
        .map(|at| serde_json::from_str(&workspace.read(&format!("out/a-{at:04}.json"))).unwrap())
        .collect()
}

fn block(fields: &str) -> String {
    format!("[[step]]\ngame = 'roguelike'\n{fields}\n")
}

#[test]
fn every_ready_made_study_pilots_and_its_logs_replay() {
    let files = fs::read_dir(studies()).unwrap().map(|it| it.unwrap().path());
    let files = Vec::from_iter(files.filter(|it| it.extension().is_some_and(|it| it == "toml")));
    assert_eq!(files.len(), tightrope_study::ready_made::PROTOCOLS.len());
    for file in files {
        let (workspace, name) = (Workspace::new(), file.file_stem().unwrap().display());
        workspace.write(
            "a.toml",
            fs::read_to_string(&file)
                .unwrap()
                .replace("\"instruments/", &format!("\"{}/instruments/", studies().display())),
        );
        let report = workspace.json("study pilot a.toml --participants 3 --out out");
        assert!(report["finished"].as_u64().unwrap() > 0, "{name}");
        assert!(report["minutes"]["median"].as_f64().unwrap() > 2.0, "{name}");
        workspace.json(&format!("replay out/{name}-0001.json"));
    }
}

#[test]
fn every_mistake_gets_its_line_and_a_cure() {
    let workspace = Workspace::new();
    workspace.write("q.csv", "id,text,scale\nq1,,1 to 5\nq2,Fun?,07-Jan\n");
    let lines = [
        ("name = 'a'", ""),
        ("title = 'A'", ""),
        ("langauge = 'fr'", "did you mean `language`?"),
        ("design = { order = 'wiliams' }", "did you mean `williams`?"),
        ("[recruitment.finished]", ""),
        ("redirect = 'https://a.example/{cod}'", "unknown placeholder"),
        ("[recruitment.declined]", ""),
        ("redirect = 'javascript:alert(1)'", "begins with https://"),
        ("[[step]]", "`text`: it is missing"),
        ("kind = 'instructions'", "make the first step"),
        ("[[step]]", ""),
        ("kind = 'block'", ""),
        ("game = 'maze'", ""),
        ("director = 'flow'", ""),
        ("settings = { targt = 0.8 }", "unknown field `targt`"),
        ("rounds = 'ten'", "write a whole number from 1"),
        ("rating = 'q.csv'", "q.csv: line 2, column `text`: the cell is empty"),
        ("[[step]]", ""),
        ("kind = 'questionaire'", "did you mean `questionnaire`?"),
    ];
    workspace.write("a.toml", lines.map(|(line, _)| line).join("\r\n"));
    let run = workspace.run("study check a.toml");
    for (number, (_, cure)) in (1..).zip(lines) {
        let found = run.err.lines().find(|it| it.contains(&format!("a.toml: line {number}:")));
        assert!(
            found.map_or(cure.is_empty(), |it| !cure.is_empty() && it.contains(cure)),
            "{number}: {}",
            run.err
        );
    }
    assert!(run.code == 1 && run.err.contains("turns `1-7` into a date"));
    workspace.refuses("study pilot a.toml --out out", "did you mean `language`?");
    workspace.write("a.toml", "name = 'a'\ntitle = “A”");
    assert!(workspace.run("study check a.toml").err.contains("line 2"));
}

#[test]
fn a_template_reports_each_text_that_is_missing() {
    let workspace = Workspace::new();
    workspace
        .write("a.toml", format!("{START}[[step]]\nkind = 'questionnaire'\ninstrument = 'q.csv'"));
    for (template, items) in [("ues", 31), ("ues-short", 12), ("minipxi", 11)] {
        workspace
            .write("q.csv", fs::read(studies().join(format!("templates/{template}.csv"))).unwrap());
        assert_eq!(
            workspace
                .run("study check a.toml")
                .err
                .matches("column `text`: the cell is empty")
                .count(),
            items
        );
    }
}

#[test]
fn the_hash_follows_the_meaning_and_not_how_files_were_saved() {
    let workspace = Workspace::new();
    let hash = |comment: &str, items: &str| {
        workspace.write(
            "a.toml",
            format!("{comment}{START}[[step]]\nkind = 'questionnaire'\ninstrument = 'q.csv'"),
        );
        workspace.write("q.csv", items);
        workspace.json("study check a.toml")["hash"].clone()
    };
    let european = "\u{feff}Items\r\n;;\r\nID;Text;Scale;Labels;Reversed;Expected\r\nq1;Fun, was it?;1-5;No | Yes;TRUE;\r\nq2;Pick café;Choice;Tea|Café;;CAFÉ\r\n";
    assert_eq!(hash("", ITEMS), hash("\u{feff}# Draft\r\n", european));
    assert_ne!(hash("", ITEMS), hash("", &ITEMS.replace("Fun", "Dull")));
    workspace.write("q.csv", b"id,text,scale\nq,Caf\xe9,text");
    assert!(workspace.run("study check a.toml").err.contains("line 2: it is not UTF-8"));
}

#[test]
fn memory_carries_over_only_if_the_protocol_says_so() {
    let workspace = Workspace::new();
    let blocks = block("kind = 'block'\ndirector = 'ramp'\nrounds = 2").repeat(2);
    for (memory, difficulties) in
        [("reset", [0.1, 0.15, 0.1, 0.15]), ("carry", [0.1, 0.15, 0.2, 0.25])]
    {
        let log = &pilot(&workspace, &format!("design.memory = '{memory}'\n{START}{blocks}"), 1)[0];
        let rounds = log["rounds"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(rounds.iter().map(|it| it["difficulty"].as_f64().unwrap())),
            difficulties
        );
        assert_eq!(
            Vec::from_iter(rounds.iter().map(|it| it["block"].as_u64().unwrap())),
            [0, 0, 1, 1]
        );
        workspace.json("replay out/a-0001.json");
    }
}

#[test]
fn a_checkpoint_ends_on_the_first_win_or_screens_out() {
    let workspace = Workspace::new();
    let checkpoint = |levels: &str| {
        block(&format!(
            "kind = 'checkpoint'\ndirector = 'yoked'\nsettings.difficulties = {levels}\ntries = 3"
        ))
    };
    let logs = pilot(&workspace, &format!("{START}{}", checkpoint("[1]")), 8);
    for log in &logs {
        let wins =
            Vec::from_iter(log["rounds"].as_array().unwrap().iter().map(|it| it["won"] == true));
        let expected = if wins.contains(&true) { "finished" } else { "screened-out" };
        assert!(
            log["finish"] == expected && !wins[..wins.len() - 1].contains(&true) && wins.len() <= 3
        );
    }
    assert!(logs.iter().any(|log| log["finish"] == "screened-out"));
    assert_eq!(
        pilot(&workspace, &format!("{START}{}", checkpoint("[0]")), 1)[0]["rounds"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn partners_come_from_an_earlier_wave() {
    let workspace = Workspace::new();
    let difficulties = |log: &Value| {
        json!(Vec::from_iter(log["rounds"].as_array().unwrap().iter().map(|it| &it["difficulty"])))
    };
    let wave = pilot(
        &workspace,
        &format!("{START}{}", block("kind = 'block'\ndirector = 'flow'\nrounds = 4")),
        2,
    );
    workspace.write("wave.json", json!({"format": 1, "logs": wave}).to_string());
    let yoked = block("kind = 'block'\ndirector = 'yoked'\nfrom = ['wave.json']\nrounds = 4");
    let served =
        Vec::from_iter(pilot(&workspace, &format!("{START}{yoked}"), 8).iter().map(difficulties));
    let given = Vec::from_iter(wave.iter().map(difficulties));
    assert!(
        served.iter().all(|it| given.contains(it)) && given.iter().all(|it| served.contains(it))
    );
}

#[test]
fn the_published_schema_is_current() {
    let published: Value =
        serde_json::from_str(include_str!("../../../../docs/study-log.schema.json")).unwrap();
    assert_eq!(published, Workspace::new().json("study schema"));
}

#[test]
fn only_those_whom_the_analysis_includes_become_partners() {
    let workspace = Workspace::new();
    let flow = block("kind = 'block'\ndirector = 'flow'\nrounds = 3");
    let mut wave = pilot(&workspace, &format!("{START}{flow}"), 4);
    for log in &mut wave[..3] {
        (log["simulated"], log["sessions"][0]["simulated"]) = (json!(false), json!(false));
        log["sessions"][0]["setup"]["bot"] = Value::Null;
    }
    wave[1]["finish"] = Value::Null;
    wave[1]["rounds"].as_array_mut().unwrap().pop();
    wave[2]["rounds"][0]["score"] = json!(123_456);
    workspace.write("wave.json", json!({"format": 1, "logs": wave}).to_string());
    let yoked = block("kind = 'block'\ndirector = 'yoked'\nfrom = ['wave.json']\nrounds = 3");
    let log = &pilot(&workspace, &format!("{START}{yoked}"), 1)[0];
    assert_eq!(
        log["protocol"]["steps"][1]["play"]["contest"]["settings"].as_array().unwrap().len(),
        1
    );
    let said = workspace.run("study check a.toml").out;
    for (log, fate) in
        wave.iter().zip([". Left out", " (unfinished)", " (replay-differs)", " (simulated)"])
    {
        assert!(said.contains(&format!("p-{}{fate}", log["id"].as_str().unwrap())), "{said}");
    }
}

#[test]
fn a_placeholder_that_was_pasted_into_a_redirect_is_a_mistake() {
    let workspace = Workspace::new();
    let check = |end: &str| {
        let exit = format!("recruitment.finished.redirect = 'https://a.example/credit?id=1&{end}'");
        workspace.write("a.toml", format!("{exit}\n{START}"));
        workspace.run("study check a.toml")
    };
    for end in [
        "survey_code=XXXX",
        "who=%SURVEY_CODE%",
        "survey_code=",
        "survey_code=1234",
        "cc=xxxxxx",
        "who=[ID]",
    ] {
        assert!(check(end).err.contains("line 1: `redirect`"), "{end}");
    }
    assert_eq!(check("survey_code={sona}&token=aXXX%20b").code, 0);
}

#[test]
fn check_says_when_the_screened_out_get_no_code_or_the_protocol_cannot_be_uploaded() {
    let workspace = Workspace::new();
    workspace.write(
        "a.toml",
        format!("design.screen_out_after = 1\nrecruitment.finished.code = 'C'\n{START}"),
    );
    assert!(workspace.run("study check a.toml").out.contains("[recruitment.screened_out]"));
    workspace.write("q.csv", format!("id,text,scale\nq,{},text", "Long ".repeat(100_000)));
    let step = "[[step]]\nkind = 'questionnaire'\ninstrument = 'q.csv'\n";
    workspace.write("a.toml", format!("{START}{}", step.repeat(9)));
    assert!(workspace.run("study check a.toml").err.contains("too large to upload"));
}

#[test]
fn a_pilot_or_a_site_replaces_only_its_own_earlier_output() {
    let workspace = Workspace::new();
    let mut log = pilot(&workspace, START, 1).remove(0);
    pilot(&workspace, START, 2);
    log["simulated"] = json!(false);
    workspace.write("out/a-0001.json", log.to_string());
    workspace.refuses("study pilot a.toml --out out", "--force");
    assert_eq!(workspace.read("out/a-0001.json"), log.to_string());

    for folder in ["arcade", "theirs"] {
        fs::create_dir(workspace.0.path().join(folder)).unwrap();
    }
    workspace.write("arcade/index.html", "<meta charset=\"utf-8\">");
    workspace.write("theirs/index.html", b"<p id=\"study\">Caf\xe9</p>");
    workspace.write("b.toml", START.replace("'a'", "'b'"));
    workspace.refuses("study build a.toml --site arcade --out theirs", "--force");
    workspace.json("study build a.toml --site arcade --out site");
    workspace.json("study build a.toml --site arcade --out site");
    workspace.refuses("study build b.toml --site arcade --out site", "--force");
    workspace.json("study build b.toml --site arcade --out site --force");
}

#[test]
fn a_journey_in_a_study_stops_at_its_ending_or_its_cap_and_goes_on_in_a_later_block() {
    let workspace = Workspace::new();
    let journey = |length: &str| {
        format!(
            "[[step]]\nkind = 'block'\ngame = 'platformer'\ndirector = 'flow'\njourney = true\n{length}\n"
        )
    };
    let blocks = ["rounds = 3", "minutes = 120", "rounds = 1"].map(journey).concat();
    let protocol = format!("design.memory = 'carry'\n{START}{blocks}");
    let log = &pilot(&workspace, &protocol, 1)[0];
    let rounds = log["rounds"].as_array().unwrap();
    let [.., ending, afresh] = &rounds[..] else { panic!("{log}") };
    assert_eq!([&rounds[3]["block"], &rounds[3]["number"]], [1, 4]);
    assert_eq!([&ending["block"], &ending["ends_journey"]], [&json!(1), &json!(true)]);
    assert_eq!([&afresh["block"], &afresh["plan"]["stage"]], [2, 0]);
    workspace.json("replay out/a-0001.json");
    workspace.json("analyze out --out results");
    assert!(!workspace.read("results/participants.csv").contains("breaks-protocol"));

    workspace.write("a.toml", protocol.replacen("platformer", "maze", 1));
    let refusal = workspace.run("study check a.toml").err;
    assert!(refusal.contains("line 11") && refusal.contains("has no journey"), "{refusal}");
}

#[test]
fn a_warm_ups_rounds_are_the_history_of_each_later_arm() {
    let workspace = Workspace::new();
    let warm_up = block("kind = 'practice'\ndirector = 'ramp'\nrounds = 3\nwarm_up = true");
    let arm = |target| {
        block(&format!("kind = 'block'\ndirector = 'flow'\nrounds = 1\nsettings.target = {target}"))
    };
    let log = pilot(&workspace, &format!("{START}{warm_up}{}{}", arm(0.5), arm(0.9)), 1).remove(0);
    let history = |session: usize| &log["sessions"][session]["setup"]["settings"]["history"];
    assert_eq!((history(1).as_array().unwrap().len(), history(1)), (3, history(2)));
    assert_eq!(history(1)[2][2], log["rounds"][2]["margin"]);
    assert!(log["rounds"][3]["difficulty"].as_f64() > log["rounds"][4]["difficulty"].as_f64());
    assert_eq!(workspace.run("replay out/a-0001.json").code, 0);

    workspace.write("a.toml", format!("{START}{}{}", warm_up.replace("ramp", "mdp"), arm(0.5)));
    let run = workspace.run("study check a.toml");
    assert!(run.code == 1 && (run.out + &run.err).contains("a warm-up needs"));
}
