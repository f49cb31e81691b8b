//! The rockets that go up over a win.

use macroquad::math::{Vec2, vec2};

use super::Effects;
use crate::sound::sounds;

/// Each one's tick, where it bursts, and its colours.
const ROCKETS: [(u32, Vec2, &str); 7] = [
    (14, vec2(-70.0, -30.0), "yw"),
    (26, vec2(64.0, -44.0), "cw"),
    (40, vec2(-30.0, -62.0), "pw"),
    (52, vec2(86.0, 4.0), "gw"),
    (66, vec2(-88.0, 10.0), "ow"),
    (78, vec2(26.0, -56.0), "yw"),
    (92, vec2(-52.0, -40.0), "cw"),
];

sounds! {
    BANG Noise 0.07 [(100, 72, 140)];
}

#[derive(Default)]
pub struct Fireworks {
    /// Since the round was won.
    pub ticks: u32,
}

impl Fireworks {
    /// They burst round `centre` for as long as the round `is_won`.
    pub fn tick(&mut self, is_won: bool, centre: Vec2, effects: &mut Effects) {
        self.ticks = if is_won { self.ticks.saturating_add(1) } else { 0 };
        for (_, offset, colours) in ROCKETS.into_iter().filter(|it| it.0 == self.ticks) {
            effects.burst(centre + offset, colours, 34, 2.4);
            effects.animate("sparkle", centre + offset, colours.as_bytes()[0].into(), 12, 2.2);
            effects.sound(&BANG);
        }
    }
}
