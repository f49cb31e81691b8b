//! Posts the Pigs of an even plan, so that its mazes are about as hard as each other.
//!
//! A Pig does most harm near a fork or a corner, where players stop to think. Its post's *exposure*
//! counts those.

use tightrope_levelgen::{grid::Tile, maze::Maze};

use crate::maze::{
    Plan,
    tuning::{
        SAFE_STEPS,
        exposure::{CORNER, FORK, PER_ODD_CELL, REACH, usual_cells},
    },
};

/// The one of these mazes with the least exposure and the most usual route, and its posts.
pub fn evenest(mazes: impl Iterator<Item = Maze>, plan: &Plan) -> (Maze, Vec<Tile>) {
    let posted = mazes.map(|maze| {
        let (posts, cost) = post(&maze, plan);
        (cost, maze, posts)
    });
    let (_, maze, posts) = posted.min_by_key(|it| it.0).expect("there is a candidate");
    (maze, posts)
}

/// Posts at equal steps along the direct route, from the target back, and what they cost.
fn post(maze: &Maze, plan: &Plan) -> (Vec<Tile>, i32) {
    let route: Vec<Tile> = maze.way_home(maze.farthest()).step_by(2).collect();
    let cells = route.iter().take_while(|it| maze.depth(**it) >= Some(SAFE_STEPS)).count();
    let count = cells.min(plan.pigs as usize);
    let places = (0..count).map(|pig| (2 * pig + 1) * cells / (2 * count));
    let exposed: i32 = places.clone().map(|at| exposure(maze, &route, at)).sum();
    let oddness = PER_ODD_CELL * (cells as i32 - usual_cells(plan.grid)).abs();
    (places.map(|at| route[at]).collect(), exposed + oddness)
}

/// `route` runs from the target back.
fn exposure(maze: &Maze, route: &[Tile], at: usize) -> i32 {
    let delay = |place: usize| match (place.checked_sub(1), route.get(place + 1)) {
        (Some(_), Some(_)) if maze.exits(route[place]).count() > 2 => FORK,
        (Some(next), Some(last)) if route[next].x != last.x && route[next].y != last.y => CORNER,
        _ => 0,
    };
    let met = (0..=at + 1).rev().zip(REACH);
    met.map(|(place, weight)| weight * delay(place)).sum()
}
