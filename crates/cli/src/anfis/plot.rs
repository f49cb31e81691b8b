//! Each network's output as a map over kills and damage, with its training rows on top.

use maud::{Markup, html};
use tightrope_adapt::fitting::Surface;
use tightrope_determinism::maths::lerp;
use tightrope_research::anfis::Study;

use crate::picture;

const CELLS: u32 = 80;
const SIDE: u32 = 240;
const MARGIN: u32 = 64;
/// Shades for each level.
const SHADES: f64 = 4.0;
/// Levels 1 to 5. They lighten steadily, so that they read in grey too.
const COLOURS: [[f64; 3]; 5] = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];

pub fn draw(studies: &[Study; 2]) -> String {
    let (pitch, legend) = (SIDE + MARGIN, 2 * (SIDE + MARGIN) + 24);
    let body = html! {
        @for (column, study) in (0..).zip(studies) {
            @for ((row, method), surface) in (0..).zip(["ANFIS", "ANN"]).zip(study.surfaces()) {
                g transform={ "translate(" (MARGIN + column * pitch) " " (40 + row * pitch) ")" } {
                    text y="-10" font-weight="bold" { (method) ", " (study.mode.name()) }
                    (panel(study, surface))
                }
            }
        }
        text x=(legend) y="30" font-weight="bold" { "Level" }
        @for level in 1..=5 {
            rect x=(legend) y=(160 - 24 * level) width="24" height="24" fill=(colour(level.into())) {}
            text x=(legend + 32) y=(177 - 24 * level) { (level) }
        }
    };
    picture::svg([legend + 90, 2 * pitch + 36], body)
}

fn panel(study: &Study, surface: &dyn Surface) -> Markup {
    let (domain, cell) = (surface.domain(), SIDE / CELLS);
    let most = domain.inputs_at([1.0; 2]);
    let shade = |column: u32, row: u32| {
        let shares = [column, CELLS - 1 - row].map(|it| (f64::from(it) + 0.5) / f64::from(CELLS));
        ((surface.output(domain.inputs_at(shares)) - 1.0) * SHADES).round() as usize
    };
    // One path for each shade keeps the file small.
    let mut paths = vec![String::new(); 4 * SHADES as usize + 1];
    for row in 0..CELLS {
        let (shades, mut left) = ((0..CELLS).map(|it| shade(it, row)).collect::<Vec<_>>(), 0);
        for run in shades.chunk_by(|a, b| a == b) {
            let width = run.len() as u32 * cell;
            paths[run[0]] += &format!("M{left} {}h{width}v{cell}h-{width}z", row * cell);
            left += width;
        }
    }
    let along = |axis: usize, value: f64| (f64::from(SIDE) * (value / most[axis]).min(1.0)).round();
    html! {
        @for (shade, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
            path d=(path) fill=(colour(1.0 + shade as f64 / SHADES)) shape-rendering="crispEdges" {}
        }
        g stroke="white" {
            @for row in &study.training {
                circle cx=(along(0, row.inputs[0])) cy=(f64::from(SIDE) - along(1, row.inputs[1])) r="3" fill=(colour(row.target)) {}
            }
        }
        @for quarter in 0..=4 {
            @let [kills, damage] = domain.inputs_at([f64::from(quarter) / 4.0; 2]).map(f64::round);
            text x=(quarter * SIDE / 4) y=(SIDE + 18) text-anchor="middle" { (kills) }
            text x="-8" y=(SIDE - quarter * SIDE / 4 + 4) text-anchor="end" { (damage) }
        }
        text x=(SIDE / 2) y=(SIDE + 35) text-anchor="middle" { "Enemies defeated" }
        text transform={ "translate(-34 " (SIDE / 2) ") rotate(-90)" } text-anchor="middle" { "Damage taken" }
    }
}

fn colour(level: f64) -> String {
    let below = (level as usize).clamp(1, 4);
    let mix =
        |it: usize| lerp(COLOURS[below - 1][it], COLOURS[below][it], level - below as f64) as u8;
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}
