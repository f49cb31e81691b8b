//! Perfect mazes, made by the Growing Tree algorithm.
//!
//! A maze is an odd number of tiles wide, walls included. A *cell* is a tile whose coordinates
//! are both odd. The algorithm keeps a list of active cells, starting with [`Maze::START`]. It
//! takes one, carves through to a neighbouring cell that is still solid and adds that to the
//! list; a cell with no such neighbour leaves the list. The floor is therefore a tree, with
//! exactly one route between any two tiles.

use tightrope_determinism::Stream;

use crate::grid::{Direction, Grid, Tile};

/// A perfect maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// `None` for a wall.
    floor: Grid<Option<Branch>>,
}

/// Where a floor tile hangs in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Branch {
    depth: u32,
    homeward: Direction,
}

/// The way from one floor tile to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Its length in tiles.
    pub steps: u32,
    /// Its first step, unless the two tiles are the same.
    pub first: Option<Direction>,
}

/// A width that no maze can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a maze cannot be {0} tiles wide; use an odd number from 5 to 1001")]
pub struct WidthError(u16);

impl Maze {
    /// The top left cell, which is the root of the tree.
    pub const START: Tile = Tile { x: 1, y: 1 };

    /// Grows a maze `width` tiles a side.
    ///
    /// `winding` is the chance of carrying on from the newest active cell instead of a random
    /// one: 1 gives long corridors, and 0 many short dead ends.
    pub fn grow(width: u16, winding: f64, stream: &mut Stream) -> Result<Self, WidthError> {
        if !(5..=1001).contains(&width) || width.is_multiple_of(2) {
            return Err(WidthError(width));
        }
        let mut floor = Grid::filled(width, None);
        floor.set(Self::START, Some(Branch { depth: 0, homeward: Direction::Up }));
        let mut active = vec![(Self::START, 0)];
        while let Some(newest) = active.len().checked_sub(1) {
            let chosen = if stream.chance(winding) { newest } else { stream.index(active.len()) };
            let (cell, depth) = active[chosen];
            let is_solid = |way: &Direction| floor.get(cell.step(*way).step(*way)) == Some(None);
            let ways: Vec<Direction> = Direction::ALL.into_iter().filter(is_solid).collect();
            let Some(way) = stream.pick(&ways) else {
                active.remove(chosen);
                continue;
            };
            let (gap, next, homeward) = (cell.step(way), cell.step(way).step(way), way.opposite());
            floor.set(gap, Some(Branch { depth: depth + 1, homeward }));
            floor.set(next, Some(Branch { depth: depth + 2, homeward }));
            active.push((next, depth + 2));
        }
        Ok(Self { floor })
    }

    /// Tiles a side.
    pub fn width(&self) -> u16 {
        self.floor.width()
    }

    /// Whether `tile` can be walked on.
    pub fn is_floor(&self, tile: Tile) -> bool {
        self.branch(tile).is_some()
    }

    /// The ways that lead from `tile` onto floor.
    pub fn exits(&self, tile: Tile) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |way| self.is_floor(tile.step(*way)))
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Tile> + use<> {
        self.floor.tiles().filter(|tile| tile.x % 2 == 1 && tile.y % 2 == 1)
    }

    /// Steps from the start to `tile`, or `None` for a wall.
    pub fn depth(&self, tile: Tile) -> Option<u32> {
        self.branch(tile).map(|branch| branch.depth)
    }

    /// The tiles from `tile` back to the start, both included. A wall gives none.
    pub fn way_home(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        std::iter::successors(self.is_floor(tile).then_some(tile), |tile| {
            let branch = self.branch(*tile).filter(|branch| branch.depth > 0)?;
            Some(tile.step(branch.homeward))
        })
    }

    /// The cell with the longest route from the start.
    pub fn farthest(&self) -> Tile {
        self.cells().max_by_key(|cell| self.depth(*cell)).unwrap_or(Self::START)
    }

    /// The route between two floor tiles, unless it is longer than `limit`.
    ///
    /// Both ends climb towards the start until they meet, so the cost is the route's length.
    pub fn route(&self, mut from: Tile, mut to: Tile, limit: u32) -> Option<Route> {
        let (mut steps, mut first_climb, mut last_descent) = (0, None, None);
        loop {
            let (here, there) = (self.branch(from)?, self.branch(to)?);
            if from == to {
                return Some(Route { steps, first: first_climb.or(last_descent) });
            }
            if steps == limit {
                return None;
            }
            if here.depth >= there.depth {
                first_climb.get_or_insert(here.homeward);
                from = from.step(here.homeward);
            } else {
                last_descent = Some(there.homeward.opposite());
                to = to.step(there.homeward);
            }
            steps += 1;
        }
    }

    fn branch(&self, tile: Tile) -> Option<Branch> {
        self.floor.get(tile).flatten()
    }
}
