use maud::html;

use super::{INK, Plot, Scale, TOP, WIDE, fit, frame, key, label_across, label_width, tenths};

const ROW: f64 = 22.0;

/// One bar, with a count for each part.
pub struct Stack {
    /// A line of text above it, which starts a group of bars.
    pub heading: Option<String>,
    pub label: String,
    pub counts: Vec<f64>,
}

/// Bars of shares. `parts` has each one's name and colour. Bars that diverge are lined up on the
/// middle of the parts. `counted` is the plural of what each count is of.
pub(crate) fn stacks(
    title: &str,
    counted: &str,
    parts: &[(String, String)],
    bars: &[Stack],
    diverges: bool,
) -> Plot {
    let labels = label_width(bars.iter().map(|it| &*it.label), 160.0);
    let values = [if diverges { -1.0 } else { 0.0 }, 1.0];
    let x = Scale { values, pixels: [labels + 36.0, WIDE - 110.0] };
    let mut top = TOP;
    let mut next_row = || {
        top += ROW;
        top - ROW
    };
    let rows = html! {
        @for Stack { heading, label, counts } in bars {
            @if let Some(heading) = heading { text x="12" y=(next_row() + 16.0) font-style="italic" { (fit(heading, WIDE)) } }
            @let total: f64 = counts.iter().sum();
            @let edge = |part: usize| {
                let before = |part: usize| counts[..part].iter().sum::<f64>();
                let middle = before(counts.len() / 2).midpoint(before(counts.len().div_ceil(2)));
                x.at((before(part) - if diverges { middle } else { 0.0 }) / total)
            };
            g transform={ "translate(0 " (next_row()) ")" } {
                text x=(labels + 24.0) y="14" text-anchor="end" { (fit(label, labels)) }
                @for (part, (_, colour)) in parts.iter().enumerate().filter(|(part, _)| counts[*part] > 0.0) {
                    @let width = tenths(edge(part + 1) - edge(part));
                    rect x=(edge(part)) y="1" width=(width) height="18" fill=(colour) stroke="white" {}
                    @if width > 32.0 {
                        text x=(tenths(edge(part) + width / 2.0)) y="14" text-anchor="middle" font-size="11" fill=(ink_on(colour)) {
                            ((100.0 * counts[part] / total).round()) "%"
                        }
                    }
                }
                @if diverges { path d={ "M" (x.at(0.0)) " -1v4m0 14v4" } stroke=(INK) {} }
                text x=(WIDE - 8.0) y="14" text-anchor="end" { (total + 0.0) " " (counted) }
            }
        }
    };
    let swatch = |colour: &str| html! { rect x="8" y="-6" width="14" height="12" fill=(colour) {} };
    let (key, height) =
        key(parts.iter().map(|(name, colour)| (swatch(colour), &**name)), WIDE, top + 38.0);
    let axis = html! {
        @for tick in x.ticks(0.2) { text x=(x.at(tick)) y=(top + 14.0) text-anchor="middle" { ((100.0 * tick.abs()).round()) } }
        (label_across(&format!("Share of {counted} (%)"), x.pixels, top + 32.0))
    };
    frame(title, [WIDE, height], html! { (rows) (axis) (key) })
}

fn ink_on(colour: &str) -> &'static str {
    let [_, red, green, blue] =
        u32::from_str_radix(&colour[1..], 16).unwrap_or(0).to_be_bytes().map(f64::from);
    if 0.3 * red + 0.59 * green + 0.11 * blue < 125.0 { "white" } else { INK }
}

/// From orange through grey to blue.
pub fn diverging_colours(count: usize) -> impl Iterator<Item = String> {
    const MIDDLE: [f64; 3] = [226.0, 224.0, 228.0];
    (0..count).map(move |index| {
        let lean = 2.0 * index as f64 / (count.max(2) - 1) as f64 - 1.0;
        let end = if lean < 0.0 { [213.0, 94.0, 0.0] } else { [0.0, 114.0, 178.0] };
        let [red, green, blue] =
            [0, 1, 2].map(|at| (MIDDLE[at] + lean.abs() * (end[at] - MIDDLE[at])) as u8);
        format!("#{red:02x}{green:02x}{blue:02x}")
    })
}
