//! Everyone moves along the centre lines of the corridors.

use serde::Serialize;
use tightrope_levelgen::{
    grid::{Direction, Tile},
    maze::Maze,
};

use crate::{
    TICKS_PER_SECOND,
    maze::tuning::{SLIDE_AHEAD, SLIDE_BACK, TILE},
};

/// A position finer than a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Point {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Point {
    /// The middle of `tile`.
    pub const fn centre(tile: Tile) -> Self {
        Self { x: tile.x * TILE, y: tile.y * TILE }
    }

    /// The nearest tile.
    pub const fn tile(self) -> Tile {
        Tile { x: (self.x + TILE / 2) / TILE, y: (self.y + TILE / 2) / TILE }
    }

    /// The position in tiles, where whole numbers are the middles of tiles.
    pub fn in_tiles(self) -> [f32; 2] {
        [self.x, self.y].map(|units| units as f32 / TILE as f32)
    }

    /// Units across plus units down. Under two tiles, this is the distance along the corridor.
    pub(crate) const fn gap(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// How far `other` lies in `direction`; negative if it is behind.
    pub(super) const fn ahead(self, direction: Direction, other: Self) -> i32 {
        let (dx, dy) = direction.offset();
        (other.x - self.x) * dx + (other.y - self.y) * dy
    }

    const fn shifted(self, direction: Direction, length: i32) -> Self {
        let (dx, dy) = direction.offset();
        Self { x: self.x + dx * length, y: self.y + dy * length }
    }
}

pub(super) fn units_a_tick(tiles_a_second: f64) -> i32 {
    (tiles_a_second * f64::from(TILE) / f64::from(TICKS_PER_SECOND)).round() as i32
}

/// Where a stride of `length` in the direction `wish` ends, and the way that it was last going.
///
/// A wish to turn just before or after an opening slides along the corridor into it.
pub(super) fn stride(
    maze: &Maze,
    from: Point,
    heading: Direction,
    wish: Direction,
    length: i32,
) -> Option<(Point, Direction)> {
    let tile = from.tile();
    let opens = |tile: Tile| maze.is_floor(tile) && maze.is_floor(tile.step(wish));
    let to_centre = from.ahead(wish, Point::centre(tile));
    if to_centre != 0 || from == Point::centre(tile) && opens(tile) {
        let length = if opens(tile) { length } else { length.min(to_centre) };
        return (length > 0).then(|| (from.shifted(wish, length), wish));
    }
    let (side, opening, distance) = Direction::ALL
        .into_iter()
        .filter(|side| *side != wish && *side != wish.opposite())
        .flat_map(|side| [(side, tile), (side, tile.step(side))])
        .filter(|(_, opening)| opens(*opening))
        .map(|(side, opening)| (side, opening, from.ahead(side, Point::centre(opening))))
        .filter(|(side, _, distance)| {
            (1..=if *side == heading { SLIDE_AHEAD } else { SLIDE_BACK }).contains(distance)
        })
        .min_by_key(|(_, _, distance)| *distance)?;
    Some(if distance >= length {
        (from.shifted(side, length), side)
    } else {
        (Point::centre(opening).shifted(wish, length - distance), wish)
    })
}
