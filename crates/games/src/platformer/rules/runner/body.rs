//! A runner on plain ground in two parts: what decides its motion, and what decides its enemies'.

use super::Runner;
use crate::platformer::rules::Point;

/// Its place, its speed, and a byte for each of its flags and timers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Body(i32, i32, i32, i32, u64);

#[derive(PartialEq, Eq)]
pub struct Time(i32, u128);

impl Runner {
    pub fn body(&self) -> Body {
        let [grounded, bounced, jumping] =
            [self.is_grounded, self.has_bounced, self.was_jumping].map(u8::from);
        let Self { at, speed, coyote_time, jump_buffer, least_lift, most_lift, .. } = *self;
        let bytes =
            [grounded, bounced, jumping, coyote_time, jump_buffer, least_lift, most_lift, 0];
        Body(at.x, at.y, speed.x, speed.y, u64::from_le_bytes(bytes))
    }

    pub fn time(&self) -> Time {
        Time(self.clock, self.stomped)
    }

    /// The same runner, with every enemy beaten.
    pub fn unopposed(self) -> Self {
        Self { stomped: u128::MAX, ..self }
    }

    /// The same runner, so many `ticks` later and with another body.
    pub fn after(&self, ticks: i32, Body(x, y, across, up, bytes): Body) -> Self {
        let [grounded, bounced, jumping, coyote_time, jump_buffer, least_lift, most_lift, _] =
            bytes.to_le_bytes();
        Self {
            at: Point { x, y },
            speed: Point { x: across, y: up },
            is_grounded: grounded == 1,
            has_bounced: bounced == 1,
            was_jumping: jumping == 1,
            clock: self.clock + ticks,
            coyote_time,
            jump_buffer,
            least_lift,
            most_lift,
            ..*self
        }
    }
}
