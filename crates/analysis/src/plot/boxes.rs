use maud::{Markup, html};

use super::{
    INK, NARROW, Plot, RULE, Scale, TOP, colour, fit, frame, jitter, label_across, label_width,
    tenths,
};
use crate::statistics::Quartiles;

const ROW: f64 = 42.0;

pub struct Group<'a> {
    pub name: &'a str,
    /// Picks its colour.
    pub style: usize,
    /// One for each participant.
    pub values: Vec<f64>,
    /// A value to compare them with.
    pub mark: Option<f64>,
}

/// A point for each value and a box for each group, with whiskers to the last values within the
/// fences. The axis takes in `span` as well as the values.
pub(crate) fn boxes(title: &str, axis: &str, groups: &[Group], span: [f64; 2]) -> Plot {
    let labels = label_width(groups.iter().map(|it| it.name), 140.0).max(76.0);
    let values = extent(groups.iter().flat_map(|it| &it.values).copied().chain(span));
    let x = Scale { values, pixels: [labels + 30.0, NARROW - 22.0] };
    let bottom = TOP + ROW * groups.len() as f64;
    let body = html! {
        @for tick in x.ticks(0.0) {
            path d={ "M" (x.at(tick)) " " (TOP) "V" (bottom) } stroke=(RULE) {}
            text x=(x.at(tick)) y=(bottom + 16.0) text-anchor="middle" { (tick) }
        }
        (label_across(axis, x.pixels, bottom + 34.0))
        @for (index, Group { name, style, values, mark }) in groups.iter().enumerate() {
            g transform={ "translate(0 " (TOP + ROW * (index as f64 + 0.5)) ")" } {
                text x=(labels + 16.0) y="-2" text-anchor="end" { (fit(name, labels)) }
                text x=(labels + 16.0) y="11" text-anchor="end" font-size="10" { (values.len()) " participant" @if values.len() != 1 { "s" } }
                @if let Some(quartiles) = Quartiles::of(values) { (one_box(values, quartiles, x, colour(*style))) }
                @if let Some(mark) = mark {
                    path d={ "M" (x.at(*mark)) " -21v42" } stroke=(INK) stroke-dasharray="2 2" stroke-width="1.5" {}
                }
            }
        }
    };
    frame(title, [NARROW, bottom + 44.0], body).noted("Each point is a participant. Boxes show the median and the quartiles, and whiskers reach up to 1.5 interquartile ranges beyond them.")
}

fn one_box(values: &[f64], quartiles: Quartiles, x: Scale, colour: &str) -> Markup {
    let [low, high] = quartiles.fences();
    let [least, most] =
        extent(values.iter().copied().filter(|it| (low..=high).contains(it))).map(|it| x.at(it));
    let [lower, median, upper] =
        [quartiles.lower, quartiles.median, quartiles.upper].map(|it| x.at(it));
    html! {
        g fill=(colour) fill-opacity=(tenths((4.0 / (values.len() as f64).sqrt()).clamp(0.1, 0.7))) {
            @for (index, value) in values.iter().enumerate() { circle cx=(x.at(*value)) cy=(tenths(13.0 * jitter(index))) r="2.5" {} }
        }
        g stroke=(INK) fill="none" {
            path d={ "M" (least) " -5v10m0 -5H" (lower) "M" (most) " -5v10m0 -5H" (upper) "M" (lower) " -9H" (upper) "v18H" (lower) "z" } {}
            path d={ "M" (median) " -9v18" } stroke-width="2.5" {}
        }
    }
}

fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}
