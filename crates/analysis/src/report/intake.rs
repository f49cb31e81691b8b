//! What was read, and who was left out.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::{cell, table, title};
use crate::{
    intake::Replay,
    results::{Cohort, Exclusion, Member, Results},
};

pub fn files(Results { collection, cohorts, .. }: &Results) -> Markup {
    let count = |name: &str| collection.records().filter(|it| it.replay.name() == name).count();
    let releases = BTreeSet::from_iter(collection.records().filter_map(|it| match &it.replay {
        Replay::OtherRules(release) => Some(release.as_str()),
        _ => None,
    }));
    let problem =
        |it: &crate::intake::Problem| vec![html! { code { (it.source) } }, cell(&it.message)];
    let cohort = |it: &Cohort| {
        let players = if it.simulated { "bots (simulated)" } else { "people" };
        vec![cell(title(it)), cell(players), cell(it.members.len()), cell(it.included.len())]
    };
    html! {
        h2 { "What was read" }
        p {
            "Logs: " (collection.records().len()) ". Duplicates and shorter copies set aside: " (collection.copies)
            ". Verified by replay: " (count("verified")) "."
        }
        @if count("skipped") > 0 { p.warning { "Replay was turned off, so an edited log may be among these." } }
        @if !releases.is_empty() {
            p.warning {
                "Logs from other rules, which are analysed but could not be replayed: " (count("other-rules"))
                ". Check them with Tightrope " (Vec::from_iter(releases).join(" or ")) "."
            }
        }
        @if cohorts.len() > 1 {
            p { "They come from more than one study or game, and each is analysed apart." }
            (table(["Cohort", "Played by", "Logs", "Analysed"], cohorts.iter().map(cohort)))
        }
        @if !collection.problems.is_empty() {
            h3 { "Files with problems" }
            (table(["File", "Problem"], collection.problems.iter().map(problem)))
        }
    }
}

pub fn flow(cohort: &Cohort) -> Markup {
    // Within subjects, the first condition shows whether order drove people away.
    let mut starts: BTreeMap<&str, Vec<&Member>> = BTreeMap::new();
    for member in &cohort.members {
        member.record.conditions.first().inspect(|it| starts.entry(it).or_default().push(member));
    }
    let row = |label: Markup, is_counted: &dyn Fn(&Member) -> bool| {
        let all = cohort.members.iter().filter(|it| is_counted(it)).count();
        let each = starts.values().map(|it| cell(it.iter().filter(|it| is_counted(it)).count()));
        Vec::from_iter([label, cell(all)].into_iter().chain(each))
    };
    let excluded = Exclusion::ALL.into_iter().filter_map(|reason| {
        let rules = cohort.members.iter().filter_map(|member| reason.describe(&member.rules));
        let label = Vec::from_iter(BTreeSet::from_iter(rules)).join(", or by another version: ");
        let is_used = cohort.members.iter().any(|it| it.excluded == Some(reason));
        let is_planned = reason.is_optional() && cohort.protocol.is_some() && !label.is_empty();
        (is_used || is_planned)
            .then(|| row(html! { "− " (label) }, &|it| it.excluded == Some(reason)))
    });
    let first = row(html! { b { "Logs" } }, &|_| true);
    let last = row(html! { b { "Analysed" } }, &|it| it.excluded.is_none());
    let versions =
        BTreeSet::from_iter(cohort.included.iter().filter_map(|it| it.record.protocol.as_ref()));
    html! {
        @match cohort.protocol {
            Some(protocol) => p.note {
                "Study " code { (cohort.name) } ", "
                @if protocol.conditions.len() > 1 { @if cohort.is_within() { "within" } @else { "between" } " subjects, " }
                "protocol " code { (protocol.hash) } "."
            },
            None => p.note { "Free play. Each log counts as a participant and its director as the condition, though one person may have made several, and chose the director." },
        }
        @if versions.len() > 1 {
            p.warning { (versions.len()) " versions of the protocol are pooled here. participants.csv gives each log's hash." }
        }
        h3 { "Participant flow" }
        (table(["Stage", "All"].into_iter().chain(starts.keys().copied()), [first].into_iter().chain(excluded).chain([last])))
        p.note {
            "A log counts under the first reason that applies."
            @if cohort.is_within() && starts.len() > 1 { " Columns are by the condition that came first." }
        }
        @if cohort.included.is_empty() { p.warning { "Every log was excluded, so there is nothing to analyse. The tables still hold them all." } }
    }
}
