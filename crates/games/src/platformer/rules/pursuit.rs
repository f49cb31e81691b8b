//! In a chase, a wall of snow or lava follows the runner at a steady pace.

use serde::Serialize;

use crate::platformer::tuning::chase::{CLIMB_SLOWING, HEAD_START, LONGEST_LEAD};

/// What gives chase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pursuer {
    /// A wall of snow.
    Avalanche,
    /// A wave of lava.
    Lava,
}

pub struct Pursuit {
    pub pursuer: Pursuer,
    pub pace: i32,
    /// It comes no farther.
    pub end: i32,
}

/// How a chase stands. It starts afresh at each return to a pennant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Chase {
    /// How much of the longest lead the runner has lost.
    lost: i32,
    ticks: u8,
}

impl Pursuit {
    /// Where its front is, with the runner at `x`.
    pub fn front(&self, chase: Chase, x: i32) -> i32 {
        (x - LONGEST_LEAD + chase.lost).min(self.end)
    }

    /// Returns whether it has caught a runner who has just `moved` to `x`. It slows while they climb.
    pub fn advance(&self, chase: &mut Chase, x: i32, moved: i32, is_climbing: bool) -> bool {
        chase.ticks = chase.ticks.saturating_add(1);
        let pace = match is_climbing {
            _ if chase.ticks < HEAD_START => 0,
            true => self.pace / CLIMB_SLOWING,
            false => self.pace,
        };
        chase.lost = (chase.lost + pace - moved).max(0);
        self.front(*chase, x) >= x
    }
}
