use macroquad::math::{IVec2, ivec2};
use tightrope_games::maze::Sight;

use super::LOW_TORCH_SECONDS;
use crate::scene::Scene;

const ORIGIN: IVec2 = ivec2(4, 4);
const SIZE: IVec2 = ivec2(92, 36);
const BAR: i32 = 38;

pub fn draw(sight: &Sight, earlier_score: u64, clock: u32, scene: &mut Scene) {
    let at = |x: i32, y: i32| ORIGIN + ivec2(x, y);
    scene.plate(ORIGIN, SIZE);

    let king = sight.king();
    let filled = (king.health() * f64::from(BAR)).ceil() as i32;
    let beat = i32::from(king.health() < 0.35 && clock % 40 < 8);
    scene.tile("heart", at(3, 3)).squash(-beat);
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
    let seconds = sight.seconds_left();
    let urgency = if seconds <= LOW_TORCH_SECONDS { 'r' } else { 'w' };
    scene.tile("torch", at(53, 12)).frame(clock / 8);
    scene.number(&format!("{}:{:02}", seconds / 60, seconds % 60), at(62, 13), urgency);

    scene.tile("star", at(3, 24));
    scene.number(&(earlier_score + u64::from(sight.score())).to_string(), at(14, 24), 'y');
}
