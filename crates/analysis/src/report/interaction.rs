//! The means of a factorial design's cells.

use super::{axis, counted};
use crate::{
    plot::{self, Axis, NARROW, Plot, Point, Series, Style},
    results::{Cohort, Measure},
};

/// The last factor runs across, and there is a line for each combination of the others.
pub fn plot(cohort: &Cohort, measure: &Measure) -> Option<Plot> {
    let (factors, fit) = (cohort.factors(), cohort.factorial(measure).ok()?);
    let ((across, categories), others) =
        factors.split_last().filter(|(_, others)| !others.is_empty())?;
    let mut names = vec![String::new()];
    for (factor, levels) in others {
        names = names
            .iter()
            .flat_map(|name| levels.iter().map(move |level| format!("{name}, {factor}: {level}")))
            .collect();
    }
    let (mut scatter, covariates) = (vec![Vec::new(); names.len()], cohort.covariates_of(measure));
    for (condition, values) in measure.conditions.iter().zip(&measure.values) {
        let cell = factors.iter().try_fold(0, |cell, (factor, levels)| {
            Some(
                cell * levels.len()
                    + levels.iter().position(|it| Some(*it) == cohort.level(condition, factor))?,
            )
        });
        let Some(cell) = cell else { continue };
        let fitted = values
            .iter()
            .enumerate()
            .filter(|(at, _)| covariates.iter().all(|it| it.values[*at].is_some()));
        scatter[cell / categories.len()].extend(
            fitted.filter_map(|(_, value)| Some([(cell % categories.len()) as f64, (*value)?])),
        );
    }
    let series = fit.means.chunks(categories.len()).enumerate().map(|(style, means)| Series {
        name: counted(&names[style][2..], scatter[style].len()),
        style,
        points: (0..)
            .zip(means)
            .map(|(at, it)| Point {
                x: f64::from(at),
                y: it.value,
                interval: Some([it.low, it.high]),
            })
            .collect(),
    });
    let values = scatter
        .iter()
        .flatten()
        .map(|it| it[1])
        .chain(fit.means.iter().flat_map(|it| [it.low, it.high]));
    let (range, label) =
        ([values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max)], axis(measure));
    let axes = [
        Axis { label: across, range: [-0.5, categories.len() as f64 - 0.5], least_step: 1.0 },
        Axis { label: &label, range, least_step: 0.0 },
    ];
    let style = Style {
        categories: &Vec::from_iter(categories.iter().map(|it| it.as_str())),
        scatter: &scatter,
        ..Style::default()
    };
    let title =
        format!("Interaction plot of {}: {}", measure.label, cohort.factor_names().join(" × "));
    let adjusted = if covariates.is_empty() { "" } else { ", adjusted for the covariates," };
    let note = format!(
        "Lines join the means{adjusted} with the model's 95% intervals. Each faint point is a participant."
    );
    Some(plot::styled_lines(&title, NARROW, axes, &Vec::from_iter(series), &style).noted(note))
}
