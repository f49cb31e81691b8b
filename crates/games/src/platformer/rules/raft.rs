//! Rafts are platforms that drift to and fro. Like enemies, they depend only on the clock.

use std::ops::RangeInclusive;

use super::{
    Point,
    column::{Column, bit},
};
use crate::platformer::tuning::{
    ACCELERATION, PERIOD, PHASE_PER_COLUMN, TILE, WALK_RANGE,
    raft::{LIFT_RANGE, PAUSE},
};

#[derive(Clone, Copy, Debug)]
pub struct Raft {
    column: i32,
    /// The ends of its path. A point is the middle of its upper edge.
    pub from: Point,
    pub to: Point,
}

impl Raft {
    /// The raft, if any, whose post is this tile. It is three tiles wide, and stops short of walls.
    pub fn posted_at(columns: &[Column], column: i32, row: i32) -> Option<Self> {
        let room = |side: i32| {
            let at = |step: &i32| columns.get(usize::try_from(column + side * step).ok()?);
            let is_clear = |step: &i32| at(step).is_some_and(|it| it.solid & bit(row) == 0);
            (1..=WALK_RANGE).take_while(is_clear).count() as i32 - 1
        };
        let place = |right: i32, up: i32| Point::of_tile(column + right, row + 1 + up);
        match columns[column as usize].letters[row as usize] {
            b'm' => Some(Self { column, from: place(-room(-1), 0), to: place(room(1), 0) }),
            b'l' => {
                let right = (-room(-1)).max(0) + room(1).min(0);
                Some(Self { column, from: place(right, 0), to: place(right, LIFT_RANGE) })
            }
            _ => None,
        }
    }

    /// The columns that it ever enters.
    pub fn haunt(&self) -> RangeInclusive<i32> {
        (self.from.x.min(self.to.x) / TILE - 1).max(0)..=self.from.x.max(self.to.x) / TILE + 1
    }

    pub fn position(&self, clock: i32) -> Point {
        const TRIP: i32 = PERIOD / 2 - PAUSE;
        let phase = (clock + self.column * PHASE_PER_COLUMN).rem_euclid(PERIOD);
        let time = (phase.min(PERIOD - phase) - PAUSE / 2).clamp(0, TRIP);
        let Point { x, y } = self.from.eased_to(self.to, time, TRIP);
        Point { x: x / ACCELERATION * ACCELERATION, y }
    }
}
