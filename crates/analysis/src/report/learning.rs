//! How soon people got past the checkpoints.

use maud::{Markup, html};

use super::{
    Chapter, cell, means, phrases,
    survival::{self, Wording},
    table,
};
use crate::{
    results::Learning,
    statistics::survival::{log_rank, median},
};

pub fn section(chapter: Chapter, learning: &Learning) -> Markup {
    let (Learning { rounds, passed }, lifetimes) = (learning, learning.lifetimes());
    let curves = survival::estimates(rounds, &lifetimes);
    let words = Wording { share: "Share yet to pass (0 to 1)", censoring: "ran out of tries" };
    html! {
        h3 { "Learnability" }
        p { "How many rounds it took to get past the checkpoints, by the condition that each participant learnt against." }
        (chapter.show([survival::plot(chapter, rounds, &curves, words)]))
        (medians(learning))
        p {
            "Log-rank test: "
            @match log_rank(std::slice::from_ref(&lifetimes), rounds.conditions.len()) {
                Ok(test) => (phrases::chi_squared("χ²", &test)),
                Err(why) => span.undefined { "undefined: " (why) },
            }
            ". It, the curves and the medians treat running out of tries as censoring."
        }
        (means(&rounds.conditions, &[passed]))
    }
}

/// A mean would count those who ran out of tries as having passed then.
pub fn medians(learning: &Learning) -> Markup {
    let (rounds, lifetimes) = (&learning.rounds, learning.lifetimes());
    let curves = survival::estimates(rounds, &lifetimes);
    let row = |(group, condition): (usize, &String)| {
        let own = Vec::from_iter(lifetimes.iter().copied().filter(|it| it.group == group));
        let middle =
            median(&curves[group]).map_or("fewer than half passed".into(), phrases::number);
        vec![
            cell(condition),
            cell(own.len()),
            cell(own.iter().filter(|it| it.has_ended).count()),
            cell(middle),
        ]
    };
    table(
        ["Condition", "Participants", "Passed", "Median rounds"],
        rounds.conditions.iter().enumerate().map(row),
    )
}
