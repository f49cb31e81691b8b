//! How soon people got past the checkpoints.

use maud::{Markup, html};

use super::{Chapter, cell, means, phrases, table};
use crate::{
    results::Learning,
    statistics::survival::{kaplan_meier, log_rank, median},
};

pub fn section(chapter: Chapter, learning: &Learning) -> Markup {
    let (Learning { rounds, passed }, lifetimes) = (learning, learning.lifetimes());
    let row = |(group, condition): (usize, &String)| {
        let own = Vec::from_iter(lifetimes.iter().copied().filter(|it| it.group == group));
        let middle =
            median(&kaplan_meier(&own)).map_or("fewer than half passed".into(), phrases::number);
        vec![
            cell(condition),
            cell(own.len()),
            cell(own.iter().filter(|it| it.has_ended).count()),
            cell(middle),
        ]
    };
    html! {
        h3 { "Learnability" }
        p { "How many rounds it took to get past the checkpoints, by the condition that each participant learnt against." }
        (chapter.show([chapter.boxes(rounds, [0.0; 2], |_| None)]))
        (table(["Condition", "Participants", "Passed", "Median rounds"], rounds.conditions.iter().enumerate().map(row)))
        p {
            "Log-rank test: "
            @match log_rank(std::slice::from_ref(&lifetimes), rounds.conditions.len()) {
                Ok(test) => (phrases::chi_squared("χ²", &test)),
                Err(why) => span.undefined { "undefined: " (why) },
            }
            ". It and the medians treat running out of tries as censoring. The means take those rounds as they stand."
        }
        (means(&rounds.conditions, &[rounds, passed]))
    }
}
