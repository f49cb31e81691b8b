//! Square grids of tiles. `x` grows to the right and `y` downwards.

use serde::Serialize;

/// One of the four ways to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Direction {
    /// Towards smaller `y`.
    Up,
    /// Towards larger `y`.
    Down,
    /// Towards smaller `x`.
    Left,
    /// Towards larger `x`.
    Right,
}

impl Direction {
    /// All four, in the order that breaks ties.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The change in `x` and `y` of one step.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    /// The way back.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// A place on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Tile {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Tile {
    /// The neighbour in `direction`.
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self { x: self.x + dx, y: self.y + dy }
    }

    /// Steps to `other` if there were no walls.
    pub const fn manhattan(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

/// A value for each tile of a square.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Grid<T> {
    width: i32,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A square of `width` tiles a side, all holding `value`.
    pub fn filled(width: u16, value: T) -> Self {
        Self { width: width.into(), values: vec![value; usize::from(width).pow(2)] }
    }

    /// Tiles a side.
    pub fn width(&self) -> u16 {
        self.width as u16
    }

    /// The value at `tile`, or `None` outside the square.
    pub fn get(&self, tile: Tile) -> Option<T> {
        self.position(tile).map(|position| self.values[position])
    }

    /// Changes the value at `tile`. Outside the square it does nothing.
    pub fn set(&mut self, tile: Tile, value: T) {
        if let Some(position) = self.position(tile) {
            self.values[position] = value;
        }
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<T> {
        let width = self.width;
        (0..width).flat_map(move |y| (0..width).map(move |x| Tile { x, y }))
    }

    fn position(&self, tile: Tile) -> Option<usize> {
        let inside = (0..self.width).contains(&tile.x) && (0..self.width).contains(&tile.y);
        inside.then(|| (tile.y * self.width + tile.x) as usize)
    }
}

impl Grid<bool> {
    /// Whether `tile` is inside the square and set.
    pub fn has(&self, tile: Tile) -> bool {
        self.get(tile) == Some(true)
    }
}
