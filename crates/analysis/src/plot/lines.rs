use maud::{Markup, html};

use super::{
    INK, Plot, RULE, Scale, TOP, colour, dashes, fit, frame, jitter, key, label_across, label_up,
    tenths,
};

const HEIGHT: f64 = 210.0;
/// Longer lines have no dots.
const MOST_DOTS: usize = 40;

pub struct Axis<'a> {
    pub label: &'a str,
    pub range: [f64; 2],
    /// 1 for a count.
    pub least_step: f64,
}

impl<'a> Axis<'a> {
    /// From 0 to 1.
    pub fn unit(label: &'a str) -> Self {
        Self { label, range: [0.0, 1.0], least_step: 0.0 }
    }
}

pub struct Series {
    pub name: String,
    /// Picks its colour and dashes.
    pub style: usize,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: Option<[f64; 2]>,
}

/// A line to compare with, from one point to another.
pub type Guide = [[f64; 2]; 2];

/// What a plot of lines may have besides.
#[derive(Default)]
pub(crate) struct Style<'a> {
    pub guide: Option<Guide>,
    /// Names for x = 0, 1 and so on. Intervals are then bars and not bands, and the series stand a little apart.
    pub categories: &'a [&'a str],
    /// For each series, faint points behind it.
    pub scatter: &'a [Vec<[f64; 2]>],
    /// For each series, places that get a short upright stroke. Its own points then get no dots.
    pub ticks: &'a [Vec<[f64; 2]>],
}

pub fn lines(
    title: &str,
    width: f64,
    axes: [Axis; 2],
    series: &[Series],
    guide: Option<Guide>,
) -> Plot {
    styled_lines(title, width, axes, series, &Style { guide, ..Style::default() })
}

pub(crate) fn styled_lines(
    title: &str,
    width: f64,
    [across, up]: [Axis; 2],
    series: &[Series],
    style: &Style,
) -> Plot {
    let Style { guide, categories, scatter, ticks } = *style;
    let shift = |index: usize| {
        if categories.is_empty() {
            0.0
        } else {
            20.0 * index as f64 - 10.0 * (series.len() - 1) as f64
        }
    };
    let (left, right, bottom) = (54.0, width - 16.0, TOP + HEIGHT);
    let x = Scale { values: across.range, pixels: [left + 8.0, right - 8.0] };
    let y = Scale { values: up.range, pixels: [bottom, TOP] };
    let entry = |it: &'_ Series| stroke(it.style, "0,0 22,0");
    let (key, height) = key(series.iter().map(|it| (entry(it), &*it.name)), width, bottom + 38.0);
    let body = html! {
        @for tick in y.ticks(up.least_step) {
            path d={ "M" (left) " " (y.at(tick)) "H" (right) } stroke=(RULE) {}
            text x=(left - 6.0) y=(y.at(tick) + 4.0) text-anchor="end" { (tick) }
        }
        @for tick in x.ticks(across.least_step).into_iter().filter(|_| categories.is_empty()) {
            text x=(x.at(tick)) y=(bottom + 17.0) text-anchor="middle" { (tick) }
        }
        @for (at, name) in (0..).zip(categories) {
            text x=(x.at(f64::from(at))) y=(bottom + 17.0) text-anchor="middle" { (fit(name, (right - left) / categories.len() as f64)) }
        }
        (label_across(across.label, [left, right], bottom + 34.0))
        (label_up(up.label, [TOP, bottom]))
        @if let Some([from, to]) = guide {
            path d={ "M" (x.at(from[0])) " " (y.at(from[1])) "L" (x.at(to[0])) " " (y.at(to[1])) } stroke=(INK) stroke-dasharray="1 3" {}
        }
        @for (index, (series, points)) in series.iter().zip(scatter).enumerate() {
            g fill=(colour(series.style)) fill-opacity="0.3" {
                @for (at, [across, up]) in points.iter().enumerate() { circle cx=(tenths(x.at(*across) + shift(index) + 6.0 * jitter(at))) cy=(y.at(*up)) r="2" {} }
            }
        }
        @for Series { style, points, .. } in series.iter().filter(|_| categories.is_empty()) {
            @let edge = |side: usize| points.iter().filter_map(move |it| Some((it.x, it.interval?[side])));
            polygon points=(trace(edge(0).chain(edge(1).rev()), x, y)) fill=(colour(*style)) opacity="0.12" {}
        }
        @for (index, Series { style, points, .. }) in series.iter().enumerate() {
            g transform={ "translate(" (shift(index)) " 0)" } fill=(colour(*style)) {
                (stroke(*style, &trace(points.iter().map(|it| (it.x, it.y)), x, y)))
                @for point in points.iter().filter(|_| points.len() <= MOST_DOTS && ticks.is_empty()) {
                    circle cx=(x.at(point.x)) cy=(y.at(point.y)) r=(if categories.is_empty() { 2.6 } else { 4.0 }) {}
                    @if let Some([low, high]) = point.interval.filter(|_| !categories.is_empty()) {
                        path d={ "M" (x.at(point.x)) " " (y.at(low)) "m-4 0h8m-4 0V" (y.at(high)) "m-4 0h8" } fill="none" stroke=(colour(*style)) stroke-width="1.5" {}
                    }
                }
                @for [across, up] in ticks.get(index).into_iter().flatten() {
                    path d={ "M" (x.at(*across)) " " (y.at(*up)) "m0 -5v10" } stroke=(colour(*style)) stroke-width="1.5" {}
                }
            }
        }
        (key)
    };
    frame(title, [width, height], body)
}

fn trace(points: impl Iterator<Item = (f64, f64)>, x: Scale, y: Scale) -> String {
    Vec::from_iter(points.map(|(across, up)| format!("{},{}", x.at(across), y.at(up)))).join(" ")
}

fn stroke(style: usize, points: &str) -> Markup {
    html! {
        polyline points=(points) fill="none" stroke=(colour(style)) stroke-width="2" stroke-dasharray=(dashes(style)) {}
    }
}
