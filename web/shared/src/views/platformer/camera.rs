//! The camera looks ahead of the fox, and holds still on a lair.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use tightrope_games::platformer::Sight;

use super::{TILE, pixels};
use crate::views::Glide;

/// The share of the way to its mark that it covers each tick.
const EASE: f32 = 0.2;
/// How far ahead of the fox it looks: at least, and at a run.
const LOOK_AHEAD: (f32, f32) = (30.0, 64.0);
const LOOK_EASE: f32 = 0.035;
const LAIR_EASE: f32 = 0.1;
const TURNING_EASE: f32 = 0.07;
/// What even a narrow screen shows behind the fox, where the way may lead back.
const ROOM_TO_TURN: f32 = 6.5 * TILE as f32;
/// It shows this much before the level's start, so that the fox does not begin under a thumb.
const THUMB_ROOM: i32 = 3 * TILE;

#[derive(Default)]
pub struct Camera {
    /// Where it thinks the fox is, and how far ahead of that it looks.
    follow: Glide,
    /// The middle of the latest lair, and how far from 0 to 1 it has settled on that.
    lair: Glide,
    /// From 0 to 1, how much it allows for a way that may lead back to the left.
    turning_back: f32,
}

impl Camera {
    pub fn new(sight: &Sight) -> Self {
        let follow = Glide::still(vec2(pixels(sight.position()).x, LOOK_AHEAD.0));
        Self { follow, ..Self::default() }
    }

    pub fn tick(&mut self, sight: &Sight) {
        let look = match pixels(sight.speed()).x {
            1.0.. => LOOK_AHEAD.1,
            ..-1.0 => -LOOK_AHEAD.0,
            _ => self.follow.now.y.max(LOOK_AHEAD.0),
        };
        let Vec2 { x, y } = self.follow.now;
        let fox = pixels(sight.position()).x;
        self.follow.move_to(vec2(x + (fox - x) * EASE, y + (look - y) * LOOK_EASE));

        let may_turn_back = sight.is_on_climb() || sight.is_near_prize() && !is_running_on(sight);
        self.turning_back += (f32::from(may_turn_back) - self.turning_back) * TURNING_EASE;

        let Vec2 { x: middle, y: settled } = self.lair.now;
        match sight.lairs().find(|lair| lair.phase.is_some()).map(|lair| pixels(lair.middle).x) {
            Some(new) if new != middle => self.lair = Glide::still(vec2(new, 0.0)),
            Some(_) => self.lair.move_to(vec2(middle, settled + (1.0 - settled) * LAIR_EASE)),
            None => self.lair.move_to(vec2(middle, (settled - LAIR_EASE / 3.0).max(0.0))),
        }
    }

    /// The top left of a picture of this `size`, with the fox drawn at `fox`.
    pub fn corner(&self, fox: f32, fraction: f32, size: IVec2) -> IVec2 {
        let (follow, lair) = (self.follow.at(fraction), self.lair.at(fraction));
        // A narrow screen gives up the view behind, so that everyone sees as far ahead.
        let behind = (size.x as f32 / 2.0 - follow.y)
            .min((size.x - Sight::AHEAD * TILE) as f32 - (fox - follow.x).max(0.0));
        let behind = behind + (ROOM_TO_TURN - behind).max(0.0) * self.turning_back;
        // Rounding the gap and not the camera keeps the fox from trembling as the view scrolls.
        let left = fox.round() + (follow.x - behind - fox).round();
        let left = (left + (lair.x - (size.x / 2) as f32 - left) * lair.y).round() as i32;
        let spare = (size.y - (Sight::ROWS + 1) * TILE).max(-24);
        // An upright screen keeps the level clear of the hints and thumbs.
        let earth_below = if size.y > size.x { spare * 11 / 20 } else { spare / 3 };
        ivec2(left.max(if size.y > size.x { 0 } else { -THUMB_ROOM }), earth_below - size.y)
    }
}

fn is_running_on(sight: &Sight) -> bool {
    pixels(sight.speed()).x > 1.0
}
