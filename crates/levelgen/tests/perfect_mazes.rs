//! Mazes are checked from their walls alone, with an independent search.

use pathfinding::prelude::{bfs, bfs_reach};
use proptest::{prelude::*, test_runner::RngSeed};
use tightrope_determinism::Seed;
use tightrope_levelgen::{
    grid::{Direction, Grid, Tile},
    maze::Maze,
};

fn grow(width: u16, winding: f64, seed: u64) -> Maze {
    Maze::grow(width, winding, &mut Seed::new(seed).stream("walls", 0)).expect("a valid width")
}

fn neighbours(maze: &Maze, tile: Tile) -> Vec<Tile> {
    maze.exits(tile).map(|way| tile.step(way)).collect()
}

fn search(maze: &Maze, from: Tile, to: Tile) -> Vec<Tile> {
    bfs(&from, |tile| neighbours(maze, *tile), |tile| *tile == to).expect("a route")
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_width_gives_a_walled_tree_over_all_cells(seed: u64, winding in 0.0..=1.0) {
        for width in (5..=117).step_by(2) {
            let maze = grow(width, winding, seed);
            let floor: Vec<_> =
                Grid::filled(width, ()).tiles().filter(|tile| maze.is_floor(*tile)).collect();
            let onward = |tile: &Tile| [Direction::Right, Direction::Down].map(|way| tile.step(way));
            let edges = floor.iter().flat_map(onward).filter(|tile| maze.is_floor(*tile)).count();
            let reached = bfs_reach(Maze::START, |tile| neighbours(&maze, *tile)).count();
            let inner = 1..i32::from(width) - 1;

            prop_assert_eq!(reached, floor.len());
            prop_assert_eq!(edges, floor.len() - 1);
            prop_assert_eq!(floor.len(), 2 * usize::from(width / 2).pow(2) - 1);
            prop_assert!(maze.cells().all(|cell| maze.is_floor(cell)));
            prop_assert!(floor.iter().all(|tile| inner.contains(&tile.x) && inner.contains(&tile.y)));
        }
    }

    #[test]
    fn no_cell_is_farther_than_the_farthest(seed: u64, half in 2..12_u16) {
        let maze = grow(2 * half + 1, 0.6, seed);
        let longest = maze.cells().map(|cell| search(&maze, Maze::START, cell).len()).max();
        prop_assert_eq!(Some(search(&maze, Maze::START, maze.farthest()).len()), longest);
    }

    #[test]
    fn routes_agree_with_a_search(seed: u64, origin in 0..64_usize) {
        let maze = grow(17, 0.6, seed);
        let from = maze.cells().nth(origin).unwrap();
        prop_assert_eq!(maze.way_home(from).collect::<Vec<_>>(), search(&maze, from, Maze::START));
        for to in maze.cells() {
            let path = search(&maze, from, to);
            let steps = path.len() as u32 - 1;
            let route = maze.route(from, to, steps).unwrap();
            prop_assert_eq!(route.steps, steps);
            prop_assert_eq!(route.first.map(|way| from.step(way)), path.get(1).copied());
            prop_assert!(steps == 0 || maze.route(from, to, steps - 1).is_none());
        }
    }
}

#[test]
fn the_seed_decides_the_maze() {
    assert_eq!(grow(21, 0.6, 1), grow(21, 0.6, 1));
    assert_ne!(grow(21, 0.6, 1), grow(21, 0.6, 2));
}

#[test]
fn impossible_widths_are_refused() {
    for width in [0, 3, 12, 1003] {
        assert!(Maze::grow(width, 0.6, &mut Seed::new(1).stream("walls", 0)).is_err());
    }
}
