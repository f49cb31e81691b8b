use maud::{Markup, html};

use super::{INK, Plot, RULE, Scale, TITLE_HEIGHT, colour, dashes, frame, key};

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

pub struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: Option<[f64; 2]>,
}

/// A line to compare with, from one point to another.
pub type Guide = [[f64; 2]; 2];

pub(crate) fn lines(
    title: &str,
    width: f64,
    [across, up]: [Axis; 2],
    series: &[Series],
    guide: Option<Guide>,
) -> Plot {
    let (left, right, bottom) = (54.0, width - 16.0, TITLE_HEIGHT + HEIGHT);
    let x = Scale { values: across.range, pixels: [left + 8.0, right - 8.0] };
    let y = Scale { values: up.range, pixels: [bottom, TITLE_HEIGHT] };
    let entry = |it: &'_ Series| stroke(it.style, "0,0 22,0");
    let (key, height) = key(series.iter().map(|it| (entry(it), &*it.name)), width, bottom + 38.0);
    let body = html! {
        @for tick in y.ticks(up.least_step) {
            path d={ "M" (left) " " (y.at(tick)) "H" (right) } stroke=(RULE) {}
            text x=(left - 6.0) y=(y.at(tick) + 4.0) text-anchor="end" { (tick) }
        }
        @for tick in x.ticks(across.least_step) {
            text x=(x.at(tick)) y=(bottom + 17.0) text-anchor="middle" { (tick) }
        }
        text x=(f64::midpoint(left, right)) y=(bottom + 34.0) text-anchor="middle" { (across.label) }
        text transform={ "translate(18 " (bottom - HEIGHT / 2.0) ") rotate(-90)" } text-anchor="middle" { (up.label) }
        @if let Some([from, to]) = guide {
            path d={ "M" (x.at(from[0])) " " (y.at(from[1])) "L" (x.at(to[0])) " " (y.at(to[1])) } stroke=(INK) stroke-dasharray="1 3" {}
        }
        @for Series { style, points, .. } in series {
            @let edge = |side: usize| points.iter().filter_map(move |it| Some((it.x, it.interval?[side])));
            polygon points=(trace(edge(0).chain(edge(1).rev()), x, y)) fill=(colour(*style)) opacity="0.14" {}
        }
        @for Series { style, points, .. } in series {
            (stroke(*style, &trace(points.iter().map(|it| (it.x, it.y)), x, y)))
            @for point in points.iter().filter(|_| points.len() <= MOST_DOTS) {
                circle cx=(x.at(point.x)) cy=(y.at(point.y)) r="2.6" fill=(colour(*style)) {}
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
