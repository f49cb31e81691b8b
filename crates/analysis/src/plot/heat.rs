use maud::html;

use super::{INK, NARROW, Plot, TOP, colour, frame, label_across, label_up, tenths};

const ROW: f64 = 21.0;

/// A grid of counts, each shaded by its size. `rows` run from the bottom up, with a name and a count for each column.
pub(crate) fn heat(title: &str, [across, up]: [&str; 2], rows: &[(String, Vec<u32>)]) -> Plot {
    let (left, right, bottom) = (84.0, NARROW - 16.0, TOP + ROW * rows.len() as f64);
    let columns = rows.first().map_or(0, |(_, counts)| counts.len());
    let (width, most) = (
        (right - left) / columns.max(1) as f64,
        rows.iter().flat_map(|it| &it.1).copied().max().unwrap_or(0).max(1),
    );
    let middle = |column: usize| tenths(left + width * (column as f64 + 0.5));
    let body = html! {
        @for (at, (name, counts)) in rows.iter().rev().enumerate() {
            @let top = TOP + ROW * at as f64;
            text x=(left - 6.0) y=(top + 15.0) text-anchor="end" { (name) }
            @for (column, count) in counts.iter().enumerate() {
                @let share = f64::from(*count) / f64::from(most);
                rect x=(tenths(left + width * column as f64)) y=(top) width=(tenths(width)) height=(ROW) stroke="white" fill=(colour(1)) fill-opacity=(format!("{:.2}", 0.04 + 0.86 * share)) {}
                @if *count > 0 && width > 7.0 * most.to_string().len() as f64 {
                    text x=(middle(column)) y=(top + 15.0) text-anchor="middle" font-size="10" fill=(INK) { (count) }
                }
            }
        }
        @for column in (0..columns).step_by(columns.div_ceil(11).max(1)) { text x=(middle(column)) y=(bottom + 17.0) text-anchor="middle" { (column) } }
        (label_across(across, [left, right], bottom + 34.0))
        (label_up(up, [TOP, bottom]))
    };
    frame(title, [NARROW, bottom + 44.0], body)
}
