//! What was read.

use std::collections::BTreeSet;

use maud::{Markup, html};
use tightrope_log::Grade;

use super::{cell, table, title};
use crate::{
    intake::{Duplicate, Problem, Replay},
    results::{Cohort, Results},
};

/// What must be known before any result is read.
pub fn warnings(Results { collection, cohorts, mask, .. }: &Results) -> Markup {
    let count = |name: &str| collection.records().filter(|it| it.replay.name() == name).count();
    let of_other_version =
        collection.records().filter(|it| it.replay == Replay::Checked(Grade::OtherVersion));
    let releases =
        BTreeSet::from_iter(of_other_version.flat_map(|it| &it.sessions).map(|it| &*it.release));
    let problems = collection.problems(mask).len();
    html! {
        @for cohort in cohorts { @for mix in cohort.mixed_versions() { p.warning { code { (cohort.name) } ": " (mix) } } }
        @if problems > 0 { p.warning { a href="#read" { "Files with problems" } ", which could not be read or trusted: " (problems) "." } }
        @if count("skipped") > 0 { p.warning { "Replay was turned off, so an edited log may be among these." } }
        @if !releases.is_empty() {
            p.warning {
                "Logs with rounds from another version of their game, which are analysed but could not be replayed: " (count("other-rules"))
                ". Check them with Tightrope " (Vec::from_iter(releases).join(" or ")) "."
            }
        }
        @if count("play-verified") > 0 {
            p.warning { "Logs whose play was verified, but not their decisions, as those are of your own director or of another version of ours: " (count("play-verified")) "." }
        }
        @if count("no-verifier") > 0 {
            p.warning { "Logs that are not verified by replay, as their game is not one of ours, and its results are taken at its word: " (count("no-verifier")) "." }
        }
    }
}

pub fn files(Results { collection, cohorts, mask, .. }: &Results) -> Markup {
    let (problems, duplicates) = (collection.problems(mask), collection.duplicates(mask));
    let problem = |it: &Problem| vec![html! { code { (it.source) } }, cell(&it.message)];
    let duplicate = |it: &Duplicate| {
        [&it.source, &it.participant, &it.kept].map(|text| html! { code { (text) } }).into()
    };
    let cohort = |it: &Cohort| {
        let players = if it.simulated { "bots (simulated)" } else { "people" };
        vec![
            html! { (title(it)) " " code { (it.name) } },
            cell(players),
            cell(it.members.len()),
            cell(it.included.len()),
        ]
    };
    html! {
        h2 #read { "What was read" }
        p {
            "Logs: " (collection.records().len()) ". Duplicates and shorter copies set aside: " (duplicates.len())
            ". Verified by replay: " (collection.records().filter(|it| it.replay == Replay::Checked(Grade::Verified)).count()) "."
        }
        @if cohorts.len() > 1 {
            p { "They come from more than one study, design or game, and each is analysed apart." }
            (table(["Cohort", "Played by", "Logs", "Analysed"], cohorts.iter().map(cohort)))
        }
        @if !problems.is_empty() {
            h3 { "Files with problems" }
            (table(["File", "Problem"], problems.iter().map(problem)))
        }
        @if !duplicates.is_empty() {
            details {
                summary { "The copies that were set aside" }
                (table(["Copy", "Participant", "Used in its place"], duplicates.iter().map(duplicate)))
            }
        }
    }
}
