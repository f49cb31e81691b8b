//! How long people chose to play.

use maud::{Markup, html};

use super::{
    Chapter, cell,
    phrases::number,
    survival::{self, Wording},
    table,
};
use crate::{
    plot::Plot,
    results::{Measure, Persistence},
    statistics::survival::{Survival, median},
};

pub fn section(chapter: Chapter, persistence: &Persistence) -> Markup {
    let Persistence { step, times, stopped, closed_tabs } = persistence;
    let by_time = times.each_ref().map(|time| estimates(persistence, time));
    let row = |((condition, values), closed): ((&String, Vec<f64>), &usize)| {
        let (all, stops) = (values.len(), values.iter().filter(|it| **it == 1.0).count());
        let place = times[0].conditions.iter().position(|it| it == condition);
        let medians = by_time.iter().map(|curves| {
            cell(place.and_then(|at| median(&curves[at])).map_or("beyond the cap".into(), number))
        });
        Vec::from_iter(
            [
                cell(condition),
                cell(all),
                cell(stops.saturating_sub(*closed)),
                cell(closed),
                cell(all - stops),
            ]
            .into_iter()
            .chain(medians),
        )
    };
    let header = [
        "Condition",
        "Participants",
        "Chose to stop",
        "Closed the tab",
        "Reached the cap",
        "Median rounds",
        "Median minutes",
    ];
    html! {
        h3 { "How long people played" @if let Some(step) = step { ": " (step) } }
        (chapter.show(times.iter().map(|time| curves(chapter, persistence, time)).chain(times.iter().map(|time| chapter.boxes(time, [0.0; 2], |_| None)))))
        (table(header, stopped.conditions.iter().zip(stopped.groups()).zip(closed_tabs).map(row)))
        p.note { "Closing the tab counts as stopping. The curves, their medians and the log-rank test treat the cap as censoring. Means, boxes and other tests take a capped time as it stands, and so understate it." }
    }
}

pub fn curves(chapter: Chapter, persistence: &Persistence, time: &Measure) -> Plot {
    let words = Wording { share: "Share still playing (0 to 1)", censoring: "reached the cap" };
    survival::plot(chapter, time, &estimates(persistence, time), words)
}

fn estimates(persistence: &Persistence, time: &Measure) -> Vec<Vec<Survival>> {
    let lifetimes = persistence.lifetimes(time).into_iter().map(|it| it.1);
    survival::estimates(time, &Vec::from_iter(lifetimes))
}
