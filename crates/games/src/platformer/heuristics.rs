//! A segment's heuristics of difficulty, for a model that was fitted to people's ratings.

use tightrope_levelgen::{
    grid::Tile,
    heuristics::{Findings, Heuristics},
};

use super::{
    rules::{
        World,
        column::{Column, SOLIDS},
        level::{Level, Piece},
    },
    solver,
    tuning::{ROWS, TILE},
};

const ENEMIES: &[u8] = b"bhwf";

/// `failure` is the share of bots that fail it. `None` if the solver does.
pub fn of_segment(columns: &[Column], failure: f64) -> Option<Heuristics> {
    let disarm = |letter: u8| match letter {
        b'C' => b'X',
        _ if ENEMIES.contains(&letter) => b'-',
        _ => letter,
    };
    let harmless: Vec<Column> =
        columns.iter().map(|column| Column::new(&column.letters.map(disarm))).collect();
    let tiles = |rows: &dyn Fn(&Column) -> u32| -> Vec<Tile> {
        let all = (0..).zip(columns).flat_map(|(x, it)| (0..ROWS as i32).map(move |y| (x, y, it)));
        all.filter(|(_, y, it)| rows(it) >> y & 1 == 1).map(|(x, y, _)| Tile { x, y }).collect()
    };
    let enemies = tiles(&|column| column.mask(ENEMIES) | column.mask(b"C"));
    let hazards = tiles(&|column| column.spikes | column.thorns | u32::from(column.solid & 1 == 0));
    let solid = tiles(&|column| column.mask(SOLIDS)).len() as f64;
    // Some segments need an enemy to bounce on, and a proof would try every timing.
    let level = Level::new(&[Piece::Segment(harmless.clone())]);
    let needs_no_enemy = (0..level.perches.len()).all(|leg| solver::vet(&level, leg).is_ok());
    let peaceful = needs_no_enemy.then(|| path(&harmless)).flatten().unwrap_or_default();
    let solution = path(columns)?;
    let findings = Findings::new(&solution)
        .without_enemies(&peaceful)
        .enemies(&enemies)
        .hazards(&hazards)
        .density(solid / (ROWS * columns.len()) as f64)
        .bot_failure(failure);
    Some(findings.heuristics())
}

/// The tiles of the segment that the solver passes through.
fn path(columns: &[Column]) -> Option<Vec<Tile>> {
    let level = Level::new(&[Piece::Segment(columns.to_vec())]);
    let (inputs, place) = (solver::prove(&level, false)?, level.pieces[0].0.clone());
    let (mut world, mut path) = (World::new(level, 1), Vec::new());
    for buttons in inputs {
        world.step(buttons, &mut Vec::new());
        let at = world.runner.at;
        if place.contains(&at.x) {
            path.push(Tile { x: (at.x - place.start) / TILE, y: at.y / TILE });
        }
    }
    path.dedup();
    Some(path)
}
