//! Whether the conditions differ.

use maud::{Markup, html};

use super::{cell, phrases, table};
use crate::{
    results::{Cohort, Measure},
    statistics::{
        Defined, Estimate, FTest, MAX_GROUPS, Quartiles, TTest,
        comparison::{Between, IndependentPair, MatchedPair, Within},
        effects::eta_squared,
    },
};

pub fn section(cohort: &Cohort) -> Markup {
    let is_comparable = |it: &&Measure| (2..=MAX_GROUPS).contains(&it.conditions.len());
    let measures = Vec::from_iter(cohort.tested_measures().filter(is_comparable));
    html! {
        h3 { "Tests" }
        @if measures.is_empty() {
            p.undefined { "Undefined: tests need from 2 to " (MAX_GROUPS) " conditions with participants." }
        } @else {
            p.note { "Pairs are corrected for within each measure, and not across the " (measures.len()) " measures. Decide beforehand which one answers your question." }
            @for measure in &measures {
                div.test { h4 { (measure.label) } @if cohort.is_within() { (within(measure)) } @else { (between(measure)) } }
            }
            (as_in_the_paper(cohort, &measures))
        }
    }
}

fn within(measure: &Measure) -> Markup {
    let tests = Within::of(&measure.values);
    let omnibus = [
        vec![
            cell("Repeated-measures ANOVA"),
            show(&tests.anova, phrases::repeated_anova),
            effect("partial η²", tests.anova.map(|it| eta_squared(&it.test))),
        ],
        vec![
            cell("Friedman"),
            show(&tests.friedman, phrases::friedman),
            cell(tests.friedman.map_or("–".into(), |it| {
                format!("Kendall's W = {}", phrases::number(it.kendall_w.value))
            })),
        ],
    ];
    let row = |pair: &MatchedPair| {
        let (test, holm) = match tests.needs_ranks {
            Some(_) => (show(&pair.wilcoxon, phrases::wilcoxon), pair.wilcoxon_holm),
            None => (show(&pair.t, phrases::t_test), pair.t_holm),
        };
        vec![
            names(measure, pair.places),
            difference(&pair.t),
            test,
            adjusted(holm),
            show(&pair.g, phrases::estimate),
        ]
    };
    let test = if tests.needs_ranks.is_some() { "Wilcoxon" } else { "Paired t" };
    html! {
        p { "n = " (tests.participants) ". " (tests.why()) }
        (table(["Test", "Result", "Effect size"], omnibus))
        (table(["Pair", "Difference", test, "Holm", "Hedges' g"], tests.pairs.iter().map(row)))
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
            effect("η²", tests.anova.map(|it| eta_squared(&it))),
        ],
        vec![cell("Levene (median)"), show(&tests.levene, phrases::f_test), html! {}],
    ];
    let row = |pair: &IndependentPair| {
        let [t, g] = [show(&pair.t, phrases::t_test), show(&pair.g, phrases::estimate)];
        vec![
            names(measure, pair.places),
            difference(&pair.t),
            t,
            adjusted(pair.games_howell.ok()),
            g,
        ]
    };
    html! {
        p { "n = " (Vec::from_iter(groups.iter().map(|it| it.len().to_string())).join(", ")) ". " (tests.why()) }
        (table(["Test", "Result", "Effect size"], omnibus))
        (table(["Pair", "Difference", "Welch's t", "Games-Howell", "Hedges' g"], tests.pairs.iter().map(row)))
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
            Ok(value) => @for part in phrase(value).split_inclusive(", ") { span.keep { (part.trim_end()) } " " },
            Err(why) => span.undefined { "undefined: " (why) },
        }
    }
}

// The next three stand beside a test that says why it is undefined.

fn effect(name: &str, size: Defined<Estimate>) -> Markup {
    cell(size.map_or("–".into(), |it| format!("{name} = {}", phrases::estimate(&it))))
}

fn difference(test: &Defined<TTest>) -> Markup {
    cell(test.map_or("–".into(), |it| phrases::estimate(&it.difference)))
}

fn adjusted(p: Option<f64>) -> Markup {
    html! { span.keep { (p.map_or("–".into(), phrases::p)) } }
}

fn names(measure: &Measure, (a, b): (usize, usize)) -> Markup {
    html! { (measure.conditions[a]) " − " (measure.conditions[b]) }
}
