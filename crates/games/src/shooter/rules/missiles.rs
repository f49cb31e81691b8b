//! The small things that fly: enemies' bullets, the owl's shots and pick-ups.

use serde::Serialize;

use super::geometry::Point;
use crate::shooter::tuning::*;

/// An enemy's bullet. It flies straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bullet {
    /// Its centre.
    pub at: Point,
    /// How far it moves in a tick.
    pub velocity: Point,
    /// Its kind.
    pub shape: Shape,
    /// Tells it from the others.
    pub id: u32,
    /// The tick on which it was fired.
    pub fired: u32,
    pub(super) damage: i32,
    pub(super) is_grazing: bool,
}

/// A kind of bullet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Shape {
    /// A moth's, small and round.
    Mote,
    /// A hornet's, fast and sharp.
    Sting,
    /// A leader's or the General's, large and slow.
    Orb,
}

/// One of the owl's shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shot {
    /// Its centre.
    pub at: Point,
    /// How far it moves in a tick.
    pub velocity: Point,
}

/// Something to collect. It falls, and flies to the owl once it is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pickup {
    /// Its centre.
    pub at: Point,
    /// How far it moved in the last tick.
    pub velocity: Point,
    /// What it is.
    pub gift: Gift,
}

/// A kind of pick-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Gift {
    /// Points, and more time for the chain.
    Firefly,
    /// Wider fire.
    Feather,
    /// Health.
    Heart,
}

impl Shape {
    pub(in crate::shooter) fn radius(self) -> i32 {
        [2, 2, 3][self as usize] * PIXEL
    }

    pub(super) fn damage(self) -> i32 {
        [9, 11, 13][self as usize]
    }

    /// In percent.
    pub(super) fn speed(self) -> i32 {
        [100, 130, 85][self as usize]
    }
}

impl Pickup {
    pub(super) fn new(gift: Gift, at: Point) -> Self {
        Self { at, velocity: Point::default(), gift }
    }

    pub(super) fn drift(&mut self, owl: Point) {
        self.velocity = match self.at.is_within(MAGNET_REACH, owl) {
            true => (owl - self.at).with_length(MAGNET_SPEED),
            false => Point::new(0, PICKUP_FALL),
        };
        self.at += self.velocity;
    }
}
