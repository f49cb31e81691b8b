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
const USUAL_LEAD: i32 = 8 * TILE;
const LEAST_SHOWN: i32 = 8;

pub fn draw(sight: &Sight, clock: u32, scene: &mut Scene) {
    let Some((pursuer, front)) = sight.pursuer() else { return };
    let (camera, skin) = (scene.camera, u32::from(pursuer == Pursuer::Lava));
    let front = shown_front(pixels(sight.position()).x as i32, pixels(front).x as i32, camera.x);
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
}

/// A narrow screen shows little behind the fox, so there the lead is drawn to scale. The wall
/// stays in sight, and still meets the fox just as it catches it.
fn shown_front(fox: i32, front: i32, left: i32) -> i32 {
    let (lead, room) = (fox - front, (fox - left - LEAST_SHOWN).clamp(0, USUAL_LEAD));
    fox - lead.min(USUAL_LEAD) * room / USUAL_LEAD - (lead - USUAL_LEAD).max(0)
}
