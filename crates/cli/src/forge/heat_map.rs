//! The archive as a picture: usable segments in each cell, beside a few of them.

use std::collections::BTreeMap;

use maud::{Markup, html};
use tightrope_analysis::plot::INK;
use tightrope_levelgen::segments::{Cell, Graph, Node, Style};

use crate::picture;

const CELL: u32 = 12;
const MARGIN: u32 = 56;
const TILE: u32 = 7;
const EXAMPLES: usize = 6;
/// For one to four segments in a cell.
const HEAT: [&str; 4] = ["#c6dbef", "#86b6dd", "#4287c4", "#1b4f93"];

/// The tiles that are threats, prizes, structures, platforms and air. The rest is ground.
pub type Legend<'a> = [&'a str; 5];

pub fn draw(graph: &Graph, style: &Style, legend: Legend) -> String {
    let side = CELL * (style.resolution + 1);
    let mut counts: BTreeMap<Cell, usize> = BTreeMap::new();
    graph.nodes.iter().for_each(|node| *counts.entry(node.cell).or_default() += 1);
    let corner = |[across, up]: Cell| (MARGIN + across * CELL, MARGIN + side - (up + 1) * CELL);
    let examples = far_apart(&graph.nodes);
    let rows = &examples[0].rows;
    let (pitch_x, pitch_y) = (rows[0].len() as u32 * TILE + 24, rows.len() as u32 * TILE + 40);
    let (left, bottom) = (2 * MARGIN + side, MARGIN + side);
    let (width, height) =
        (left + 2 * pitch_x.max(190), (bottom + MARGIN).max(MARGIN + 3 * pitch_y));

    let body = html! {
        text x=(MARGIN) y="24" font-size="16" font-weight="bold" {
            (graph.game) ": " (graph.nodes.len()) " usable segments in " (counts.len()) " cells"
        }
        text x=(MARGIN) y="45" { "Segments in a cell" }
        @for (index, colour) in (0..).zip(HEAT) {
            rect x=(MARGIN + 140 + 40 * index) y="34" width=(CELL) height=(CELL) fill=(colour) {}
            text x=(MARGIN + 156 + 40 * index) y="45" { (index + 1) }
        }
        rect x=(MARGIN) y=(MARGIN) width=(side) height=(side) fill="#f4f4f6" {}
        @for (cell, count) in &counts {
            rect x=(corner(*cell).0) y=(corner(*cell).1) width=(CELL - 1) height=(CELL - 1) fill=(HEAT[count.min(&HEAT.len()) - 1]) {}
        }
        g text-anchor="middle" {
            @for quarter in 0..=4 {
                @let (along, share) = (quarter * style.resolution * CELL / 4, f64::from(quarter) / 4.0);
                text x=(MARGIN + along) y=(bottom + 16) { (share * style.axes[0].max) }
                text x=(MARGIN - 4) y=(bottom - along) text-anchor="end" { (share * style.axes[1].max) }
            }
            text x=(MARGIN + side / 2) y=(bottom + 38) font-weight="bold" { (graph.axes[0]) }
            text transform={ "translate(14 " (MARGIN + side / 2 + 50) ") rotate(-90)" } font-weight="bold" { (graph.axes[1]) }
        }
        @for ((index, letter), node) in (0..).zip('A'..).zip(examples) {
            @let (x, y) = corner(node.cell);
            circle cx=(x + CELL / 2) cy=(y + CELL / 2) r="9" fill="#ffd75a" stroke=(INK) {}
            text x=(x + CELL / 2) y=(y + CELL - 1) text-anchor="middle" font-weight="bold" { (letter) }
            g transform={ "translate(" (left + index % 2 * pitch_x.max(190)) " " (MARGIN + index / 2 * pitch_y) ")" } {
                text y="-6" { (letter) ": cell " (node.cell[0]) ", " (node.cell[1]) }
                (segment(node, legend))
            }
        }
    };
    picture::svg([width, height], body)
}

fn segment(node: &Node, legend: Legend) -> Markup {
    html! {
        rect width=(node.rows[0].len() as u32 * TILE) height=(node.rows.len() as u32 * TILE) fill="#e3f1fb" {}
        @for (y, row) in (0..).zip(&node.rows) {
            @for (x, tile) in (0..).zip(row.chars()).filter(|(_, tile)| !legend[4].contains(*tile)) {
                rect x=(x * TILE) y=(y * TILE) width=(TILE) height=(TILE) fill=(colour(tile, legend)) {}
            }
        }
    }
}

fn colour(tile: char, legend: Legend) -> &'static str {
    let kind = legend.iter().position(|tiles| tiles.contains(tile));
    kind.map_or("#573627", |kind| ["#dc3f57", "#e8b730", "#3c8754", "#c69c69"][kind])
}

/// The first node, then again and again the one farthest from those already picked.
fn far_apart(nodes: &[Node]) -> Vec<&Node> {
    let mut picked = vec![&nodes[0]];
    while picked.len() < EXAMPLES.min(nodes.len()) {
        let gap = |a: &Node, b: &Node| {
            a.cell[0].abs_diff(b.cell[0]).pow(2) + a.cell[1].abs_diff(b.cell[1]).pow(2)
        };
        let farthest =
            nodes.iter().max_by_key(|node| picked.iter().map(|other| gap(node, other)).min());
        picked.extend(farthest);
    }
    picked
}
