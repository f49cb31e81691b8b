use std::ops::BitOr;

use serde::Serialize;
use tightrope_levelgen::grid::Direction;

/// The buttons that are down during one tick. Every game, device and bot shares this one pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Buttons(u16);

impl Buttons {
    /// Nothing is down.
    pub const NONE: Self = Self(0);
    /// Up on the pad.
    pub const UP: Self = Self(1);
    /// Down on the pad.
    pub const DOWN: Self = Self(2);
    /// Left on the pad.
    pub const LEFT: Self = Self(4);
    /// Right on the pad.
    pub const RIGHT: Self = Self(8);
    /// The main action.
    pub const A: Self = Self(16);
    /// The second action.
    pub const B: Self = Self(32);
    /// The third action.
    pub const C: Self = Self(1024);
    /// One button for each place in an inventory.
    pub const ITEMS: [Self; 4] = [Self(64), Self(128), Self(256), Self(512)];

    /// The buttons with these bits, as logs store them.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The bits that logs store.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether any of `others` is down.
    pub const fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// These buttons less `others`.
    #[must_use]
    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// 1 if right is down, -1 if left is, and 0 for both or neither.
    #[inline]
    pub(crate) fn across(self) -> i32 {
        i32::from(self.has(Self::RIGHT)) - i32::from(self.has(Self::LEFT))
    }

    /// The directions that are down.
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |direction| self.has((*direction).into()))
    }
}

impl BitOr for Buttons {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl From<Direction> for Buttons {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::UP,
            Direction::Down => Self::DOWN,
            Direction::Left => Self::LEFT,
            Direction::Right => Self::RIGHT,
        }
    }
}
