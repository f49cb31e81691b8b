//! The measures of each group that the protocol wants reported apart.

use maud::{Markup, html};

use super::{Chapter, learning::medians, means};
use crate::results::{Learning, Split};

pub fn section(Chapter { cohort, .. }: Chapter, split: &Split) -> Markup {
    let passed = cohort.learning.iter().map(|it| &it.passed);
    let measures = Vec::from_iter(passed.chain(cohort.tested_measures()));
    html! {
        h3 { "Groups apart: " (split.question) }
        p.note { "scores.csv has each participant's group as " code { (split.id) } ", for testing one group by itself." }
        @for label in &split.labels {
            @let count = split.answers.iter().flatten().filter(|it| *it == label).count();
            h4 { (label) ": " (count) " of " (split.answers.len()) " participants" }
            @if let Some(Learning { rounds, passed }) = cohort.learning.as_ref().filter(|_| count > 0) {
                (medians(&Learning { rounds: split.among(label, rounds), passed: split.among(label, passed) }))
            }
            @let own = Vec::from_iter(measures.iter().filter(|_| count > 0).map(|it| split.among(label, it)));
            @for alike in own.chunk_by(|a, b| a.conditions == b.conditions) {
                (means(&alike[0].conditions, &Vec::from_iter(alike)))
            }
        }
    }
}
