//! What a reader sees first: a plain summary, and the tests that the protocol named.

use maud::{Markup, PreEscaped, html};
use tightrope_log::SignalSource;
use tightrope_study::{markdown, plan::Test};

use super::{Chapter, interaction, persistence, wording};
use crate::{
    plot::Plot,
    results::{Cohort, Headline},
};

pub fn section(chapter: Chapter) -> Markup {
    let (cohort, headlines) = (chapter.cohort, chapter.cohort.headlines());
    let who = if cohort.simulated {
        "bots"
    } else if cohort.is_study() {
        "participants"
    } else {
        "logs"
    };
    let counts = format!(
        "Of {} {who}, {} {} analysed.",
        cohort.members.len(),
        cohort.included.len(),
        if cohort.included.len() == 1 { "was" } else { "were" }
    );
    let described = cohort.measures().filter(|it| {
        headlines.is_empty()
            && (it.id.ends_with("success_rate") || cohort.persistence_of(it).is_some())
    });
    html! {
        (without_signal(cohort))
        h3 { "Summary" }
        div.summary {
            p { (counts) }
            @for headline in &headlines { (prose(&wording::plainly(cohort, headline))) }
            @for measure in described { (prose(&format!("**{}.** {}", markdown::escaped(&measure.label), wording::range(cohort, measure)))) }
            @if headlines.is_empty() && cohort.is_study() { p { "The protocol names no primary measure, so every result here is exploratory." } }
        }
        @if !headlines.is_empty() {
            h3 { "Primary results" }
            p.note { "The protocol named these measures and tests. Each is tested at α = .05" @if headlines.len() > 1 { ", with no correction for there being " (headlines.len()) } "." }
            @for headline in &headlines {
                h4 { (headline.measure.map_or(headline.id, |it| &it.label)) }
                (prose(&wording::result(cohort, headline)))
                (chapter.show(plot(chapter, headline)))
            }
        }
    }
}

/// Whoever had no readings was not under the method that their condition names.
fn without_signal(cohort: &Cohort) -> Markup {
    let shares = cohort.measures().filter(|it| it.id.ends_with(SignalSource::SHARE));
    html! {
        @for measure in shares {
            @for (condition, values) in measure.conditions.iter().zip(measure.groups()) {
                @let without = values.iter().filter(|it| **it == 0.0).count();
                @if without > 0 {
                    p.warning { "In " (condition) ", " (without) " of " (values.len()) " had no readings of their body, and so played at a fixed difficulty. They are analysed with the rest. In scores.csv their " code { (measure.id) } " is 0." }
                }
            }
        }
    }
}

fn plot(chapter: Chapter, headline: &Headline) -> Option<Plot> {
    let measure = headline.measure?;
    let own = match headline.test {
        Test::LogRank => chapter
            .cohort
            .persistence_of(measure)
            .map(|it| persistence::curves(chapter, it, measure)),
        Test::Factorial => interaction::plot(chapter.cohort, measure),
        Test::Means | Test::Ranks => None,
    };
    own.or_else(|| Some(chapter.boxes(measure, [0.0; 2], |_| None)))
}

fn prose(text: &str) -> Markup {
    PreEscaped(markdown::to_html(text, &Default::default()))
}
