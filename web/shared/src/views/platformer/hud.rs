use macroquad::math::{IVec2, ivec2};
use tightrope_games::platformer::{Guardian, Sight};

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
    scene.keep_clear(ORIGIN, SIZE);

    let (left, all) = sight.hearts();
    hud::hearts(at(3, 3), (left.into(), all.into()), clock, scene);
    scene.tile("stopwatch", at(59, 2));
    hud::time_left(at(70, 3), sight.seconds_left(), scene);

    hud::score(at(3, 14), earlier_score + u64::from(sight.tally().total()), scene);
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
    if let Some((_, front)) = sight.pursuer() {
        scene.rectangle(at(7, 29), ivec2((along(pixels(front).x) - 7).max(0), 4), 'r');
    }
    if let Some((prize, is_taken)) = sight.prize() {
        let foot = at(along(pixels(prize).x), 29);
        scene.figure("found.note.small", foot).fade(if is_taken { 0.3 } else { 1.0 });
    }
    scene.figure("fox.face", at(here, 35));
    draw_guardians_strength(sight, scene);
}

/// A pip for each stomp that it can still take, in all of its lairs.
fn draw_guardians_strength(sight: &Sight, scene: &mut Scene) {
    if !sight.lairs().any(|lair| lair.phase.is_some() && lair.guardian != Guardian::Dozer) {
        return;
    }
    let (left, all) = sight.lairs().fold((0, 0), |sum, it| (sum.0 + it.hits.0, sum.1 + it.hits.1));
    let (corner, size) = (ORIGIN + ivec2(0, SIZE.y + 2), ivec2(SIZE.x, 11));
    hud::panel(corner, size, scene);
    scene.keep_clear(corner, size);
    let width = (size.x - 4) / i32::from(all);
    for pip in 0..all {
        let at = corner + ivec2(3 + i32::from(pip) * width, 3);
        scene.rectangle(at, ivec2(width - 2, 5), if pip < left { 'v' } else { '2' });
        scene.rectangle(at, ivec2(width - 2, 1), if pip < left { 'p' } else { '2' });
    }
}
