//! Answers that were given after each round, against that round's difficulty.

use std::collections::{BTreeMap, BTreeSet};

use tightrope_study::protocol::Item;

use super::{Chapter, counted};
use crate::{
    plot::{self, Axis, NARROW, Plot, Point, Series, Style},
    results::{EVERYONE, Questionnaire},
    statistics::Summary,
};

/// There is none unless the item is on a scale, and was asked after rounds.
pub fn by_level(chapter: Chapter, asked: &Questionnaire, item: &Item) -> Option<Plot> {
    let range = item.scale.range().filter(|_| !item.expected.is_check())?;
    let (mut series, mut scatter) = (Vec::new(), Vec::new());
    for (at, condition) in asked.conditions.iter().enumerate() {
        let mut bins: BTreeMap<u32, Vec<[f64; 2]>> = BTreeMap::new();
        let mut raters = BTreeSet::new();
        for own in asked.replies(condition, item).chunk_by(|a, b| a.participant == b.participant) {
            let rounds =
                Vec::from_iter(chapter.cohort.included[own[0].participant].record.rounds());
            let mut rated = Vec::from_iter(own.iter().filter_map(|it| {
                Some([rounds.get(it.round? as usize)?.1.difficulty, it.value.as_f64()?])
            }));
            rated.sort_by(|a, b| a[0].total_cmp(&b[0]));
            for alike in rated.chunk_by(|a, b| tenth(a[0]) == tenth(b[0])) {
                bins.entry(tenth(alike[0][0]))
                    .or_default()
                    .push([0, 1].map(|side| summary(alike, side).mean));
                raters.insert(own[0].participant);
            }
        }
        let point = |means: &Vec<[f64; 2]>| {
            let rating = summary(means, 1);
            Point {
                x: summary(means, 0).mean,
                y: rating.mean,
                interval: rating.estimate().ok().map(|it| [it.low, it.high]),
            }
        };
        let name =
            counted(if condition == EVERYONE { "Everyone" } else { condition }, raters.len());
        series.push(Series {
            name,
            style: chapter.style(&asked.conditions, at),
            points: bins.values().map(point).collect(),
        });
        scatter.push(Vec::from_iter(bins.into_values().flatten()));
    }
    let label = format!("Rating ({} to {})", range[0], range[1]);
    let axes = [
        Axis::unit("Difficulty of the round (0 to 1)"),
        Axis { label: &label, range, least_step: 1.0 },
    ];
    let (title, style) = (
        format!("Ratings by level: “{}”", item.text),
        Style { scatter: &scatter, ..Style::default() },
    );
    let note = "Each faint point is a participant's mean within a tenth of the difficulty scale. Lines join the means of those points, with 95% intervals.";
    scatter
        .iter()
        .any(|it| !it.is_empty())
        .then(|| plot::styled_lines(&title, NARROW, axes, &series, &style).noted(note))
}

fn tenth(difficulty: f64) -> u32 {
    (9.999 * difficulty) as u32
}

fn summary(points: &[[f64; 2]], side: usize) -> Summary {
    Summary::of(points.iter().map(|it| it[side]))
}
