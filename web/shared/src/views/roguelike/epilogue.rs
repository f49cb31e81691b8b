//! The ending: the thief carries the flames home, and the town's windows light one by one.

use macroquad::math::{IVec2, ivec2};
use maud::{Markup, html};

use crate::{messages::say, scene::Scene, views::variety::scramble};

/// From the Warden's fall until the scene, and then how long that lasts.
pub const DELAY: u32 = 170;
pub const TICKS: u32 = 720;
const WALK_TICKS: u32 = 260;
const FADE_TICKS: u32 = 40;
/// Each house's place from the middle, in the order that they light.
const HOUSES: [i32; 10] = [34, -38, 58, -62, 84, -88, 108, -112, 136, -140];
const TICKS_A_HOUSE: u32 = 22;

pub fn words() -> Markup {
    html! { h2 { (say("roguelike-ending-title")) } p { (say("roguelike-ending")) } }
}

pub fn card() -> Markup {
    html! { section.epilogue { (words()) } }
}

pub fn draw(ticks: u32, scene: &mut Scene) {
    scene.camera = IVec2::ZERO;
    let (size, clock) = (scene.size, scene.scenery_clock(ticks));
    let square = ivec2(size.x / 2, (size.y * 3 / 5).max(76));
    let lit_for = ticks.saturating_sub(WALK_TICKS);
    draw_night(square.y, lit_for, clock, scene);
    for (index, x) in (0..).zip(HOUSES) {
        let (foot, is_lit) = (square + ivec2(x, 1), lit_for > TICKS_A_HOUSE * (index + 1));
        let house = scene.figure("crypt.house", foot).frame(index + index / 3);
        house.skin((!is_lit).into()).tint(if is_lit { 'w' } else { '4' });
        if is_lit {
            scene.rectangle(foot + ivec2(-8, 2), ivec2(16, 2), 'y').fade(0.25);
        }
    }
    for (at, reach, colour) in
        [((-9, -3), (18, 4), '3'), ((-5, -20), (10, 17), '4'), ((-17, -23), (34, 3), '5')]
    {
        scene.rectangle(square + IVec2::from(at), reach.into(), colour);
    }

    let to_go = (WALK_TICKS.saturating_sub(ticks) * size.x as u32 / 2 / WALK_TICKS) as i32;
    let thief = square + ivec2(-18 - to_go, 8);
    let cheer = if to_go == 0 { [0, 2, 3, 2, 0, 0, 0, 0][(clock / 6 % 8) as usize] } else { 0 };
    let frame = if to_go > 0 { 2 + ticks / 8 % 2 } else { 0 };
    scene.figure("crypt.hero", thief - ivec2(0, cheer)).frame(frame);
    for flame in 0..3 {
        let carried = thief + ivec2(-26 + 12 * flame, -14 - (clock as i32 / 10 + flame) % 3);
        let home = square + ivec2(11 * flame - 11, -22);
        let at =
            carried + (home - carried) * lit_for.min(TICKS_A_HOUSE) as i32 / TICKS_A_HOUSE as i32;
        scene.figure("crypt.ember", at).frame(clock / 8 + flame as u32);
    }
    if ticks < FADE_TICKS {
        scene.wash('k').fade(1.0 - ticks as f32 / FADE_TICKS as f32);
    }
}

fn draw_night(horizon: i32, lit_for: u32, clock: u32, scene: &mut Scene) {
    let size = scene.size;
    scene.wash('N');
    for band in 1..=6 {
        let warmth = 0.02 + 0.07 * (lit_for as f32 / 240.0).min(1.0);
        scene
            .rectangle(ivec2(0, horizon - 11 * band), size, if band > 3 { 'v' } else { 'o' })
            .fade(warmth);
    }
    for star in 0..size.x * horizon / 900 {
        let at = ivec2(scramble(2 * star) % size.x, scramble(2 * star + 1) % (horizon - 24));
        let is_bright = (clock / 20 + star as u32).is_multiple_of(5);
        scene.rectangle(at, IVec2::ONE, if is_bright { 'w' } else { '4' });
    }
    scene.figure("crypt.moon", ivec2(size.x / 2 + 76, (horizon - 90).max(20)));
    for x in (0..size.x).step_by(3) {
        let slope = |period: i32| (x % period - period / 2).abs();
        let height = 10 + slope(170) / 5 + slope(74) / 4;
        scene.rectangle(ivec2(x, horizon - height), ivec2(3, height), '1');
    }
    scene.rectangle(ivec2(0, horizon), size, 'k');
    for x in (0..size.x).step_by(16) {
        scene.tile("crypt.cobbles", ivec2(x, horizon)).frame(x as u32 / 16);
    }
}
