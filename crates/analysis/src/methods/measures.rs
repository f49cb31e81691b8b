//! What was measured, with the wording of each item.

use tightrope_study::{
    markdown::escaped,
    protocol::{Item, Scale},
};

use crate::{
    report::{phrases::bounded, wording::listed},
    results::{Cohort, Factor, Measure},
};

pub fn measures(cohort: &Cohort) -> Vec<String> {
    let tested = cohort.tested_measures();
    let measures = if tested.is_empty() { cohort.measures().collect() } else { tested };
    let line = |measure: &Measure| {
        let mut factors = cohort.questionnaires.iter().flat_map(|it| &it.factors);
        let about =
            factors.find(|it| it.scores.id == measure.id).map_or(escaped(&measure.about), describe);
        format!("- **{}** ({}). {about}", escaped(&measure.label), measure.unit)
    };
    let learning = cohort.learning.iter().map(|it| &it.rounds);
    let lines = Vec::from_iter(measures.into_iter().chain(learning).map(line)).join("\n");
    let reminder = (cohort.questionnaires.iter().any(|it| !it.factors.is_empty())).then_some(
        "[Say where the items come from. Those that come with Tightrope have not been validated.]",
    );
    Vec::from_iter(Some(lines).filter(|it| !it.is_empty()).into_iter().chain(reminder.map(escaped)))
}

fn describe(Factor { items, alphas, .. }: &Factor) -> String {
    let quote = |it: &Item| {
        format!("“{}”{}", escaped(&it.text), if it.reversed { " (reversed)" } else { "" })
    };
    let quoted = listed(&Vec::from_iter(items.iter().map(quote)));
    let mut text = match items.len() {
        1 => format!("The answer to {quoted}."),
        _ => format!("The mean of {quoted}, if at least half were answered."),
    };
    if let Scale::Points { labels, .. } | Scale::Slider { labels, .. } = &items[0].scale
        && let [first, .., last] = &labels[..]
        && !first.is_empty()
    {
        text += &format!(" Answers ran from “{}” to “{}”.", escaped(first), escaped(last));
    }
    let defined = || alphas.iter().flatten().copied().filter(|_| items.len() > 1);
    match defined().reduce(f64::min).zip(defined().reduce(f64::max)) {
        Some((least, most)) if least < most => {
            format!(
                "{text} Cronbach's α ran from {} to {} over the conditions.",
                bounded(least, 2),
                bounded(most, 2)
            )
        }
        Some((only, _)) => format!("{text} Cronbach's α was {}.", bounded(only, 2)),
        None => text,
    }
}
