//! Factors, free choice and richer pages, from a protocol to its results.

use serde_json::{Value, json};

use crate::Workspace;

pub const TWO_BY_TWO: &str = r#"
name = "s"
title = "A study"
design = { subjects = "between" }
analysis = { primary = { minutes_played = "log-rank", fun = "factorial" }, covariates = ["age"] }
recruitment.finished = { code = "C0DE-42", redirect = "https://a.example/done?cc={code}" }
condition = [
  { name = "z-easy", game = "roguelike", director = "fixed", settings = { difficulty = 0.1 }, factors = { told = "yes", target = 0.8 } },
  { name = "z-hard", game = "roguelike", director = "fixed", settings = { difficulty = 0.8 }, factors = { target = 0.5, Told = "YES" } },
  { name = "a-easy", game = "roguelike", director = "fixed", settings = { difficulty = 0.1 }, factors = { told = "no", target = 0.8 } },
  { name = "a-hard", game = "roguelike", director = "fixed", settings = { difficulty = 0.8 }, factors = { told = "no", target = 0.5 } },
]
[[step]]
kind = "consent"
text = "Read [this](https://a.example/sheet)."
boxes = ["I am 18."]
[[step]]
kind = "instructions"
id = "told"
text = "It adapts."
when = { told = "yes" }
[[step]]
kind = "block"
id = "play"
quit_after = 1
rounds = 6
[[step]]
kind = "questionnaire"
id = "q"
instrument = "q.csv"
shuffle = true
[[step]]
kind = "free-text"
question = "Why?"
optional = false
[[step]]
kind = "debrief"
text = "Your code is C0DE-42."
"#;
const INSTRUMENT: &str = "id,text,scale,labels,shuffle\nage,Age?,number,,\nfun,Fun?,slider,No|Yes,\nsaw,Saw?,multiple,Bats|Ogres|Coins,yes\n";

impl Workspace {
    pub fn with_study(protocol: &str, participants: u32) -> Self {
        let workspace = Self::new();
        workspace.write("s.toml", protocol);
        workspace.write("q.csv", INSTRUMENT);
        workspace.json(&format!("study pilot s.toml --participants {participants} --out logs"));
        workspace
    }
}

/// Cuts a log as if its tab had been closed after so many rounds.
pub fn close_tab(log: &mut Value, rounds: usize) {
    log["rounds"].as_array_mut().unwrap().truncate(rounds);
    log["pages"]
        .as_array_mut()
        .unwrap()
        .retain(|it| it["step"] == "consent-1" || it["step"] == "told");
    log["blocks"][0].as_object_mut().unwrap().remove("stopped");
    log["finish"] = Value::Null;
}

#[test]
fn a_two_by_two_with_free_choice_leads_with_its_primary_tests() {
    let workspace = Workspace::with_study(TWO_BY_TWO, 24);
    workspace.edit(1, |log| close_tab(log, 1));
    workspace.edit(2, |log| close_tab(log, 0));
    assert_eq!(workspace.json("analyze logs --out out")["cohorts"][0]["included"], 24);
    let scores = workspace.table("scores");
    let mut orders = std::collections::BTreeSet::new();
    for log in (1..=24).map(|number| workspace.log(number)) {
        let row = scores.iter().find(|it| it["participant"][2..] == log["id"]).unwrap();
        let (rounds, pages) = (log["rounds"].as_array().unwrap(), log["pages"].as_array().unwrap());
        let ticks: f64 = rounds.iter().map(|it| it["ticks"].as_f64().unwrap()).sum();
        assert_eq!(
            (&*row["rounds_played"], row["stopped"] == "0"),
            (&*rounds.len().to_string(), rounds.len() == 6)
        );
        assert!((row["minutes_played"].parse::<f64>().unwrap() - ticks / 3600.0).abs() < 1e-9);
        assert_eq!(pages.iter().any(|it| it["step"] == "told"), row["told"] == "yes");
        orders
            .extend(pages.iter().filter(|it| it["step"] == "q").map(|it| it["order"].to_string()));
    }
    assert!(orders.len() > 3 && scores.iter().any(|it| it["stopped"] == "0"));

    let (report, methods) = (workspace.read("out/report.html"), workspace.read("out/methods.md"));
    let places = [
        "Summary",
        "Primary results",
        "Kaplan-Meier",
        "told × target",
        "Participant flow",
        "Exploratory",
        "Mann-Whitney",
    ]
    .map(|it| report.find(it).unwrap());
    assert!(
        places.is_sorted()
            && report.find("z-hard (<em>").unwrap() < report.find("a-easy (<em>").unwrap()
            && !report.contains("maze paper")
    );
    let tests = workspace
        .json("stats out/scores.csv --value q_fun --group told --group target --covariate q_age");
    let interaction = &tests["factorial"][3];
    assert_eq!((&interaction["term"], &interaction["df2"]), (&json!("told:target"), &json!(17.0)));
    assert!(
        methods.contains(&format!("*F*(1, 17) = {:.2}, *p*", interaction["f"].as_f64().unwrap())),
        "{methods}"
    );
    let times = workspace
        .json("stats out/scores.csv --value minutes_played --group condition --event stopped");
    assert!(
        methods.contains(&format!("χ²(3) = {:.2}", times["log_rank"]["chi2"].as_f64().unwrap()))
    );
    assert!(
        ["2 (told: yes, no) × 2 (target: 0.8, 0.5)", "Kaplan, E. L.", "simulated"]
            .iter()
            .all(|it| methods.contains(it)),
        "{methods}"
    );
    assert!(
        workspace
            .read("out/figures/01-kaplan-meier-curves-of-minutes-played.svg")
            .contains("Minutes played")
    );
    assert!(workspace.read("out/figures/captions.md").contains("**Figure 2**"));

    // Figures that a later run no longer has must not pass for its own.
    workspace.json("analyze logs/s-0003.json --out out --capped-tests");
    let figures = std::fs::read_dir(workspace.0.path().join("out/figures")).unwrap().count();
    assert_eq!(figures, 1 + workspace.read("out/report.html").matches("<figure").count());
}

