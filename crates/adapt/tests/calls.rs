//! What Rust makes of the script that the other languages are held to, in tests/bindings.test.js.
//!
//! `UPDATE_FIXTURES=1` writes the transcript again.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use std::{env, fs, path::Path};

use tightrope_adapt::{
    Adaptive, AdaptiveError, LevelName, Options, Report, Terms,
    mdp::{WalkOptions, WalkReport, Walker},
};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn read(file: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(file)).unwrap()
}

/// `a=1 b=@file` as an object.
fn json(fields: &str) -> String {
    let field = |(name, value): (&str, &str)| {
        format!("\"{name}\":{}", value.strip_prefix('@').map_or(value.into(), read))
    };
    format!(
        "{{{}}}",
        Vec::from_iter(fields.split(' ').filter_map(|it| it.split_once('=')).map(field)).join(",")
    )
}

fn call(adaptive: &mut Adaptive, verb: &str, rest: &str) -> Result<String, AdaptiveError> {
    match verb {
        "new" => *adaptive = Adaptive::with(Options::from_json(&json(rest))?)?,
        "load" => *adaptive = Adaptive::load(&adaptive.save())?,
        "damaged" => *adaptive = Adaptive::load("{")?,
        "resume" => {
            *adaptive = Adaptive::resume(&adaptive.save(), Options::from_json(&json(rest))?)?
        }
        "report" => adaptive.report(Report::from_json(&json(rest))?)?,
        "again" => adaptive.decide_again(Terms::from_json(&json(rest))?)?,
        "force" => adaptive.force(LevelName::from_json(rest)?)?,
        "choose" => adaptive.choose(rest.parse().unwrap())?,
        "freeze" => adaptive.freeze(rest == "true"),
        _ => return Ok(format!("{:.9}", adaptive.chance(LevelName::from_json(rest)?)?)),
    }
    let (id, done) = (adaptive.id().unwrap_or("-"), u8::from(adaptive.is_done()));
    Ok(format!(
        "{} {id} {done} {} {}",
        adaptive.level(),
        adaptive.decision().reason,
        adaptive.save()
    ))
}

fn walk(walker: &mut Walker, graph: &str, verb: &str, rest: &str) -> Result<String, AdaptiveError> {
    match verb {
        "walk" => *walker = Walker::new(graph, WalkOptions::from_json(&json(rest))?)?,
        "rewalk" => *walker = Walker::load(graph, &walker.save())?,
        _ => walker.report(WalkReport::from_json(&json(rest))?)?,
    }
    Ok(format!("{} {}", walker.level().rows.join("/"), walker.save()))
}

#[test]
fn the_transcript_is_what_rust_does() {
    let graph = read("tests/bindings/graph.json");
    let (mut adaptive, mut walker) =
        (Adaptive::new(1).unwrap(), Walker::new(&graph, WalkOptions::default()).unwrap());
    let mut transcript = String::new();
    for line in read("tests/bindings/calls.txt").lines() {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let answer = if verb.contains("walk") {
            walk(&mut walker, &graph, verb, rest)
        } else {
            call(&mut adaptive, verb, rest)
        };
        transcript += &(answer.unwrap_or_else(|error| error.code().to_owned()) + "\n");
    }
    if env::var_os("UPDATE_FIXTURES").is_some() {
        fs::write(Path::new(ROOT).join("tests/bindings/transcript.txt"), &transcript).unwrap();
    }
    assert_eq!(transcript, read("tests/bindings/transcript.txt"));
}

#[test]
fn a_walkers_format_1_save_loads_whole_and_only_on_its_own_graph() {
    let (graph, saved) =
        (read("tests/bindings/graph.json"), include_str!("fixtures/walk-format-1.json").trim());
    assert_eq!(Walker::load(&graph, saved).unwrap().save(), saved);
    let refusal = Walker::load(&graph.replace("[2,3,[]],", ""), saved).err().unwrap();
    assert!(refusal.to_string().contains("another graph"));
}
