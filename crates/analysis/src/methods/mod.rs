//! `methods.md`: a draft of a paper's method and primary results, from the protocol and the logs.

mod design;
mod measures;
mod references;
mod sample;

use tightrope_study::{markdown::escaped, plan::Test};

use self::references::References;
use crate::{
    report::wording::{self, listed},
    results::{Cohort, Measure, Results},
};

pub fn methods(results: &Results) -> String {
    let mut references = References::default();
    let mut parts = vec!["Tightrope wrote this draft from the protocol and the logs. Add your recruitment, payment and ethical approval, and check each reference.".to_owned()];
    for cohort in &results.cohorts {
        let title = cohort.protocol().map_or(&cohort.name, |it| &it.title);
        parts.push(format!("# Method: {} ({})", escaped(title), escaped(&cohort.name)));
        if cohort.simulated {
            parts.push(
                "**These results are simulated.** Bots played, and answered questions at random."
                    .into(),
            );
        }
        let sections = [
            ("Participants", sample::participants(cohort)),
            ("Exclusions", sample::exclusions(results, cohort)),
            ("Design", design::design(cohort, results.games, &mut references)),
            ("Procedure", design::procedure(cohort)),
            ("Software and versions", sample::versions(cohort)),
            ("Measures", measures::measures(cohort)),
            ("Analysis", analysis(cohort, &mut references)),
            (
                "Primary results",
                cohort.headlines().iter().map(|it| wording::result(cohort, it)).collect(),
            ),
        ];
        for (heading, paragraphs) in
            sections.into_iter().filter(|(_, paragraphs)| !paragraphs.is_empty())
        {
            parts.push(format!("## {heading}"));
            parts.extend(paragraphs);
        }
    }
    parts.push("# References".into());
    parts.extend(references.entries());
    parts.join("\n\n") + "\n"
}

fn analysis(cohort: &Cohort, references: &mut References) -> Vec<String> {
    let was_run = |measure: &Measure, test: Test| {
        cohort.findings(measure, test).iter().any(|it| it.result.is_ok())
    };
    let uses = |test: Test| {
        cohort
            .tested_measures()
            .iter()
            .any(|it| cohort.tests_of(it).contains(&test) && was_run(it, test))
    };
    if ![Test::Means, Test::Ranks, Test::LogRank].into_iter().any(uses) {
        return vec!["There were not two conditions with enough data to compare, so the analysis was descriptive.".into()];
    }
    let primary = Vec::from_iter(cohort.headlines().iter().filter_map(|it| {
        let measure = it.measure?;
        Some(match was_run(measure, it.test) {
            true => format!(
                "{} (by a {})",
                wording::name(measure),
                cohort.findings(measure, it.test).first()?.name
            ),
            false => format!("{} (which could not be tested)", wording::name(measure)),
        })
    }));
    let mut sentences = vec![match primary.len() {
        0 => "The protocol named no primary measure, so all analyses were exploratory.".to_owned(),
        _ => format!(
            "The protocol named {} as primary. All other analyses were exploratory.",
            listed(&primary)
        ),
    }];
    sentences.push("Each participant gave one value for each condition. Tests were two-sided at α = .05, with no correction across measures.".into());
    sentences.push(match cohort.is_within() {
        _ if !uses(Test::Means) => "There were too few participants to compare means.".into(),
        true => format!(
            "Conditions were compared among those with a value in all of them, by repeated-measures ANOVA {} and Friedman's test, and pairs by paired *t*-tests and Wilcoxon's tests with Holm's correction {}.",
            references.cite(&references::GREENHOUSE), references.cite(&references::HOLM)
        ),
        false => format!(
            "Conditions were compared by Welch's ANOVA {} and the Kruskal-Wallis test, and pairs by Games-Howell tests {} and by Mann-Whitney tests with Holm's correction {}.",
            references.cite(&references::WELCH), references.cite(&references::GAMES), references.cite(&references::HOLM)
        ),
    });
    if uses(Test::Factorial) {
        let covariates = Vec::from_iter(cohort.covariates.iter().map(|it| escaped(&it.id)));
        let adjusted = if covariates.is_empty() {
            String::new()
        } else {
            format!(", adjusted for {} among those who had a value", listed(&covariates))
        };
        sentences.push(format!("The factorial ANOVA of {} had every interaction and type III sums of squares{adjusted}.", escaped(&cohort.factor_names().join(" × "))));
    }
    if uses(Test::LogRank) {
        sentences.push(format!(
            "Time played was estimated by the product-limit method {} and compared by the log-rank test {}. Reaching the cap censored a time, and closing the tab counted as stopping.",
            references.cite(&references::KAPLAN), references.cite(&references::MANTEL)
        ));
    }
    vec![sentences.join(" ")]
}
