//! Symmetric shadowcasting, in whole numbers: whatever floor the hero can see could see the hero.

use tightrope_levelgen::grid::{Direction, Tile};

use crate::roguelike::tuning::LIGHT_RADIUS;

/// Tiles across for tiles along, as a fraction with a positive denominator.
type Slope = (i32, i32);

/// Calls `light` for every tile in sight of `eye`.
pub fn look(eye: Tile, is_wall: impl Fn(Tile) -> bool, mut light: impl FnMut(Tile)) {
    light(eye);
    for (dx, dy) in Direction::ALL.map(Direction::offset) {
        let tile = |row: i32, column: i32| Tile {
            x: eye.x + dx * row + dy * column,
            y: eye.y + dy * row + dx * column,
        };
        scan(1, (-1, 1), (1, 1), &|row, column| is_wall(tile(row, column)), &mut |row, column| {
            if row * row + column * column <= LIGHT_RADIUS * (LIGHT_RADIUS + 1) {
                light(tile(row, column));
            }
        });
    }
}

/// Lights one row of a quarter between two slopes, and then the rows behind each gap in it.
fn scan(
    row: i32,
    mut start: Slope,
    end: Slope,
    is_wall: &impl Fn(i32, i32) -> bool,
    light: &mut impl FnMut(i32, i32),
) {
    if row > LIGHT_RADIUS {
        return;
    }
    let first = (2 * row * start.0 + start.1).div_euclid(2 * start.1);
    let last = -(end.1 - 2 * row * end.0).div_euclid(2 * end.1);
    let mut after_wall = None;
    for column in first..=last {
        let (wall, edge) = (is_wall(row, column), (2 * column - 1, 2 * row));
        if wall || (column * start.1 >= row * start.0 && column * end.1 <= row * end.0) {
            light(row, column);
        }
        match (after_wall.replace(wall), wall) {
            (Some(true), false) => start = edge,
            (Some(false), true) => scan(row + 1, start, edge, is_wall, light),
            _ => {}
        }
    }
    if after_wall == Some(false) {
        scan(row + 1, start, end, is_wall, light);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tightrope_determinism::Seed;
    use tightrope_levelgen::grid::Grid;

    use super::*;

    fn lit_from(eye: Tile, open: &Grid<bool>) -> BTreeSet<Tile> {
        let mut lit = BTreeSet::new();
        look(eye, |tile| !open.has(tile), |tile| _ = lit.insert(tile));
        lit
    }

    #[test]
    fn sight_is_mutual_among_scattered_walls() {
        for seed in 0..8 {
            let (mut open, mut stream) = (Grid::filled(12, true), Seed::new(seed).stream("", 0));
            open.tiles().for_each(|tile| open.set(tile, stream.chance(0.8)));
            let floor = || open.tiles().filter(|tile| open.has(*tile));
            let pairs: BTreeSet<(Tile, Tile)> = floor()
                .flat_map(|eye| lit_from(eye, &open).into_iter().map(move |tile| (eye, tile)))
                .filter(|(_, tile)| open.has(*tile))
                .collect();
            assert!(pairs.len() > 10 * floor().count());
            assert!(pairs.iter().all(|(eye, tile)| pairs.contains(&(*tile, *eye))), "seed {seed}");
        }
    }

    #[test]
    fn a_pillar_is_seen_and_hides_what_is_behind_it() {
        let mut open = Grid::filled(20, true);
        open.set(Tile { x: 2, y: 0 }, false);
        let lit = lit_from(Tile { x: 0, y: 0 }, &open);
        let seen = [(2, 0), (3, 0), (0, 7), (0, 8)].map(|(x, y)| lit.contains(&Tile { x, y }));
        assert_eq!(seen, [true, false, true, false]);
    }
}
