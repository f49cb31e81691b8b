//! The one limit on flashing, for the whole screen and for a sprite that blinks white.

use tightrope_games::TICKS_PER_SECOND;

/// Just over a third of a second, so that no second holds a fourth.
const LEAST_GAP: u32 = TICKS_PER_SECOND / 3 + 1;

/// Something that flashes when asked to, but never more than three times a second.
#[derive(Clone, Copy, Default)]
pub struct Flash {
    /// Ticks until it may flash again.
    wait: u32,
}

impl Flash {
    /// Returns whether it has begun, which it does not if the last was too recent.
    pub fn start(&mut self) -> bool {
        let is_allowed = self.wait == 0;
        if is_allowed {
            self.wait = LEAST_GAP;
        }
        is_allowed
    }

    pub fn tick(&mut self) {
        self.wait = self.wait.saturating_sub(1);
    }

    /// Whether one that lasts `ticks` is showing.
    pub fn is_lit(self, ticks: u32) -> bool {
        self.wait + ticks > LEAST_GAP
    }
}
