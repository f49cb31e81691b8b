//! Places within one room. With its walls a room has 121, so a set of them is one integer.

use std::ops::{BitAnd, BitOr, Sub};

use serde::Serialize;
use tightrope_levelgen::grid::{Direction, Tile};

/// Tiles a side, walls included.
pub const SIDE: i32 = 11;

/// A tile of a room, counted from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Spot(u8);

impl Spot {
    pub const COUNT: usize = (SIDE * SIDE) as usize;
    pub const CENTRE: Self = Self((SIDE * SIDE / 2) as u8);

    pub fn at(Tile { x, y }: Tile) -> Option<Self> {
        ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then(|| Self((y * SIDE + x) as u8))
    }

    /// The middle of a wall.
    pub fn door(side: Direction) -> Self {
        let (dx, dy) = side.offset();
        Self((i32::from(Self::CENTRE.0) + SIDE / 2 * (dy * SIDE + dx)) as u8)
    }

    /// Below [`Self::COUNT`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn tile(self) -> Tile {
        Tile { x: i32::from(self.0) % SIDE, y: i32::from(self.0) / SIDE }
    }

    pub fn shifted(self, (dx, dy): (i32, i32)) -> Option<Self> {
        let Tile { x, y } = self.tile();
        Self::at(Tile { x: x + dx, y: y + dy })
    }

    pub fn step(self, direction: Direction) -> Option<Self> {
        self.shifted(direction.offset())
    }

    /// The change in `x` and `y` that leads to `other`.
    pub fn gap(self, other: Self) -> (i32, i32) {
        let (from, to) = (self.tile(), other.tile());
        (to.x - from.x, to.y - from.y)
    }

    /// The eight spots round it.
    pub fn around(self) -> Spots {
        let square = (-1..=1).flat_map(|dy| [-1, 0, 1].map(|dx| self.shifted((dx, dy))));
        square.flatten().collect::<Spots>() - self.into()
    }

    pub fn manhattan(self, other: Self) -> u32 {
        self.tile().manhattan(other.tile())
    }
}

/// A set of spots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Spots(u128);

impl Spots {
    pub const NONE: Self = Self(0);
    /// The middle of each wall.
    pub const DOORS: Self = {
        let (centre, half) = (SIDE * SIDE / 2, SIDE / 2);
        Self(1 << half | 1 << (centre - half) | 1 << (centre + half) | 1 << (centre + half * SIDE))
    };
    /// All but the outer walls.
    pub const INSIDE: Self = {
        let (mut all, mut y) = (0, 1);
        while y < SIDE - 1 {
            all |= ((1 << (SIDE - 2)) - 1) << (y * SIDE + 1);
            y += 1;
        }
        Self(all)
    };

    pub fn has(self, spot: Spot) -> bool {
        self.0 >> spot.0 & 1 == 1
    }

    pub fn iter(mut self) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || {
            let first = (self != Self::NONE).then(|| Spot(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }

    /// Every spot one step from one of these. Past a side door it wraps round, but only to a wall.
    pub fn beside(self) -> Self {
        Self(self.0 << 1 | self.0 >> 1 | self.0 << SIDE | self.0 >> SIDE)
    }

    /// The spots at each distance from `from`, walking on these.
    pub fn rings(self, from: Spot) -> impl Iterator<Item = Self> {
        let mut unreached = self - from.into();
        std::iter::successors(Some(Self::from(from)), move |ring| {
            let next = ring.beside() & unreached;
            unreached = unreached - next;
            (next != Self::NONE).then_some(next)
        })
    }

    /// The first step of a shortest walk on these.
    pub fn step_towards(self, from: Spot, to: Spot) -> Option<Spot> {
        let steps = Self::from(from).beside();
        self.rings(to).find_map(|ring| (ring & steps).iter().next())
    }
}

impl From<Spot> for Spots {
    fn from(spot: Spot) -> Self {
        Self(1 << spot.0)
    }
}

impl<T: Into<Spots>> FromIterator<T> for Spots {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |all, part| all | part.into())
    }
}

impl BitOr for Spots {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Spots {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Spots {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
