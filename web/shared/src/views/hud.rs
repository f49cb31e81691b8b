//! The parts that every game's HUD is made of.

use macroquad::math::{IVec2, ivec2};

use super::Effects;
use crate::{
    scene::{Piece, Scene},
    sound::sounds,
};

/// Where the HUD's first panel goes.
pub const ORIGIN: IVec2 = ivec2(4, 4);
/// From here on, the time left shows in red and is counted aloud.
pub const LOW_SECONDS: u32 = 10;

sounds! {
    HURRY Square 0.06 [(81, 81, 60)];
}

/// Sounds each of a round's last seconds.
#[derive(Default)]
pub struct Countdown {
    seconds_left: u32,
}

impl Countdown {
    pub fn tick(&mut self, seconds_left: u32, effects: &mut Effects) {
        let before = std::mem::replace(&mut self.seconds_left, seconds_left);
        if seconds_left < before && seconds_left <= LOW_SECONDS {
            effects.sound(&HURRY);
        }
    }
}

/// A dark ground for figures to stand out on, with a rim that shows against the dark.
pub fn panel(at: IVec2, size: IVec2, scene: &mut Scene) {
    let (rim, opacity) = if scene.high_contrast { ('w', 1.0) } else { ('3', 0.85) };
    scene.rectangle(at + 1, size - 2, 'k').fade(opacity);
    for edge in [0, 1] {
        scene.rectangle(at + ivec2(1, edge * (size.y - 1)), ivec2(size.x - 2, 1), rim);
        scene.rectangle(at + ivec2(edge * (size.x - 1), 1), ivec2(1, size.y - 2), rim);
    }
}

/// It beats when life `is_low`.
pub fn heart(at: IVec2, is_low: bool, clock: u32, scene: &mut Scene) -> &mut Piece {
    scene.tile("heart", at).squash(-i32::from(is_low && clock % 40 < 8))
}

/// A row of `all` hearts, of which `left` are lit.
pub fn hearts(at: IVec2, (left, all): (i32, i32), clock: u32, scene: &mut Scene) {
    for number in 0..all {
        let piece = heart(at + ivec2(10 * number, 0), left == 1 && number == 0, clock, scene);
        if number >= left {
            piece.tint('3');
        }
    }
}

pub fn score(at: IVec2, points: u64, scene: &mut Scene) {
    scene.tile("star", at);
    scene.number(&points.to_string(), at + ivec2(11, 0), 'y');
}

pub fn time_left(at: IVec2, seconds: u32, scene: &mut Scene) {
    scene.number(&format!("{}:{:02}", seconds / 60, seconds % 60), at, time_colour(seconds));
}

pub fn time_colour(seconds: u32) -> char {
    if seconds <= LOW_SECONDS { 'r' } else { 'w' }
}
