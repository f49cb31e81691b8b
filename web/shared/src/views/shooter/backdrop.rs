//! The land sliding past below, the mist above it, and the clouds that hem the field in.

use macroquad::math::{IVec2, ivec2};
use tightrope_determinism::maths::sin;

use super::FIELD;
use crate::{scene::Scene, views::variety::scramble};

/// A scenery's colours, as letters of the palette.
pub struct Scenery {
    /// The id of its name.
    pub name: &'static str,
    ground: char,
    bank: char,
    water: char,
    ripple: char,
}

pub const SCENERIES: [Scenery; 4] = [
    Scenery { name: "shooter-greenwood", ground: 'H', bank: 'h', water: 'n', ripple: 'C' },
    Scenery { name: "shooter-frostwood", ground: '2', bank: '4', water: 'N', ripple: 'n' },
    Scenery { name: "shooter-rustwood", ground: 'D', bank: 'B', water: 'N', ripple: 'n' },
    Scenery { name: "shooter-emberwood", ground: '1', bank: 'D', water: 'R', ripple: 'r' },
];

/// The land is laid out in plots of this side.
const PLOT: i32 = 17;
const CLOUD: IVec2 = ivec2(46, 33);
const CLOUD_PITCH: IVec2 = ivec2(26, 17);

pub fn draw_land(number: u32, time: i32, scene: &mut Scene) {
    let scenery = &SCENERIES[number as usize];
    let (near, far, scrolled) = (scene.camera, scene.camera + scene.size, time / 2);
    scene.wash(scenery.ground);
    for y in ((near.y - scrolled) / 2 - 1..=(far.y - scrolled) / 2).map(|it| 2 * it) {
        let (middle, half) = river(y);
        for (reach, colour) in [(half + 3, scenery.bank), (half, scenery.water)] {
            scene.rectangle(ivec2(middle - reach, y + scrolled), ivec2(2 * reach, 2), colour);
        }
    }
    for (plot, luck) in plots(PLOT, scrolled, scene) {
        let (middle, half) = river(plot.y + 11);
        let (at, inland) = (plot + ivec2(0, scrolled), (plot.x + 11 - middle).abs() - half);
        let is_glade = sin(f64::from(plot.x) / 31.0) + sin(f64::from(plot.y) / 47.0) > 0.7;
        let (name, at) = match inland {
            ..-6 => {
                let frame = (time / 24 + luck) as u32;
                scene.tile("sky.ripple", at + ivec2(7, 11)).frame(frame).tint(scenery.ripple);
                continue;
            }
            -6..8 => continue,
            14.. if is_glade && luck % 17 == 0 => ("sky.cottage", at + 4),
            _ if is_glade || inland < 14 || luck % 7 == 0 => ("sky.litter", at + 8),
            _ => ("sky.tree", at),
        };
        scene.tile(name, at).frame(luck as u32 / 64).skin(number);
    }
    // Night sets the land apart from what can be touched.
    scene.wash('1').fade(0.42);
    for (plot, luck) in plots(110, time * 5 / 4, scene).filter(|(_, luck)| luck % 3 == 0) {
        let mist = scene.tile("sky.cloud", plot + ivec2(0, time * 5 / 4)).sized(CLOUD * 2);
        mist.frame(luck as u32 / 64).skin(2).tint('5').fade(0.07);
    }
    for (plot, _) in plots(70, time * 4, scene).filter(|(_, luck)| luck % 4 == 0) {
        scene.rectangle(plot + ivec2(0, time * 4), ivec2(1, 12), '5').fade(0.18);
    }
}

/// Dims all that is outside the field, and rings it with clouds for enemies to come out of.
pub fn draw_border(time: i32, scene: &mut Scene) {
    let (near, far) = (scene.camera, scene.camera + scene.size);
    for (from, to) in [
        (near, ivec2(far.x, 0)),
        (ivec2(near.x, FIELD), far),
        (ivec2(near.x, 0), ivec2(0, FIELD)),
        (ivec2(FIELD, 0), ivec2(far.x, FIELD)),
    ] {
        scene.rectangle(from, (to - from).max(IVec2::ZERO), 'k').fade(0.35);
    }
    // The outer row is in shade and slower.
    for (skin, out) in [(1, 20), (0, 0)] {
        let (fall, drift) = (time * (4 - skin) / 2, time / (4 + 3 * skin));
        let mut cloud = |at: IVec2, luck: i32| {
            scene.tile("sky.cloud", at).frame(luck as u32 / 8).skin(skin as u32);
        };
        for (row, y) in procession(CLOUD_PITCH.y, fall, near.y - CLOUD.y, far.y) {
            let [left, right] = [row, !row].map(|it| scramble(it + 99 * skin));
            cloud(ivec2(3 - CLOUD.x - out - left % 7, y), left);
            cloud(ivec2(FIELD - 3 + out + right % 7, y), right);
        }
        for (column, x) in procession(CLOUD_PITCH.x, drift, -CLOUD.x - 8, FIELD + 8) {
            let [top, bottom] = [column, !column].map(|it| scramble(it + 77 * skin));
            cloud(ivec2(x, 2 - CLOUD.y - out - top % 4), top);
            cloud(ivec2(x, FIELD - 3 + out + bottom % 4), bottom);
        }
    }
}

/// The middle of the river at a height of the land, and half its width.
fn river(y: i32) -> (i32, i32) {
    let wave = |length: f64, height: f64| sin(f64::from(y) / length) * height;
    (FIELD / 2 + (wave(131.0, 52.0) + wave(43.0, 15.0)) as i32, 21 + wave(89.0, 7.0) as i32)
}

/// A loose grid over what shows of a layer that has `scrolled`: each place in it, and its luck.
fn plots(side: i32, scrolled: i32, scene: &Scene) -> impl Iterator<Item = (IVec2, i32)> + use<> {
    let near = scene.camera - ivec2(0, scrolled);
    let [first, last] =
        [near - 2 * side, near + scene.size].map(|it| it.div_euclid(IVec2::splat(side)));
    let cells = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)));
    cells.map(move |cell| {
        let luck = scramble(scramble(cell.y) + cell.x);
        (cell * side + ivec2(luck / 7, luck / 977) % (side * 2 / 3), luck)
    })
}

/// The number and place of each thing in an endless line that has moved `along`.
fn procession(pitch: i32, along: i32, from: i32, to: i32) -> impl Iterator<Item = (i32, i32)> {
    let numbers = (from - along).div_euclid(pitch) + 1..=(to - along).div_euclid(pitch);
    numbers.map(move |number| (number, number * pitch + along))
}
