use macroquad::math::{IVec2, ivec2};
use tightrope_games::platformer::Sight;

use super::pixels;
use crate::{
    scene::Scene,
    views::hud::{self, ORIGIN},
};

const SIZE: IVec2 = ivec2(96, 38);
const TRAIL: i32 = 80;

pub fn draw(sight: &Sight, earlier_score: u64, clock: u32, scene: &mut Scene) {
    let at = |x: i32, y: i32| ORIGIN + ivec2(x, y);
    hud::panel(ORIGIN, SIZE, scene);

    let (left, all) = sight.hearts();
    hud::hearts(at(3, 3), (left.into(), all.into()), clock, scene);
    scene.tile("stopwatch", at(59, 2));
    hud::time_left(at(70, 3), sight.seconds_left(), scene);

    hud::score(at(3, 14), earlier_score + u64::from(sight.score()), scene);
    let (taken, all) = sight.coins();
    scene.tile("coin", at(54, 13));
    scene.number(&format!("{taken}/{all}"), at(66, 14), if taken == all { 'y' } else { 'w' });

    let along = |x: f32| 7 + (TRAIL as f32 * x / pixels(sight.flag()).x) as i32;
    let here = along(pixels(sight.position()).x);
    scene.rectangle(at(7, 30), ivec2(TRAIL, 2), '3');
    scene.rectangle(at(7, 30), ivec2(here - 7, 2), 'c');
    for (pennant, is_passed) in sight.pennants() {
        let colour = if is_passed { 'c' } else { '4' };
        scene.rectangle(at(along(pixels(pennant).x), 28), ivec2(1, 4), colour);
    }
    scene.rectangle(at(7 + TRAIL, 26), ivec2(1, 6), 'w');
    scene.rectangle(at(8 + TRAIL, 26), ivec2(4, 3), 'r');
    scene.figure("fox.face", at(here, 35));
}
