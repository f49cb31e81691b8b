//! How long people chose to play.

use maud::{Markup, html};

use super::{Chapter, axis, cell, counted, phrases::number, table};
use crate::{
    plot::{self, Axis, NARROW, Plot, Point, Series, Style},
    results::{Measure, Persistence},
    statistics::survival::{Survival, kaplan_meier, median},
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
    let (curves, groups) = (estimates(persistence, time), time.groups());
    // More bands than two hide the curves.
    let has_bands = curves.len() <= 2;
    let series = |(at, curve): (usize, &Vec<Survival>)| {
        let mut points = vec![Point { x: 0.0, y: 1.0, interval: has_bands.then_some([1.0; 2]) }];
        for step in curve {
            let before = Point { x: step.time, ..points[points.len() - 1] };
            points.extend([
                before,
                Point { x: step.time, y: step.share, interval: has_bands.then_some(step.interval) },
            ]);
        }
        Series {
            name: counted(&time.conditions[at], groups[at].len()),
            style: chapter.style(&time.conditions, at),
            points,
        }
    };
    let censored = |curve: &Vec<Survival>| {
        Vec::from_iter(curve.iter().filter(|it| it.has_censored).map(|it| [it.time, it.share]))
    };
    let (label, longest) = (axis(time), groups.iter().flatten().copied().fold(1.0, f64::max));
    let across = Axis {
        label: &label,
        range: [0.0, longest],
        least_step: if time.unit == "rounds" { 1.0 } else { 0.0 },
    };
    let style = Style { ticks: &Vec::from_iter(curves.iter().map(censored)), ..Style::default() };
    let (title, series) = (
        format!("Kaplan-Meier curves of {}", time.label.to_lowercase()),
        Vec::from_iter(curves.iter().enumerate().map(series)),
    );
    let mut plot = plot::styled_lines(
        &title,
        NARROW,
        [across, Axis::unit("Share still playing (0 to 1)")],
        &series,
        &style,
    )
    .noted("An upright stroke marks where someone reached the cap, and was censored.");
    if has_bands {
        plot.note += " Bands are 95% intervals.";
    }
    plot
}

/// For each condition.
fn estimates(persistence: &Persistence, time: &Measure) -> Vec<Vec<Survival>> {
    let all = persistence.lifetimes(time);
    let curve = |group| {
        kaplan_meier(&Vec::from_iter(all.iter().map(|it| it.1).filter(|it| it.group == group)))
    };
    (0..time.conditions.len()).map(curve).collect()
}
