//! Results as sentences, in Markdown, for the report and the methods.

use tightrope_study::{markdown::escaped, plan::Test};

use super::phrases::{self, number, statistic};
use crate::{
    results::{Cohort, Finding, Headline, Measure},
    statistics::{
        Quartiles, Summary,
        comparison::complete,
        survival::{self, Lifetime, kaplan_meier},
    },
};

pub const ALPHA: f64 = 0.05;

/// In APA style.
pub fn result(cohort: &Cohort, headline: &Headline) -> String {
    let Some(measure) = headline.measure else {
        return format!("Nobody had a value of {}.", escaped(headline.id));
    };
    let (findings, label) = (cohort.findings(measure, headline.test), name(measure));
    let sentence = |Finding { name, term, result, .. }: &Finding| {
        let result = match result {
            Ok(result) => result,
            Err(why) => return format!("The {name} of {label} was undefined, as {why}."),
        };
        let (phrase, was) = (
            phrases::in_italics(&result.phrase, ["*", "*"]),
            if result.p < ALPHA { "was" } else { "was not" },
        );
        match term.as_ref().map(|it| (escaped(&it.name), it.factors)) {
            None => format!(
                "The difference between conditions in {label} {was} significant by a {name}, {phrase}."
            ),
            Some((term, 0)) => format!("The covariate {term} {was} significant, {phrase}."),
            Some((term, 1)) => format!("The main effect of {term} {was} significant, {phrase}."),
            Some((term, _)) => format!("The {term} interaction {was} significant, {phrase}."),
        }
    };
    let opening =
        findings.first().filter(|it| it.term.is_some()).zip(cohort.factorial(measure).ok()).map(
            |(first, fit)| {
                format!(
                    "We analysed {label} with a {} (type III sums of squares, *N* = {}).",
                    first.name, fit.observations
                )
            },
        );
    let sentences = opening.into_iter().chain(findings.iter().map(sentence));
    Vec::from_iter(sentences.chain([descriptives(cohort, measure, headline.test)])).join(" ")
}

/// For a reader who knows no statistics.
pub fn plainly(cohort: &Cohort, headline: &Headline) -> String {
    let Some(measure) = headline.measure else {
        return format!("Nobody had a value of {}.", escaped(headline.id));
    };
    let (findings, label) = (cohort.findings(measure, headline.test), name(measure));
    if let Some(why) = findings.iter().find_map(|it| it.result.as_ref().err()) {
        return format!("The conditions' {label} could not be tested, as {why}.");
    }
    let is_clear = |it: &&Finding| {
        it.result.as_ref().is_ok_and(|it| it.p < ALPHA)
            && it.term.as_ref().is_none_or(|it| it.factors > 0)
    };
    let clear = Vec::from_iter(findings.iter().filter(is_clear));
    let terms =
        Vec::from_iter(clear.iter().filter_map(|it| it.term.as_ref()).map(|it| match it.factors {
            1 => escaped(&it.name),
            _ => format!("the combination of {}", escaped(&it.name).replace(" × ", " and ")),
        }));
    let verdict = match (clear.is_empty(), terms.is_empty()) {
        (true, _) => format!(
            "The conditions did not clearly differ in {label}, which does not show that they are the same."
        ),
        (false, true) => {
            format!("The conditions differed in {label} by more than chance would readily give.")
        }
        (false, false) => {
            format!("The conditions differed in {label}, which depended on {}.", listed(&terms))
        }
    };
    format!("{verdict} {}", range(cohort, measure))
}

/// The conditions with the highest and the lowest mean, or median where a cap cuts times short.
pub fn range(cohort: &Cohort, measure: &Measure) -> String {
    let (kind, middles) = match cohort.persistence_of(measure).map(|it| it.lifetimes(measure)) {
        Some(lifetimes) => {
            let median = |group| survival::median(&kaplan_meier(&of_group(&lifetimes, group)));
            (
                "median",
                Vec::from_iter(
                    (0..measure.conditions.len()).map(|it| median(it).unwrap_or(f64::INFINITY)),
                ),
            )
        }
        None => ("mean", measure.groups().into_iter().map(|it| Summary::of(it).mean).collect()),
    };
    let number = |it: f64| if it.is_finite() { number(it) } else { "beyond the cap".into() };
    let mut means = Vec::from_iter(middles.into_iter().zip(&measure.conditions));
    means.sort_by(|a, b| a.0.total_cmp(&b.0));
    match &means[..] {
        [(low, lowest), .., (high, highest)] if low < high => format!(
            "The {kind} ran from {} in {} to {} in {} ({}).",
            number(*low),
            escaped(lowest),
            number(*high),
            escaped(highest),
            measure.unit
        ),
        [(mean, _), ..] => format!("The {kind} was {} ({}).", number(*mean), measure.unit),
        [] => String::new(),
    }
}

/// `a`, `a and b`, or `a, b, and c`.
pub fn listed(parts: &[String]) -> String {
    match parts {
        [all @ .., last] if all.len() > 1 => format!("{}, and {last}", all.join(", ")),
        _ => parts.join(" and "),
    }
}

/// As it stands in the middle of a sentence.
pub fn name(measure: &Measure) -> String {
    let mut letters = measure.label.chars();
    escaped(&String::from_iter(
        letters.next().into_iter().flat_map(char::to_lowercase).chain(letters),
    ))
}

fn of_group(lifetimes: &[(usize, Lifetime)], group: usize) -> Vec<Lifetime> {
    lifetimes.iter().map(|it| it.1).filter(|it| it.group == group).collect()
}

fn descriptives(cohort: &Cohort, measure: &Measure, test: Test) -> String {
    let is_paired = cohort.is_within() && test != Test::LogRank;
    let groups = if is_paired { complete(&measure.values) } else { measure.groups() };
    let lifetimes =
        cohort.persistence_of(measure).map(|it| it.lifetimes(measure)).unwrap_or_default();
    let describe = |(at, values): (usize, &Vec<f64>)| {
        let summary = Summary::of(values.iter().copied());
        let figures = match test {
            Test::LogRank => {
                let own = of_group(&lifetimes, at);
                let median = survival::median(&kaplan_meier(&own))
                    .map_or("*Mdn* beyond the cap".into(), |it| {
                        format!("*Mdn* = {}", statistic(it))
                    });
                format!("{median}, {} censored", own.iter().filter(|it| !it.has_ended).count())
            }
            Test::Ranks => format!("*Mdn* = {}", statistic(Quartiles::of(values)?.median)),
            _ if values.len() < 2 => format!("*M* = {}", statistic(*values.first()?)),
            _ => format!(
                "*M* = {}, *SD* = {}",
                statistic(summary.mean),
                statistic(summary.deviation())
            ),
        };
        Some(format!("{} ({figures}, *n* = {})", escaped(&measure.conditions[at]), values.len()))
    };
    let described = Vec::from_iter(groups.iter().enumerate().filter_map(describe));
    if described.is_empty() {
        String::new()
    } else {
        format!("The conditions were {}.", listed(&described))
    }
}
