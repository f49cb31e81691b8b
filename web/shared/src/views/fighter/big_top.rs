//! The tent and its crowd, in layers that slide past at different speeds.

use macroquad::math::{IVec2, ivec2};

use super::{poses::wave, ring};
use crate::{
    scene::{Piece, Scene},
    views::variety::scramble,
};

/// Where the roof meets the wall, and where its stripes meet.
const EAVES: i32 = -158;
const PEAK: i32 = -620;
const STRIPE: i32 = 24;
const TIERS: i32 = 5;
const TIER_HEIGHT: i32 = 19;
const SEAT: i32 = 17;
const SWAG: i32 = 96;
const HIGH_WIRE: i32 = -290;
const SILHOUETTE: u32 = 4;

pub fn draw_behind(clock: u32, excitement: f32, scene: &mut Scene) {
    scene.wash('1');
    canvas(scene);
    for tier in (0..TIERS).rev() {
        let y = -30 - tier * TIER_HEIGHT;
        for (seat, x) in across(SEAT, 2 + tier, scene) {
            let (who, at) = (scramble(seat * 7 + tier), ivec2(x + tier % 2 * SEAT / 2, y + 2));
            if who % 9 > 0 {
                fan(who, at, clock, excitement, scene).skin(who as u32 / 64 % SILHOUETTE);
            }
        }
        scene.rectangle(ivec2(scene.camera.x, y), ivec2(scene.size.x, TIER_HEIGHT), '2');
        scene.rectangle(ivec2(scene.camera.x, y), ivec2(scene.size.x, 1), '4');
        // Each tier darkens those behind it, which keeps the eye on the fighters.
        scene.wash('1').fade(if tier == 0 { 0.48 } else { 0.1 });
    }
    for (stripe, x) in across(STRIPE, 6, scene) {
        scene.tile("ring.scallop", ivec2(x, EAVES)).skin(stripe as u32).tint('5');
    }
    lights(EAVES + 8, clock, scene);
    if scene.camera.y < HIGH_WIRE {
        high_wire(clock, scene);
    }
}

/// The rows between the ring and the camera, which only a tall screen shows.
pub fn draw_in_front(clock: u32, excitement: f32, scene: &mut Scene) {
    let bottom = scene.camera.y + scene.size.y;
    for (row, y) in (0..).zip((ring::HEM + 14..bottom + 20).step_by(30)) {
        for (seat, x) in across(38, 0, scene) {
            let piece =
                fan(scramble(seat * 5 + row), ivec2(x + row % 2 * 19, y), clock, excitement, scene);
            let size = ivec2(piece.target.width, piece.target.height);
            piece.sized(2 * size).skin(SILHOUETTE).tint(if row == 0 { '3' } else { '2' });
        }
        for (below, shade) in [(4, 0.3), (9, 0.4), (14, 1.0)] {
            scene
                .rectangle(ivec2(scene.camera.x, y + below), ivec2(scene.size.x, 40), 'k')
                .fade(shade);
        }
    }
}

fn fan(who: i32, at: IVec2, clock: u32, excitement: f32, scene: &mut Scene) -> &mut Piece {
    let is_up = (who / 512 % 100) as f32 <= 100.0 * excitement + 3.0;
    let beat = (clock.wrapping_add(who as u32) / if is_up { 7 } else { 40 } % 2) as i32;
    let lift = if is_up { 2 * beat } else { beat - 1 };
    scene.figure("ring.fan", at - ivec2(0, lift)).frame(2 * (who as u32 / 9 % 6) + u32::from(is_up))
}

fn canvas(scene: &mut Scene) {
    let (camera, size) = (scene.camera, scene.size);
    scene.rectangle(camera, ivec2(size.x, (-100 - camera.y).max(0)), 'b');
    for (_, x) in across(STRIPE, 6, scene).filter(|(stripe, _)| stripe % 2 == 0) {
        scene.rectangle(ivec2(x, EAVES), ivec2(STRIPE, -100 - EAVES), 'R');
    }
    scene.rectangle(ivec2(camera.x, EAVES), ivec2(size.x, -100 - EAVES), 'k').fade(0.4);
    let pole = camera.x + size.x / 2 - (camera.x + size.x / 2) / 7;
    for y in (camera.y.max(PEAK + 90)..EAVES).step_by(3) {
        let edge = |stripe: i32| pole + stripe * STRIPE * (y - PEAK) / (EAVES - PEAK);
        let reach = (size.x / 2 + 40) / (edge(2) - pole) + 1;
        for stripe in (-reach..=reach).map(|pair| 2 * pair) {
            scene.rectangle(ivec2(edge(stripe), y), ivec2(edge(stripe + 1) - edge(stripe), 3), 'R');
        }
    }
    for y in (PEAK + 90..EAVES - 30).step_by(24) {
        let gloom = if y == PEAK + 90 { 1.0 } else { 0.09 };
        scene.rectangle(camera, ivec2(size.x, (y - camera.y).max(0)), 'k').fade(gloom);
    }
}

fn lights(y: i32, clock: u32, scene: &mut Scene) {
    for (step, x) in across(4, 4, scene) {
        let along = (4 * step).rem_euclid(SWAG);
        let at = ivec2(x, y + along * (SWAG - along) / 150);
        scene.rectangle(at, ivec2(4, 1), 'k');
        if step % 3 == 0 {
            let bulb = step.div_euclid(3).rem_euclid(4) as u32;
            let colour = ['y', 'p', 'y', 'c'][bulb as usize];
            let glow = if bulb == clock / 16 % 4 { 0.5 } else { 0.15 };
            scene.tile("ring.bulb", at + ivec2(-1, 0)).tint(colour).fade(glow);
            scene.rectangle(at + ivec2(0, 1), ivec2(3, 3), colour).fade(0.5 + glow);
        }
    }
}

/// The maze's King has the next act.
fn high_wire(clock: u32, scene: &mut Scene) {
    let (left, turn) = (scene.camera.x, (clock % 2400) as f32 / 2400.0);
    scene.rectangle(ivec2(left, HIGH_WIRE), ivec2(scene.size.x, 1), 't');
    let at = ivec2(left + scene.size.x / 2 + (90.0 * wave(turn)) as i32, HIGH_WIRE + 1);
    scene.figure("king.run", at).frame(clock / 14).flip(wave(turn + 0.25) < 0.0);
    lights(HIGH_WIRE - 70, clock, scene);
}

/// The number and place of things that stand `pitch` apart, in a layer `depth` steps behind the ring.
fn across(pitch: i32, depth: i32, scene: &Scene) -> impl Iterator<Item = (i32, i32)> + use<> {
    let centre = scene.camera.x + scene.size.x / 2;
    let shift = centre - centre / (depth + 1);
    let first = (scene.camera.x - shift).div_euclid(pitch) - 1;
    (first..first + scene.size.x / pitch + 4).map(move |number| (number, number * pitch + shift))
}
