//! What the logs say of who took part, and on what.

use std::collections::{BTreeMap, BTreeSet};

use tightrope_study::{markdown::escaped, protocol::Scale};

use crate::{
    report::{phrases::statistic, wording::listed},
    results::{Cohort, Exclusion, Questionnaire, Results},
    statistics::Summary,
};

pub fn participants(cohort: &Cohort) -> Vec<String> {
    let (records, who) = (
        || cohort.included.iter().map(|it| it.record),
        if cohort.simulated { "bots" } else { "participants" },
    );
    let days = BTreeSet::from_iter(
        cohort
            .members
            .iter()
            .filter_map(|it| Some(format!("{:.10}", it.record.started_at.as_ref()?))),
    );
    let period = days.first().zip(days.last()).map(|(first, last)| {
        escaped(&if first == last {
            format!(" on {first}")
        } else {
            format!(" from {first} to {last}")
        })
    });
    let mut sentences = vec![format!(
        "There were logs of {} {who}{}, of whom *N* = {} {} analysed.",
        cohort.members.len(),
        period.unwrap_or_default(),
        cohort.included.len(),
        if cohort.included.len() == 1 { "was" } else { "were" }
    )];
    if !cohort.is_within() {
        let count = |name: &str| {
            cohort.included.iter().filter(|it| it.conditions().any(|own| own == name)).count()
        };
        let counts = Vec::from_iter(
            cohort
                .planned_conditions()
                .into_iter()
                .map(|it| format!("{} in {}", count(it), escaped(it))),
        );
        sentences.extend((counts.len() > 1).then(|| format!("There were {}.", listed(&counts))));
    }
    sentences.extend(
        tally(records().filter_map(|it| Some(it.device.as_ref()?.kind.name())))
            .map(|it| format!("Their devices were: {it}.")),
    );
    sentences.extend(
        tally(records().flat_map(|it| it.inputs())).map(|it| format!("They played by: {it}.")),
    );
    let before_play = cohort
        .protocol()
        .into_iter()
        .flat_map(|it| it.steps.iter().take_while(|step| step.play.is_none()));
    let asked =
        before_play.filter_map(|step| cohort.questionnaires.iter().find(|it| it.step == step.id));
    let background = Vec::from_iter(asked.flat_map(background)).join("\n");
    [sentences.join(" "), background].into_iter().filter(|it| !it.is_empty()).collect()
}

pub fn exclusions(results: &Results, cohort: &Cohort) -> Vec<String> {
    let line = |reason: Exclusion| {
        let count = cohort.members.iter().filter(|it| it.excluded == Some(reason)).count();
        let judged = cohort
            .members
            .iter()
            .find(|it| it.excluded == Some(reason))
            .or(cohort.members.first())?;
        (count > 0 || reason.is_optional() && cohort.is_study())
            .then(|| Some(format!("- {}: {count}.", reason.describe(&judged.rules)?)))?
    };
    let mut opening = format!(
        "Logs left out: {}, each under the first rule that applied.",
        cohort.members.len() - cohort.included.len()
    );
    if cohort.included.iter().any(|it| it.record.had_free_choice()) {
        opening += " Nobody who began a free choice was left out for not finishing.";
    }
    opening += " Anyone who withdrew had their log deleted, and is not counted.";
    let rules = Some(Vec::from_iter(Exclusion::ALL.into_iter().filter_map(line)).join("\n"))
        .filter(|it| !it.is_empty());
    [opening].into_iter().chain(rules).chain(results.overridden_rules(cohort)).collect()
}

pub fn versions(cohort: &Cohort) -> Vec<String> {
    let records = || cohort.included.iter().map(|it| it.record);
    let all = |texts: BTreeSet<String>| listed(&Vec::from_iter(texts.iter().map(|it| escaped(it))));
    let releases = records().flat_map(|it| &it.sessions).map(|it| {
        it.build
            .as_ref()
            .map_or(it.release.to_string(), |build| format!("{} (build {build})", it.release))
    });
    let played = BTreeSet::from_iter(records().flat_map(|it| &it.blocks).flat_map(|block| {
        block.versions.iter().flat_map(|it| {
            [("game", &block.game, it.game), ("director", &block.director, it.director)]
        })
    }));
    let mut sentences = Vec::new();
    if !played.is_empty() {
        let played = played
            .into_iter()
            .map(|(kind, name, version)| format!("version {version} of the {kind} {name}"));
        sentences.push(format!(
            "Play ran on Tightrope {}, with {}.",
            all(releases.collect()),
            all(played.collect())
        ));
    }
    if cohort.protocol().is_some() {
        sentences.push(format!(
            "The protocol's SHA-256 hash was {}.",
            all(cohort.versions.iter().map(|it| it.own.hash.clone()).collect())
        ));
    }
    sentences.extend(
        tally(records().map(|it| it.replay.name()))
            .map(|it| format!("Checking the analysed logs by replay gave: {it}.")),
    );
    sentences.push(format!("Tightrope {} did the analysis.", env!("CARGO_PKG_VERSION")));
    sentences.extend(cohort.kept_apart.iter().map(|it| escaped(&it.replace('`', ""))));
    vec![sentences.join(" ")]
}

/// A line for each number or choice.
fn background(asked: &Questionnaire) -> Vec<String> {
    let lines = asked.items.iter().filter_map(|item| {
        let values =
            || asked.conditions.iter().flat_map(|it| asked.replies(it, item)).map(|it| it.value);
        let figures = match item.scale {
            Scale::Choice(_) => tally(values().filter_map(|it| it.as_str()))?,
            Scale::Number => {
                let summary = Some(Summary::of(values().filter_map(|it| it.as_f64())))
                    .filter(|it| it.count > 1.0)?;
                format!(
                    "*M* = {}, *SD* = {}, *n* = {}",
                    statistic(summary.mean),
                    statistic(summary.deviation()),
                    summary.count
                )
            }
            _ => return None,
        };
        Some(format!("- “{}” {figures}.", escaped(&item.text)))
    });
    lines.collect()
}

/// Each name with its count, from the commonest.
fn tally<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    (!counts.is_empty()).then(|| {
        listed(&Vec::from_iter(
            counts.iter().map(|(name, count)| format!("{} ({count})", escaped(name))),
        ))
    })
}