#[test]
fn stopping_too_soon_or_another_order_breaks_the_protocol() {
    let workspace = Workspace::with_study(TWO_BY_TWO, 2);
    workspace.edit(1, |log| {
        close_tab(log, 0);
        log["blocks"][0]["stopped"] = json!({"at_ms": 5, "ticks": 0});
    });
    workspace.edit(2, |log| log["pages"][2]["order"].as_array_mut().unwrap().reverse());
    let run = workspace.run("analyze logs --out out");
    assert!(
        run.err.contains("is `stopped` where round 1")
            && run.err.contains("not the one that was shown"),
        "{}",
        run.err
    );
}

#[test]
fn each_mistake_in_a_design_gets_a_cure() {
    let workspace = Workspace::with_study(TWO_BY_TWO, 1);
    for (right, wrong, cure) in [
        ("when = { told = \"yes\" }", "when = { tolld = \"yes\" }", "did you mean `told`"),
        ("when = { told = \"yes\" }", "when = { told = \"maybe\" }", "use one of: yes, no"),
        ("told = \"no\", target = 0.5", "told = \"no\"", "the same factors"),
        ("told = \"no\", target = 0.5", "told = \"no\", target = 0.8", "these levels too"),
        ("quit_after = 1", "quit_after = 6", "below the cap"),
        ("told = \"no\", target = 0.5", "told = \"no\", target = 50", "`target` has 0.8, 0.5, 50"),
        ("covariates = [\"age\"]", "covariates = [\"fun\"]", "cannot adjust itself"),
        ("quit_after = 1", "", "needs a choice to stop"),
        ("fun = \"factorial\"", "q_funn = \"factorial\"", "did you mean `q_fun`"),
        ("fun = \"factorial\"", "fun = \"log-rank\"", "tests only"),
        ("https://a.example/sheet", "javascript:alert(1)", "would not work"),
        ("Read [", "![a](https://a.example/a.png) [", "another site would see"),
        ("Read [", "![a](a.png) [", "cannot be read"),
        ("design = ", "require = { device = \"computr\" }\ndesign = ", "did you mean `computer`"),
    ] {
        workspace.write("s.toml", TWO_BY_TWO.replace(right, wrong));
        let run = workspace.run("study check s.toml");
        assert!(run.code == 1 && run.err.contains(cure), "{wrong}: {}", run.err);
    }
}

#[test]
fn power_gives_the_sizes_of_rs_pwr() {
    let workspace = Workspace::new();
    for (flags, participants) in [
        ("between --effect 0.5", 128),
        ("between --effect 0.2 --power 0.9 --alpha 0.01", 1492),
        ("within --effect 0.5", 34),
        ("within --effect -0.8 --power 0.95", 23),
    ] {
        assert_eq!(
            workspace.json(&format!("power --design {flags}"))["participants"],
            participants,
            "{flags}"
        );
    }
    workspace.refuses("power --design within --effect 0", "from 0.01 to 10");
    workspace.refuses("power --design within --effect 0.5 --power 80", "such as 0.8");
}
