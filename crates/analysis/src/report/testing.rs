//! Whether the conditions differ.

use maud::{Markup, PreEscaped, html};
use tightrope_study::plan::Test;

use super::{Chapter, cell, interaction, phrases, table};
use crate::{
    results::{Cohort, Finding, Measure},
    statistics::{
        Defined, FTest, MAX_GROUPS, Quartiles, TTest,
        comparison::{Between, IndependentPair, MatchedPair, Within},
        effects::eta_squared,
    },
};

pub fn section(chapter: Chapter) -> Markup {
    let (cohort, measures) = (chapter.cohort, chapter.cohort.tested_measures());
    html! {
        h3 { "Exploratory tests" }
        @if measures.is_empty() {
            p.undefined { "Undefined: tests need from 2 to " (MAX_GROUPS) " conditions with participants." }
        } @else {
            p.note { "Pairs are corrected for within each measure, and not across the " (measures.len()) " measures, so one test in twenty may be significant by chance alone." }
            @for measure in &measures {
                div.test {
                    h4 { (measure.label) }
                    (by_design(chapter, measure))
                    @if cohort.is_within() { (within(measure)) } @else { (between(measure)) }
                }
            }
            @if chapter.results.options.capped_tests { (as_in_the_paper(cohort, &measures)) }
        }
    }
}

/// The log-rank test and the factorial ANOVA, where they apply.
fn by_design(chapter: Chapter, measure: &Measure) -> Markup {
    let cohort = chapter.cohort;
    let tests = cohort
        .tests_of(measure)
        .into_iter()
        .filter(|it| matches!(it, Test::LogRank | Test::Factorial));
    let findings = Vec::from_iter(tests.flat_map(|test| cohort.findings(measure, test)));
    let row = |it: &Finding| {
        vec![
            cell(it.name),
            cell(it.term.as_ref().map_or("condition", |it| &it.name)),
            show(&it.result, |it| it.phrase.clone()),
        ]
    };
    html! {
        @if !findings.is_empty() { (table(["Test", "Term", "Result"], findings.iter().map(row))) }
        @if cohort.is_factorial() { (chapter.show(interaction::plot(cohort, measure))) }
    }
}

fn within(measure: &Measure) -> Markup {
    let tests = Within::of(&measure.values);
    let omnibus = [
        vec![
            cell("Repeated-measures ANOVA"),
            show(&tests.anova, phrases::repeated_anova),
            effect(tests.anova.map(|it| phrases::partial_eta_squared(&it.test))),
        ],
        vec![
            cell("Friedman"),
            show(&tests.friedman, phrases::friedman),
            cell(tests.friedman.map_or("–".into(), |it| {
                format!("Kendall's W = {}", phrases::bounded(it.kendall_w.value, 2))
            })),
        ],
    ];
    let row = |pair: &MatchedPair| {
        vec![
            names(measure, pair.places),
            difference(&pair.t),
            corrected(show(&pair.t, phrases::t_test), "Holm", pair.t_holm),
            corrected(show(&pair.wilcoxon, phrases::wilcoxon), "Holm", pair.wilcoxon_holm),
            show(&pair.g, phrases::estimate),
        ]
    };
    html! {
        p { "Participants with a value in every condition: " (tests.participants) ". " (tests.why()) }
        (table(["Test", "Result", "Effect size"], omnibus))
        (table(["Pair", "Difference", "Paired t-test", "Wilcoxon", "Hedges' g"], tests.pairs.iter().map(row)))
    }
}

