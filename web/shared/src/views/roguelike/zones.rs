//! What gives each zone its look.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::roguelike::{Sight, Zone};

use crate::{scene::Scene, views::variety::scramble};

/// Motes repeat over squares of this many pixels a side.
const MOTE_FIELD: i32 = 192;
const MOTES: i32 = 9;

#[derive(Clone, Copy)]
pub struct Look {
    zone: Zone,
    /// The skin of walls, rock and water.
    pub theme: u32,
    /// A sprite and its skin.
    pub floor: (&'static str, u32),
    /// Frames of `crypt.litter`.
    pub litter: &'static [u32],
    pub tiles_per_litter: u32,
    /// The colour of what drifts in the air, and its pixels a second.
    motes: (char, IVec2),
}

impl Look {
    pub fn of(sight: &Sight) -> Self {
        let zone = sight.zone();
        let (theme, floor, litter, tiles_per_litter, motes) = match zone {
            Zone::Cellars => (2, ("crypt.planks", 0), &[1, 3][..], 17, ('t', ivec2(3, 1))),
            Zone::Crypts => (1, ("crypt.floor", 1), &[0, 2, 4, 5][..], 6, ('g', ivec2(-4, -3))),
            Zone::Depths if sight.has_lair() => {
                (4, ("crypt.slabs", 2), &[0, 1][..], 11, ('o', ivec2(2, -14)))
            }
            Zone::Depths => (3, ("crypt.slabs", 1), &[0, 3][..], 13, ('c', ivec2(-3, 10))),
        };
        Self { zone, theme, floor, litter, tiles_per_litter, motes }
    }

    /// Pillars and what hangs on walls have two frames for each zone.
    pub fn prop(self, is_second: bool) -> u32 {
        2 * self.zone as u32 + u32::from(is_second)
    }
}

/// Dust, fireflies, frost or embers.
pub fn draw_motes(sight: &Sight, clock: u32, scene: &mut Scene) {
    if scene.high_contrast {
        return;
    }
    let ((colour, speed), clock) =
        (Look::of(sight).motes, (scene.scenery_clock(clock) % (1 << 20)) as i32);
    let (field, camera, size) = (IVec2::splat(MOTE_FIELD), scene.camera, scene.size);
    for mote in 0..MOTES {
        let start = ivec2(scramble(mote), scramble(mote + MOTES));
        let first = (start + speed * clock * (2 + mote % 3) / 180 - camera).rem_euclid(field);
        let glow = 0.25 + 0.1 * ((clock / 12 + 3 * mote) % 10 - 5).abs() as f32;
        for y in (first.y..size.y).step_by(MOTE_FIELD as usize) {
            for x in (first.x..size.x).step_by(MOTE_FIELD as usize) {
                scene.rectangle(camera + ivec2(x, y), IVec2::ONE, colour).fade(glow);
            }
        }
    }
}
