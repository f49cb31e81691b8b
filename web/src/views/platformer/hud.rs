use macroquad::math::{IVec2, ivec2};
use tightrope_games::platformer::Sight;

use super::{LOW_SECONDS, pixels};
use crate::scene::Scene;

const ORIGIN: IVec2 = ivec2(4, 4);
const SIZE: IVec2 = ivec2(96, 38);
const TRAIL: i32 = 80;

pub fn draw(sight: &Sight, earlier_score: u64, clock: u32, scene: &mut Scene) {
    let at = |x: i32, y: i32| ORIGIN + ivec2(x, y);
    scene.plate(ORIGIN, SIZE);

    let (left, all) = sight.hearts();
    for heart in 0..all {
        let beat = i32::from(left == 1 && heart == 0 && clock % 40 < 8);
        let piece = scene.tile("heart", at(3 + 10 * i32::from(heart), 3)).squash(-beat);
        piece.tint(if heart < left { 'w' } else { 'N' });
    }
    let seconds = sight.seconds_left();
    scene.tile("stopwatch", at(59, 2));
    let urgency = if seconds <= LOW_SECONDS { 'r' } else { 'w' };
    scene.number(&format!("{}:{:02}", seconds / 60, seconds % 60), at(70, 3), urgency);

    scene.tile("star", at(3, 14));
    scene.number(&(earlier_score + u64::from(sight.score())).to_string(), at(14, 14), 'y');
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
