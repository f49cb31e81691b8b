//! The wall of snow or lava that gives chase.

use macroquad::math::ivec2;
use tightrope_games::platformer::{Pursuer, Sight};

use super::{TILE, pixels};
use crate::{scene::Scene, views::variety::scramble};

/// Its crest, above the bottom of the level.
const HEIGHT: i32 = 12 * TILE;
/// Above this, its face leans back.
const SHEER_HEIGHT: i32 = 7 * TILE;
const PITCH: i32 = 15;
const RANK_WIDTH: i32 = 21;

pub fn draw(sight: &Sight, clock: u32, scene: &mut Scene) {
    let Some((pursuer, front)) = sight.pursuer() else { return };
    let (front, camera, skin) =
        (pixels(front).x as i32, scene.camera, u32::from(pursuer == Pursuer::Lava));
    let (colour, bottom) = (if skin == 0 { '4' } else { 'R' }, camera.y + scene.size.y + PITCH);
    let churn = |seed: i32| ((scramble(seed) + (clock / 2) as i32 % 48) % 24 - 12).abs();
    // From the top to the bottom and the back to the front, so that each billow overlaps the last.
    for y in (-HEIGHT..bottom).step_by(PITCH as usize) {
        let edge = front - 8 - (-y - SHEER_HEIGHT).max(0).pow(2) / 70;
        scene.rectangle(
            ivec2(camera.x, y + 4),
            ivec2((edge - 16 - camera.x).max(0), PITCH),
            colour,
        );
        for rank in (0..=((edge - camera.x) / RANK_WIDTH + 1).min(24)).rev() {
            let seed = rank * 977 + y;
            let stagger = if rank == 0 { 0 } else { scramble(y) % RANK_WIDTH - RANK_WIDTH / 2 };
            let at = ivec2(
                edge - RANK_WIDTH * rank + stagger - churn(seed) / 2,
                y + 16 + churn(seed + 1) / 2,
            );
            let piece = scene.figure("chase.billow", at).frame((scramble(seed) % 3 == 0).into());
            piece.skin(2 * skin + u32::from(rank > 1 && y > -HEIGHT));
        }
    }
    for chip in (0..30).map(scramble) {
        let age = (chip + (clock % (1 << 20)) as i32) % 30;
        let at = ivec2(
            front + age * (1 + chip % 3) / 2,
            -(chip / 100 % (SHEER_HEIGHT + 2 * TILE)) + age * age / 30,
        );
        scene.rectangle(at, ivec2(2, 2), if skin == 0 { 'w' } else { 'y' });
    }
    // A narrow screen shows little of what is behind, so its edge tells how near that is.
    let hidden = camera.x - front;
    for band in (1..=3).filter(|_| (1..6 * TILE).contains(&hidden)) {
        let size = ivec2(band * (6 * TILE - hidden) / 12 + 1, scene.size.y);
        scene.rectangle(camera, size, if skin == 0 { 'w' } else { 'o' }).fade(0.25);
    }
}
