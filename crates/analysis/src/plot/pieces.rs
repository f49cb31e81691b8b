use maud::{Markup, html};

use super::{Plot, RULE, TOP, WIDE, colour, fit, frame, tenths};

const ACROSS: usize = 4;
const GAP: f64 = 16.0;
const SOLID: &str = "#8f8aa3";

/// A part of a level.
pub struct Piece {
    pub lines: [String; 2],
    /// Its tiles, top row first.
    pub rows: Vec<String>,
    /// The tiles that block the way, and those that hurt.
    pub solid_and_harmful: [&'static str; 2],
    /// A count for each column, or none.
    pub counts: Vec<u32>,
}

/// Small maps, with a bar over each column that has a count.
pub(crate) fn pieces(title: &str, pieces: &[Piece]) -> Plot {
    let width = (WIDE - GAP) / ACROSS as f64 - GAP;
    let tile = |piece: &Piece| (width / piece.rows.first().map_or(1, String::len) as f64).min(14.0);
    let height =
        44.0 + pieces.iter().map(|it| tile(it) * it.rows.len() as f64).fold(0.0, f64::max).ceil();
    let most = pieces.iter().flat_map(|it| &it.counts).copied().max().unwrap_or(0).max(1);
    let body = html! {
        @for (at, piece) in pieces.iter().enumerate() {
            g transform={ "translate(" (GAP + (at % ACROSS) as f64 * (width + GAP)) " " (TOP + (at / ACROSS) as f64 * height) ")" } {
                text y="10" font-weight="bold" { (fit(&piece.lines[0], width + GAP)) }
                text y="24" font-size="11" { (fit(&piece.lines[1], 1.3 * width)) }
                g transform={ "translate(0 30) scale(" (tenths(tile(piece))) ")" } { (map(piece, most)) }
            }
        }
    };
    frame(title, [WIDE, TOP + pieces.len().div_ceil(ACROSS) as f64 * height], body)
}

/// A tile is one unit.
fn map(
    Piece { rows, solid_and_harmful: [solid, harmful], counts, .. }: &Piece,
    most: u32,
) -> Markup {
    let places = |kinds: &'static str| {
        let tiles = rows
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, tile)| (x, y, tile)));
        tiles.filter(move |(.., tile)| kinds.contains(*tile))
    };
    let height = rows.len() as f64;
    html! {
        rect width=(rows.first().map_or(0, String::len)) height=(height) fill="none" stroke=(RULE) stroke-width="0.15" {}
        path d=(String::from_iter(places(solid).map(|(x, y, _)| format!("M{x} {y}h1v1h-1z")))) fill=(SOLID) {}
        path d=(String::from_iter(places(harmful).map(|(x, y, _)| format!("M{x} {}l.5 -1l.5 1z", y + 1)))) {}
        @for (x, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            rect x=(x) width="1" height=(height) fill=(colour(1)) fill-opacity=(format!("{:.2}", 0.12 + 0.68 * f64::from(*count) / f64::from(most))) {}
        }
    }
}
