//! Who was left out of a cohort and why, and what differed between its versions.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::{cell, table};
use crate::results::{Cohort, Exclusion, Member, Results};

pub fn section(results: &Results, cohort: &Cohort) -> Markup {
    // Within subjects, the first condition shows whether order drove people away.
    let mut starts: BTreeMap<&str, Vec<&Member>> = BTreeMap::new();
    for member in &cohort.members {
        // A log that breaks its protocol may name any condition.
        let is_placed = member.version.is_some() || !cohort.is_study();
        if let Some(first) = member.conditions().next().filter(|_| is_placed) {
            starts.entry(first).or_default().push(member);
        }
    }
    let (planned, mut starts) = (cohort.planned_conditions(), Vec::from_iter(starts));
    starts.sort_by_key(|(name, _)| planned.iter().position(|it| it == name).unwrap_or(usize::MAX));
    let row = |label: Markup, is_counted: &dyn Fn(&Member) -> bool| {
        let all = cohort.members.iter().filter(|it| is_counted(it)).count();
        let each = starts.iter().map(|(_, it)| cell(it.iter().filter(|it| is_counted(it)).count()));
        Vec::from_iter([label, cell(all)].into_iter().chain(each))
    };
    let excluded = Exclusion::ALL.into_iter().filter_map(|reason| {
        let judged =
            cohort.members.iter().filter(|it| it.version.is_some() || it.excluded == Some(reason));
        let rules = judged.filter_map(|member| reason.describe(&member.rules));
        let label = Vec::from_iter(BTreeSet::from_iter(rules)).join(", or by another version: ");
        let is_used = cohort.members.iter().any(|it| it.excluded == Some(reason));
        let is_planned = reason.is_optional() && cohort.is_study() && !label.is_empty();
        (is_used || is_planned)
            .then(|| row(html! { "− " (label) }, &|it| it.excluded == Some(reason)))
    });
    let first = row(html! { b { "Logs" } }, &|_| true);
    let last = row(html! { b { "Analysed" } }, &|it| it.excluded.is_none());
    let versions =
        BTreeSet::from_iter(cohort.included.iter().filter_map(|it| it.record.protocol.as_ref()));
    html! {
        @match cohort.protocol() {
            Some(protocol) => p.note {
                "Study " code { (cohort.name) } ", "
                @if protocol.conditions.len() > 1 { @if cohort.is_within() { "within" } @else { "between" } " subjects, " }
                "protocol " code { (protocol.hash) } "."
            },
            None if cohort.is_study() => p.note { "Study " code { (cohort.name) } "." },
            None => p.note { "Free play. Each log counts as a participant and its director as the condition, though one person may have made several, and chose the director." },
        }
        @if versions.len() > 1 {
            p.warning { (versions.len()) " versions of the protocol are here, and only what is alike in them is pooled. participants.csv gives each log's hash." }
        }
        @if !(cohort.kept_apart.is_empty() && cohort.renamed.is_empty()) {
            ul { @for sentence in cohort.kept_apart.iter().chain(&cohort.renamed) { li { (sentence) } } }
            p.note { "What is kept apart has the start of its version's hash after its name." }
        }
        h3 { "Participant flow" }
        @if let Some(overridden) = results.overridden_rules(cohort) { p.warning { (overridden) } }
        (table(["Stage", "All"].into_iter().chain(starts.iter().map(|it| it.0)), [first].into_iter().chain(excluded).chain([last])))
        p.note {
            "A log counts under the first reason that applies."
            @if cohort.members.iter().any(|it| it.excluded == Some(Exclusion::BreaksProtocol)) { " One that breaks its protocol counts under no condition." }
            @if cohort.included.iter().any(|it| it.record.had_free_choice()) { " Nobody who began a free choice is left out for not finishing." }
            @if cohort.is_within() && starts.len() > 1 { " Columns are by the condition that came first." }
        }
        @if cohort.included.is_empty() { p.warning { "Every log was excluded, so there is nothing to analyse. The tables still hold them all." } }
        @if cohort.included.len() < cohort.members.len() {
            h4 { "Who was left out" }
            (table(["Participant", "Conditions", "Why", "File"], cohort.members.iter().filter_map(|it| left_out(results, it))))
        }
    }
}

fn left_out(results: &Results, member: &Member) -> Option<Vec<Markup>> {
    Some(vec![
        html! { code { (format!("{:.40}", member.record.name())) } },
        cell(Vec::from_iter(member.conditions()).join(", ")),
        cell(results.why_left_out(member)?),
        html! { code { (results.mask.source(&member.record.source)) } },
    ])
}
