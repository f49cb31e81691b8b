//! What a reader sees first: a plain summary, and the tests that the protocol named.

use maud::{Markup, PreEscaped, html};
use tightrope_study::{markdown, plan::Test};

use super::{Chapter, interaction, persistence, wording};
use crate::{plot::Plot, results::Headline};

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