fn between(measure: &Measure) -> Markup {
    let groups = measure.groups();
    let tests = Between::of(&groups);
    let omnibus = [
        vec![cell("Welch's ANOVA"), show(&tests.welch_anova, phrases::f_test), html! {}],
        vec![
            cell("One-way ANOVA"),
            show(&tests.anova, phrases::f_test),
            effect(tests.anova.map(|it| phrases::eta_squared("η²", &eta_squared(&it)))),
        ],
        vec![
            cell("Kruskal-Wallis"),
            show(&tests.kruskal_wallis, |it| phrases::chi_squared("H", it)),
            html! {},
        ],
        vec![cell("Levene (median)"), show(&tests.levene, phrases::f_test), html! {}],
    ];
    let row = |pair: &IndependentPair| {
        vec![
            names(measure, pair.places),
            difference(&pair.t),
            corrected(show(&pair.t, phrases::t_test), "Games-Howell", pair.games_howell.ok()),
            corrected(
                show(&pair.mann_whitney, phrases::mann_whitney),
                "Holm",
                pair.mann_whitney_holm,
            ),
            show(&pair.g, phrases::estimate),
        ]
    };
    html! {
        p { "Participants in each condition: " (Vec::from_iter(groups.iter().map(|it| it.len().to_string())).join(", ")) ". " (tests.why()) }
        (table(["Test", "Result", "Effect size"], omnibus))
        (table(["Pair", "Difference", "Welch's t-test", "Mann-Whitney", "Hedges' g"], tests.pairs.iter().map(row)))
    }
}

fn as_in_the_paper(cohort: &Cohort, measures: &[&Measure]) -> Markup {
    let (mut omnibus, mut pairs) = (Vec::new(), Vec::new());
    for measure in measures {
        let groups = measure.groups();
        let capped = Vec::from_iter(groups.iter().map(|it| Quartiles::capped(it)));
        let moved = groups.iter().flatten().zip(capped.iter().flatten()).filter(|(a, b)| a != b);
        let tests = Between::of(&capped);
        let results = [tests.levene, tests.anova, tests.welch_anova]
            .map(|it: Defined<FTest>| show(&it, phrases::f_test));
        omnibus.push(Vec::from_iter(
            [cell(&measure.label), cell(moved.count())].into_iter().chain(results),
        ));
        pairs.extend(tests.pairs.iter().map(|pair| {
            let [t, p] = [show(&pair.t, phrases::t_test), adjusted(pair.games_howell.ok())];
            vec![cell(&measure.label), names(measure, pair.places), t, p]
        }));
    }
    html! {
        h3 { "The maze paper's tests" }
        p { "For comparison with that paper, each condition's values are first capped at 1.5 interquartile ranges beyond its quartiles." }
        @if cohort.is_within() {
            p.warning { "These tests assume independent groups, and here the same participants met every condition. Draw conclusions from the tests above." }
        }
        (table(["Measure", "Capped", "Levene (median)", "One-way ANOVA", "Welch's ANOVA"], omnibus))
        (table(["Measure", "Pair", "Welch's t", "Games-Howell"], pairs))
    }
}

fn show<T>(value: &Defined<T>, phrase: impl Fn(&T) -> String) -> Markup {
    html! {
        @match value {
            Ok(value) => @for part in phrase(value).split_inclusive(", ") { span.keep { (symbols(part.trim_end())) } " " },
            Err(why) => span.undefined { "undefined: " (why) },
        }
    }
}

fn symbols(phrase: &str) -> Markup {
    PreEscaped(phrases::in_italics(&cell(phrase).0, ["<i>", "</i>"]))
}

// The next four stand beside a test that says why it is undefined.

fn effect(phrase: Defined<String>) -> Markup {
    cell(phrase.unwrap_or("–".into()))
}

fn corrected(test: Markup, by: &str, p: Option<f64>) -> Markup {
    html! { (test) @if p.is_some() { br; small { (by) " " (adjusted(p)) } } }
}

fn difference(test: &Defined<TTest>) -> Markup {
    cell(test.map_or("–".into(), |it| phrases::estimate(&it.difference)))
}

fn adjusted(p: Option<f64>) -> Markup {
    html! { span.keep { (symbols(&p.map_or("–".into(), phrases::p))) } }
}

fn names(measure: &Measure, (a, b): (usize, usize)) -> Markup {
    html! { (measure.conditions[a]) " − " (measure.conditions[b]) }
}
