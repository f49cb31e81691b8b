//! What participants answered.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use tightrope_study::protocol::{Item, Scale};

use super::{Chapter, cell, means, phrases::number, ratings, table};
use crate::{
    intake::Mask,
    plot::{self, Plot, Stack},
    results::{Cohort, Factor, Questionnaire, point_names},
    statistics::{Defined, Summary},
};

const TICKED: [&str; 2] = ["Ticked", "Not ticked"];
const MOST_REMARKS: usize = 20;

pub fn section(chapter: Chapter, asked: &Questionnaire) -> Markup {
    let (Questionnaire { step, items, conditions, factors, .. }, cohort) = (asked, chapter.cohort);
    let boxes = |it: &Factor| {
        chapter.boxes(&it.scores, it.items[0].scale.range().unwrap_or_default(), |_| None)
    };
    let reliability = |it: &Factor| {
        [cell(format!("{} ({} items)", it.name, it.items.len()))]
            .into_iter()
            .chain(it.alphas.iter().map(alpha))
            .collect()
    };
    let scales = Vec::from_iter(factors.iter().filter(|it| it.items.len() > 1).map(reliability));
    let on_points =
        Vec::from_iter(items.iter().filter(|it| matches!(it.scale, Scale::Points { .. })));
    html! {
        h3 { "Answers: " (step) }
        @if !factors.is_empty() {
            (chapter.show(factors.iter().map(boxes).chain(items.iter().filter_map(|it| ratings::by_level(chapter, asked, it)))))
            (means(conditions, &Vec::from_iter(factors.iter().map(|it| &it.scores))))
        }
        @if !scales.is_empty() { (table(["Cronbach's alpha"].into_iter().chain(conditions.iter().map(String::as_str)), scales)) }
        (chapter.show(on_points.chunk_by(|a, b| a.scale == b.scale).flat_map(|items| {
            // A plot must fit on a printed page.
            let plots = items.len().div_ceil((32 / (conditions.len() + 1)).max(1));
            items.chunks(items.len().div_ceil(plots)).filter_map(|items| bars(asked, items))
        })))
        @for item in items {
            @match &item.scale {
                Scale::Points { .. } | Scale::Slider { .. } => {}
                Scale::Tick => (counts(cohort, asked, item, TICKED.into())),
                Scale::Choice(options) | Scale::Multiple(options) => (counts(cohort, asked, item, options.iter().map(String::as_str).collect())),
                Scale::Conditions => (counts(cohort, asked, item, cohort.planned_conditions())),
                Scale::Number => (numbers(asked, item)),
                Scale::Text => (remarks(&chapter.results.mask, cohort, asked, item)),
            }
        }
    }
}

fn alpha(value: &Defined<f64>) -> Markup {
    html! {
        @match value {
            Ok(value) if *value < 0.0 => { (number(*value)) br; small.undefined { "negative: the items disagree; check which are reversed" } }
            Ok(value) => (number(*value)),
            Err(why) => span.undefined { "undefined: " (why) },
        }
    }
}

/// `items` share one scale.
fn bars(asked: &Questionnaire, items: &[&Item]) -> Option<Plot> {
    let Scale::Points { least, labels } = &items.first()?.scale else { return None };
    let points = || (i64::from(*least)..).take(labels.len());
    let colours = plot::diverging_colours(labels.len());
    let parts = Vec::from_iter(point_names(*least, labels).zip(colours));
    let mut bars = Vec::new();
    for item in items {
        let mark = match item {
            Item { expected, .. } if expected.is_check() => "(attention check) ",
            Item { reversed: true, .. } => "(reversed when scored) ",
            _ => "",
        };
        let mut heading = Some(format!("{mark}{}", item.text));
        for condition in &asked.conditions {
            let count = |point| {
                asked
                    .replies(condition, item)
                    .iter()
                    .filter(|it| it.value.as_f64() == Some(point as f64))
                    .count()
            };
            let counts = points().map(|point| count(point) as f64).collect();
            bars.push(Stack { heading: heading.take(), label: condition.to_string(), counts });
        }
    }
    Some(
        plot::stacks(&format!("Answers as given: {}", asked.step), "answers", &parts, &bars, true)
            .noted("Bars are lined up on the middle of the scale."),
    )
}

fn counts(cohort: &Cohort, asked: &Questionnaire, item: &Item, offered: Vec<&str>) -> Markup {
    let mut counts: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let none = || vec![0; asked.conditions.len()];
    counts.extend(offered.iter().map(|option| (*option, none())));
    for (at, condition) in asked.conditions.iter().enumerate() {
        for reply in asked.replies(condition, item) {
            for given in
                reply.value.as_array().map_or(std::slice::from_ref(reply.value), Vec::as_slice)
            {
                let text = given.as_str().unwrap_or_default();
                let option = match item.scale {
                    Scale::Conditions => cohort.included[reply.participant].condition(text),
                    Scale::Tick => TICKED[usize::from(*given != true)],
                    _ => text,
                };
                counts.entry(option).or_insert_with(none)[at] += 1;
            }
        }
    }
    let mut rows = Vec::from_iter(counts);
    rows.sort_by_key(|(option, _)| {
        offered.iter().position(|it| it == option).unwrap_or(usize::MAX)
    });
    let row = |(option, counts): &(&str, Vec<usize>)| {
        [cell(option)].into_iter().chain(counts.iter().map(cell)).collect()
    };
    html! {
        h4 { (item.text) }
        (table(["Answer"].into_iter().chain(asked.conditions.iter().map(String::as_str)), rows.iter().map(row)))
    }
}

fn numbers(asked: &Questionnaire, item: &Item) -> Markup {
    let row = |condition: &String| {
        let values = || asked.replies(condition, item).iter().filter_map(|it| it.value.as_f64());
        let (summary, least, most) =
            (Summary::of(values()), values().reduce(f64::min)?, values().reduce(f64::max)?);
        let figures = [summary.mean, summary.deviation(), least, most].map(number).map(cell);
        Some([cell(condition), cell(summary.count)].into_iter().chain(figures).collect())
    };
    html! {
        h4 { (item.text) }
        (table(["Condition", "Answers", "Mean", "SD", "Least", "Most"], asked.conditions.iter().filter_map(row)))
    }
}

fn remarks(mask: &Mask, cohort: &Cohort, asked: &Questionnaire, item: &Item) -> Markup {
    let replies = asked.conditions.iter().flat_map(|it| asked.replies(it, item));
    let all = Vec::from_iter(replies.filter_map(|it| {
        Some(mask.answer(it.value.as_str()?, cohort.included[it.participant].personal_ids()))
    }));
    let mut seen = BTreeSet::new();
    html! {
        h4 { (item.text) }
        @for remark in all.iter().filter(|it| seen.insert(*it)).take(MOST_REMARKS) { blockquote dir="auto" { (format!("{remark:.600}")) } }
        p.note { "Answers: " (all.len()) ". Up to " (MOST_REMARKS) " different ones are shown, cut to 600 letters. answers.csv has them all in full." }
    }
}
