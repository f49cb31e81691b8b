//! The measures of each group that the protocol wants reported apart.

use maud::{Markup, html};

use super::{Chapter, learning::medians, means};
use crate::results::{Cohort, Learning, Split};

pub fn section(Chapter { cohort, .. }: Chapter, split: &Split) -> Markup {
    html! {
        h3 { "Groups apart: " (split.question) }
        p.note { "scores.csv has each participant's group as " code { (split.id) } ", for testing one group by itself." }
        @for label in &split.labels {
            @let count = split.answers.iter().flatten().filter(|it| *it == label).count();
            h4 { (label) ": " (count) " of " (split.answers.len()) " participants" }
            @if count > 0 { (tables(cohort, split, label)) }
        }
    }
}

fn tables(cohort: &Cohort, split: &Split, label: &String) -> Markup {
    let among = |measure| split.among(label, measure);
    let learning = (cohort.learning.as_ref())
        .map(|it| Learning { rounds: among(&it.rounds), passed: among(&it.passed) });
    let tested = Vec::from_iter(cohort.tested_measures().into_iter().map(among));
    let measures = Vec::from_iter(learning.iter().map(|it| &it.passed).chain(&tested));
    html! {
        @if let Some(learning) = &learning { (medians(learning)) }
        @for alike in measures.chunk_by(|a, b| a.conditions == b.conditions) {
            (means(&alike[0].conditions, alike))
        }
    }
}
