//! Kaplan-Meier curves, for a time that some people never reach the end of.

use super::{Chapter, axis, counted};
use crate::{
    plot::{self, Axis, NARROW, Plot, Point, Series, Style},
    results::Measure,
    statistics::survival::{Lifetime, Survival, kaplan_meier},
};

/// What the curves mean.
pub struct Wording {
    /// The upright axis.
    pub share: &'static str,
    /// What someone did who was censored.
    pub censoring: &'static str,
}

/// For each of `time`'s conditions.
pub fn estimates(time: &Measure, lifetimes: &[Lifetime]) -> Vec<Vec<Survival>> {
    let curve = |group| {
        kaplan_meier(&Vec::from_iter(lifetimes.iter().copied().filter(|it| it.group == group)))
    };
    (0..time.conditions.len()).map(curve).collect()
}

pub fn plot(chapter: Chapter, time: &Measure, curves: &[Vec<Survival>], words: Wording) -> Plot {
    let groups = time.groups();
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
    let mut plot =
        plot::styled_lines(&title, NARROW, [across, Axis::unit(words.share)], &series, &style)
            .noted(format!(
                "An upright stroke marks where someone {}, and was censored.",
                words.censoring
            ));
    if has_bands {
        plot.note += " Bands are 95% intervals.";
    }
    plot
}
