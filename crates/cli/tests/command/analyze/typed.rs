//! Whatever is typed into any kind of item comes back from the tables unchanged, or was refused.

use std::collections::BTreeMap;

use tightrope_determinism::{Seed, Stream};
use tightrope_study::{
    StudyLog,
    protocol::{Protocol, Scale},
    run::{Arrival, Run},
};

use crate::Workspace;

const PARTICIPANTS: u32 = 300;
const ITEMS: [&str; 4] = ["text", "number", "points", "choice"];
const CHOICES: [&str; 4] = ["=sum", "'-1", "a, \"b\"", "日本"];
const PIECES: [&str; 30] = [
    "'", "'", "=", "+", "-", "@", " ", "\t", "\r", "\n", "\r\n", ",", ";", "\"", "\\", "\0",
    "\u{1a}", "\u{1b}", "\u{7f}", "\u{85}", "\u{feff}", "\u{fffd}", "\u{202e}", "NA", "é",
    "e\u{301}", "😀", "<b>", "1", "Round 3",
];

/// What is typed, and what it means, unless it is nonsense.
struct Attempt {
    typed: String,
    meant: Option<String>,
}

fn protocol(workspace: &Workspace) -> Protocol {
    let steps =
        ITEMS.map(|id| format!("[[step]]\nkind = \"questionnaire\"\ninstrument = \"{id}.csv\"\n"));
    let start = "name = \"s\"\ntitle = \"S\"\n[[step]]\nkind = \"consent\"\ntext = \"Agree.\"\n";
    workspace.write("s.toml", start.to_owned() + &steps.concat());
    for (id, scale) in ITEMS.into_iter().zip(["text,", "number,", "-3 to 3,", "choice,a|b"]) {
        workspace
            .write(&format!("{id}.csv"), format!("id,text,scale,labels\n{id},Well?,{scale}\n"));
    }
    workspace.json("study pilot s.toml --participants 1 --out pilot");
    let log: StudyLog = serde_json::from_str(&workspace.read("pilot/s-0001.json")).unwrap();
    let mut protocol = log.protocol;
    protocol.steps[4].items[0].scale = Scale::Choice(CHOICES.map(String::from).into());
    protocol.hash = protocol.computed_hash();
    protocol
}

fn attempt(item: &str, stream: &mut Stream) -> Attempt {
    let noise = String::from_iter((0..=stream.below(5)).filter_map(|_| stream.pick(&PIECES)));
    let same = |typed: String| Attempt { meant: Some(typed.clone()), typed };
    match item {
        "text" => same(noise),
        _ if stream.chance(0.2) => Attempt { typed: noise + "x", meant: None },
        "points" => same((stream.below(9) as i32 - 4).to_string()),
        "choice" => same(stream.pick(&CHOICES).unwrap().into()),
        _ => {
            let (sign, whole) = (stream.pick(&["", "-"]).unwrap(), 1 + stream.below(2000));
            let plain = format!("{sign}{whole}.{}", stream.below(2000));
            let (mark, zero) =
                (stream.pick(&['.', ',']).unwrap(), stream.pick(&['0', '٠', '０']).unwrap());
            let local = |it: char| match it.to_digit(10) {
                Some(digit) => char::from_u32(u32::from(zero) + digit).unwrap(),
                None if it == '.' => mark,
                None => it,
            };
            let meant = plain.parse::<f64>().unwrap().to_string();
            Attempt { typed: plain.chars().map(local).collect(), meant: Some(meant) }
        }
    }
}

/// Undoes the guard against formulas, as the manual says to.
fn unguarded(cell: &str) -> &str {
    let bare = cell.trim_start_matches('\'');
    let is_formula =
        bare.trim_start().starts_with(['=', '+', '-', '@']) || bare.starts_with(['\t', '\r']);
    if is_formula { cell.strip_prefix('\'').expect("a formula is guarded") } else { cell }
}

#[test]
fn an_answer_comes_back_as_it_was_meant_or_was_refused() {
    let workspace = Workspace::new();
    let (protocol, mut expected, mut logs, mut refusals) =
        (protocol(&workspace), BTreeMap::new(), Vec::new(), 0);
    for number in 0..PARTICIPANTS {
        let seed = Seed::new(number.into());
        let arrival = Arrival::new(seed, 0, "chance");
        let (mut run, mut stream) =
            (Run::begin(protocol.clone(), arrival), seed.stream("typing", 0));
        for item in ITEMS {
            let meant = loop {
                let Attempt { typed, meant } = attempt(item, &mut stream);
                match run.answer(&BTreeMap::from([(item.to_owned(), typed.clone())]), 0) {
                    Ok(()) => break meant.unwrap_or_else(|| panic!("{item} took {typed:?}")),
                    Err(_) => refusals += 1,
                }
            };
            expected.insert((format!("p-{}", run.log().id), item.to_owned()), meant);
            let saved = serde_json::to_string(run.entries()).unwrap();
            run = Run::resume(serde_json::from_str(&saved).unwrap()).unwrap();
        }
        logs.push(run.log().to_json());
    }
    workspace.write("all.json", format!("{{\"format\":1,\"logs\":[{}]}}", logs.join(",")));
    assert_eq!(
        workspace.json("analyze all.json --out out")["cohorts"][0]["included"],
        PARTICIPANTS
    );
    let found = BTreeMap::from_iter(workspace.table("answers").into_iter().map(|row| {
        (
            (row["participant"].clone(), row["item"].clone()),
            row["value"].clone() + unguarded(&row["text"]),
        )
    }));
    assert_eq!(found, expected);
    assert!(refusals > PARTICIPANTS, "{refusals}");
}
