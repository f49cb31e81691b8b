use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{INK, NARROW, Plot, RULE, Scale, TITLE_HEIGHT, colour, fit, frame, label_width};
use crate::statistics::Quartiles;

const ROW: f64 = 32.0;

/// A box for each group, with whiskers to the last values within the fences. The axis takes in
/// `span` as well as the values. `mark` gives a value to compare each group with.
pub(crate) fn boxes(
    title: &str,
    names: &[String],
    groups: &[Vec<f64>],
    span: [f64; 2],
    mark: impl Fn(usize) -> Option<f64>,
) -> Plot {
    let labels = label_width(names.iter().map(String::as_str), 140.0);
    let values = extent(groups.iter().flatten().copied().chain(span));
    let x = Scale { values, pixels: [labels + 30.0, NARROW - 22.0] };
    let bottom = TITLE_HEIGHT + ROW * groups.len() as f64;
    let body = html! {
        @for tick in x.ticks(0.0) {
            path d={ "M" (x.at(tick)) " " (TITLE_HEIGHT) "V" (bottom) } stroke=(RULE) {}
            text x=(x.at(tick)) y=(bottom + 16.0) text-anchor="middle" { (tick) }
        }
        @for (index, (name, group)) in names.iter().zip(groups).enumerate() {
            g transform={ "translate(0 " (TITLE_HEIGHT + ROW * (index as f64 + 0.5)) ")" } {
                text x=(labels + 16.0) y="4" text-anchor="end" { (fit(name, labels)) }
                @if let Some(quartiles) = Quartiles::of(group) { (one_box(group, quartiles, x, colour(index))) }
                @if let Some(mark) = mark(index) {
                    path d={ "M" (x.at(mark)) " -16v32" } stroke=(INK) stroke-dasharray="2 2" stroke-width="1.5" {}
                }
            }
        }
    };
    frame(title, [NARROW, bottom + 26.0], body)
}

fn one_box(values: &[f64], quartiles: Quartiles, x: Scale, colour: &str) -> Markup {
    let [low, high] = quartiles.fences();
    let (inside, outliers): (Vec<f64>, Vec<f64>) =
        values.iter().partition(|it| (low..=high).contains(it));
    let [least, most] = extent(inside.into_iter()).map(|it| x.at(it));
    let [lower, median, upper] =
        [quartiles.lower, quartiles.median, quartiles.upper].map(|it| x.at(it));
    html! {
        g stroke=(colour) stroke-width="1.5" fill="none" {
            path d={ "M" (least) " -5v10m0 -5H" (lower) "M" (most) " -5v10m0 -5H" (upper) } {}
            path d={ "M" (lower) " -9H" (upper) "v18H" (lower) "z" } fill=(colour) fill-opacity="0.25" {}
            path d={ "M" (median) " -9v18" } stroke-width="3" {}
            @for place in BTreeSet::from_iter(outliers.iter().map(|it| x.at(*it).round() as i32)) {
                circle cx=(place) r="2.5" {}
            }
        }
    }
}

fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}
