//! The sky and the hills, in layers that slide past at different speeds.

use macroquad::math::ivec2;

use super::TILE;
use crate::{scene::Scene, views::variety::scramble};

/// A scenery's colours, as letters of the palette.
pub struct Scenery {
    /// The id of its name.
    pub name: &'static str,
    /// From the horizon up.
    sky: &'static str,
    orb: char,
    cloud: char,
    is_night: bool,
    /// Peaks, their caps, hills and trees.
    land: [char; 4],
    /// What drifts through the air.
    mote: char,
    /// What lies at the bottom of a pit.
    pub depths: char,
}

/// The four worlds, and the meadow on the night of the dance.
#[rustfmt::skip]
pub const SCENERIES: [Scenery; 5] = [
    Scenery { name: "platformer-meadow", sky: "wccCC", orb: 'y', cloud: 'w', is_night: false, land: ['5', 'w', 'G', 'h'], mote: 'w', depths: 'n' },
    Scenery { name: "platformer-canyon", sky: "yspPv", orb: 'w', cloud: 's', is_night: false, land: ['P', 'S', 'V', '2'], mote: 'y', depths: 'N' },
    Scenery { name: "platformer-snowfield", sky: "CnnNN", orb: 'w', cloud: '3', is_night: true, land: ['4', '5', 'N', '1'], mote: 'w', depths: 'N' },
    Scenery { name: "platformer-volcano", sky: "orRR1", orb: 's', cloud: 'D', is_night: true, land: ['D', 'B', 'k', 'k'], mote: 'o', depths: 'R' },
    Scenery { name: "platformer-meadow", sky: "PVNN1", orb: 'w', cloud: '3', is_night: true, land: ['2', '4', 'h', 'H'], mote: 'y', depths: 'N' },
];

const HORIZON: i32 = -5 * TILE;
const BAND: i32 = 30;
const MOTES: u32 = 26;

pub fn draw(number: u32, clock: u32, scene: &mut Scene) {
    let scenery = &SCENERIES[number as usize];
    let [peaks, caps, hills, trees] = scenery.land;
    sky(scenery, clock, scene);
    let peak = |x: i32| 62 + zigzag(x, 97) * 4 / 5 + zigzag(x + 40, 41) / 2 + zigzag(x, 13) / 3;
    layer(10, 2, scene, |x, left, scene| {
        let (top, snow) = (peak(x), (peak(x) - 118 + zigzag(x, 6)).max(0));
        scene.rectangle(ivec2(left, -top), ivec2(2, top), peaks);
        scene.rectangle(ivec2(left, -top), ivec2(2, snow), caps);
    });
    let hill = |x: i32| 50 + swell(x, 150, 26) + swell(x + 70, 62, 9);
    layer(4, 26, scene, |x, left, scene| {
        if scramble(x) % 5 < 2 {
            scene.figure("treeline", ivec2(left, 3 - hill(x))).frame(number).tint(trees);
        }
    });
    layer(4, 2, scene, |x, left, scene| {
        scene.rectangle(ivec2(left, -hill(x)), ivec2(2, hill(x)), hills);
    });
    // Haze sets the backdrop apart from what can be touched.
    scene.wash(scenery.sky.chars().nth(1).unwrap_or('w')).fade(0.3);
    for mote in (0..MOTES).map(|it| scramble(it as i32)) {
        let (time, fall) = ((clock % (1 << 20)) as i32, if number == 3 { -1 } else { 1 });
        let drift = ivec2(-time / 3 - scene.camera.x / 2, fall * time / (2 + mote % 3));
        let at = scene.camera + (ivec2(mote, mote / 1000) + drift).rem_euclid(scene.size);
        let side = 1 + i32::from(scenery.is_night && mote % 3 == 0);
        scene.rectangle(at, ivec2(side, side), scenery.mote).fade(0.7);
    }
}

fn sky(scenery: &Scenery, clock: u32, scene: &mut Scene) {
    let (camera, size) = (scene.camera, scene.size);
    for (band, colour) in (0..).zip(scenery.sky.chars()) {
        let bottom = if band == 0 { 0 } else { HORIZON - band * BAND };
        scene.rectangle(camera, ivec2(size.x, (bottom - camera.y).max(0)), colour);
        for x in (0..size.x).step_by(32) {
            scene.tile("dither", ivec2(camera.x + x, bottom + 1)).tint(colour);
        }
    }
    for star in (0..if scenery.is_night { 60 } else { 0 }).map(|it| scramble(it + 99)) {
        let at = ivec2(star % size.x, star / 1000 % (size.y * 3 / 5));
        let is_dim = (clock / 20).wrapping_add(star as u32).is_multiple_of(7);
        scene.rectangle(camera + at, ivec2(1, 1), 'w').fade(if is_dim { 0.3 } else { 0.9 });
    }
    let orb = ivec2(camera.x + size.x * 2 / 3, -12 * TILE);
    scene.tile("orb", orb).frame(scenery.is_night.into()).tint(scenery.orb);
    let (wind, headroom) = ((clock % (1 << 20) / 12) as i32, (-camera.y - 150).max(1));
    let first = (camera.x / 7 + wind) / 90;
    for cloud in first - 1..=first + size.x / 90 + 1 {
        let x = camera.x + cloud * 90 + scramble(cloud) % 50 - camera.x / 7 - wind;
        let at = ivec2(x, -150 - scramble(cloud + 7) % headroom);
        scene.tile("cloud", at).frame(cloud as u32).tint(scenery.cloud);
    }
}

/// Calls `strip` every `pitch` pixels across a layer that moves `depth` times slower than the
/// level, with the place in the layer and the place in the scene.
fn layer(depth: i32, pitch: i32, scene: &mut Scene, strip: impl Fn(i32, i32, &mut Scene)) {
    let scrolled = scene.camera.x / depth;
    for x in
        (scrolled.div_euclid(pitch)..=(scrolled + scene.size.x) / pitch + 1).map(|it| it * pitch)
    {
        strip(x, scene.camera.x + x - scrolled, scene);
    }
}

fn zigzag(x: i32, half_period: i32) -> i32 {
    (x.rem_euclid(2 * half_period) - half_period).abs()
}

fn swell(x: i32, half_period: i32, height: i32) -> i32 {
    let t = zigzag(x, half_period);
    height * t * t * (3 * half_period - 2 * t) / half_period.pow(3)
}
