use macroquad::math::{IVec2, ivec2};
use tightrope_games::maze::Sight;

use crate::{
    scene::Scene,
    views::hud::{self, ORIGIN},
};

pub const SIZE: IVec2 = ivec2(92, 36);
const BAR: i32 = 38;

pub fn draw(sight: &Sight, earlier_score: u64, clock: u32, scene: &mut Scene) {
    let at = |x: i32, y: i32| ORIGIN + ivec2(x, y);
    hud::panel(ORIGIN, SIZE, scene);
    scene.keep_clear(ORIGIN, SIZE);

    let king = sight.king();
    let filled = (king.health() * f64::from(BAR)).ceil() as i32;
    hud::heart(at(3, 3), king.health() < 0.35, clock, scene);
    scene.rectangle(at(14, 4), ivec2(BAR + 2, 6), 'k');
    scene.rectangle(at(15, 5), ivec2(BAR, 4), '2');
    scene.rectangle(at(15, 5), ivec2(filled, 4), 'r');
    scene.rectangle(at(15, 5), ivec2(filled, 1), 'p');
    let lives = king.extra_lives() as i32;
    for life in 0..lives {
        scene.tile("crown", at(57 + life * (24 / (lives - 1).max(1)).min(10), 4));
    }

    let (taken, all) = sight.haul();
    scene.tile("gem", at(3, 14));
    scene.number(&format!("{taken}/{all}"), at(14, 13), if taken == all { 'c' } else { 'w' });
    scene.tile("torch", at(53, 12)).frame(clock / 8);
    hud::time_left(at(62, 13), sight.seconds_left(), scene);

    hud::score(at(3, 24), earlier_score + u64::from(sight.score()), scene);
}
