//! A ledge crumbles soon after it is stood on, and later comes back.

use serde::Serialize;

use crate::platformer::tuning::{
    ROWS, RUN_SPEED, TILE,
    ledge::{FALLS_AFTER, RETURNS_AFTER},
};

/// A ledge is back before the runner can reach the column that shares its slot.
const SLOTS: usize = (RETURNS_AFTER * RUN_SPEED / TILE + 2) as usize;

/// The ledges that were stood on lately, and when. It is small, since a search copies it often.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cracks([(u16, u16); SLOTS]);

impl Cracks {
    /// The ticks since this ledge was first stood on, unless it is whole.
    pub fn age(&self, column: i32, row: i32, clock: i32) -> Option<i32> {
        let (tile, when) = self.0[column as usize % SLOTS];
        let age = i32::from((clock as u16).wrapping_sub(when));
        (tile == number(column, row) && age < RETURNS_AFTER).then_some(age)
    }

    /// Puts weight on a ledge. `None` if it has fallen, and otherwise whether it was whole.
    pub fn tread(&mut self, column: i32, row: i32, clock: i32) -> Option<bool> {
        match self.age(column, row, clock) {
            Some(age) => (age < FALLS_AFTER).then_some(false),
            None => {
                self.0[column as usize % SLOTS] = (number(column, row), clock as u16);
                Some(true)
            }
        }
    }

    pub fn postpone(&mut self, ticks: i32) {
        for (_, when) in self.0.iter_mut().filter(|(tile, _)| *tile != 0) {
            *when = when.wrapping_add(ticks as u16);
        }
    }
}

fn number(column: i32, row: i32) -> u16 {
    (1 + column * ROWS as i32 + row) as u16
}
