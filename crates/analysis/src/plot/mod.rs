//! Plots as SVG that stands alone: each has its own key and fonts. Its caption is kept apart.

mod boxes;
mod heat;
mod lines;
mod pieces;
mod stacks;

use maud::{Markup, html};

pub use self::lines::{Axis, Point, Series, lines};
pub(crate) use self::{
    boxes::{Group, boxes},
    heat::heat,
    lines::{Style, styled_lines},
    pieces::{Piece, pieces},
    stacks::{Stack, diverging_colours, stacks},
};

pub const INK: &str = "#231c36";
const RULE: &str = "#dcdae4";
/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#666666", "#b3a200"];
/// Tell lines apart in black and white.
const DASHES: [&str; 5] = ["none", "7 3", "2 3", "9 3 2 3", "12 4"];
/// A generous width for one letter.
const LETTER: f64 = 6.8;
/// Leaves room for the mark of a simulation.
const TOP: f64 = 22.0;
const LINE_HEIGHT: f64 = 18.0;

pub const NARROW: f64 = 400.0;
pub(crate) const WIDE: f64 = 816.0;

pub struct Plot {
    pub title: String,
    /// What the marks are, and what is counted.
    pub note: String,
    size: [f64; 2],
    body: Markup,
}

impl Plot {
    #[must_use]
    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn is_narrow(&self) -> bool {
        self.size[0] == NARROW
    }

    /// It may be saved and shown alone, so it must itself say if bots played.
    pub fn svg(&self, is_simulated: bool) -> String {
        let ([width, height], mark) = (self.size, if is_simulated { "Simulated: " } else { "" });
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height)
                role="img" aria-label={ (mark) (self.title) } font-family="Arial, Helvetica, sans-serif" font-size="12" fill=(INK) {
                rect width=(width) height=(height) fill="white" {}
                @if is_simulated { text x=(width - 16.0) y="14" text-anchor="end" font-size="11" font-style="italic" { "Simulated" } }
                (self.body)
            }
        };
        svg.into_string()
    }
}

pub fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

pub fn dashes(index: usize) -> &'static str {
    DASHES[index % DASHES.len()]
}

/// Maps values onto pixels.
#[derive(Clone, Copy)]
struct Scale {
    values: [f64; 2],
    pixels: [f64; 2],
}

impl Scale {
    fn at(&self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.values, self.pixels);
        let share = if high > low { ((value - low) / (high - low)).clamp(0.0, 1.0) } else { 0.5 };
        tenths(start + share * (end - start))
    }

    /// At most about seven round values, `least_step` or more apart.
    fn ticks(&self, least_step: f64) -> Vec<f64> {
        let [low, high] = self.values;
        let rough = ((high - low) / 7.0).max(least_step).max(1e-6);
        let unit = libm::exp10(libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * unit).into_iter().find(|it| *it >= rough);
        let step = step.unwrap_or(10.0 * unit);
        let ticks = (0..12).map(|index| ((low / step - 1e-9).ceil() + f64::from(index)) * step);
        ticks.filter(|it| *it <= high + 1e-9).map(|it| (it * 1e6).round() / 1e6 + 0.0).collect()
    }
}

fn tenths(value: f64) -> f64 {
    (10.0 * value).round() / 10.0
}

/// Text that fits `width`, without the control characters that XML forbids.
fn fit(text: &str, width: f64) -> String {
    let mut letters = text.chars().map(|it| if it.is_control() { ' ' } else { it });
    let mut fitted = String::from_iter(letters.by_ref().take((width / LETTER).round() as usize));
    if letters.next().is_some() {
        fitted.pop();
        fitted.push('…');
    }
    fitted
}

/// The room that the longest label needs, up to `most`.
fn label_width<'a>(labels: impl Iterator<Item = &'a str>, most: f64) -> f64 {
    (LETTER * labels.map(|it| it.chars().count()).max().unwrap_or(0) as f64).min(most)
}

/// Entries of a swatch and a name, in rows from `top`. Returns them with their lower edge.
fn key<'a>(
    entries: impl Iterator<Item = (Markup, &'a str)>,
    width: f64,
    top: f64,
) -> (Markup, f64) {
    let (mut x, mut y) = (12.0, top + LINE_HEIGHT);
    let mut place = |name: &str| {
        let room = 40.0 + LETTER * name.chars().count() as f64;
        if x + room > width && x > 12.0 {
            (x, y) = (12.0, y + LINE_HEIGHT);
        }
        x += room;
        format!("translate({} {y})", tenths(x - room))
    };
    let markup = html! {
        @for (swatch, name) in entries {
            @let name = fit(name, width - 60.0);
            g transform=(place(&name)) { (swatch) text x="28" y="4" { (name) } }
        }
    };
    (markup, y + 14.0)
}

fn frame(title: &str, size: [f64; 2], body: Markup) -> Plot {
    Plot { title: fit(title, 2000.0), note: String::new(), size, body }
}

fn label_across(label: &str, [left, right]: [f64; 2], y: f64) -> Markup {
    html! { text x=(left.midpoint(right)) y=(y) text-anchor="middle" { (fit(label, right - left + 120.0)) } }
}

fn label_up(label: &str, [top, bottom]: [f64; 2]) -> Markup {
    html! { text transform={ "translate(18 " (top.midpoint(bottom)) ") rotate(-90)" } text-anchor="middle" { (fit(label, bottom - top + 90.0)) } }
}

/// The place of one of many points across a band from -1 to 1. Steps of the golden ratio fill it evenly.
fn jitter(index: usize) -> f64 {
    2.0 * (0.5 + 0.618_034 * index as f64).fract() - 1.0
}
