use macroquad::math::{IVec2, ivec2};
use tightrope_games::shooter::{Owl, Sight};

use crate::{
    scene::Scene,
    views::hud::{self, ORIGIN},
};

const SIZE: IVec2 = ivec2(82, 58);
const BAR: i32 = 62;

pub fn draw(sight: &Sight, earlier_score: u64, shown_health: i32, clock: u32, scene: &mut Scene) {
    let (owl, at) = (sight.owl(), |x: i32, y: i32| ORIGIN + ivec2(x, y));
    let fill = |scene: &mut Scene, y: i32, share: f32, colour: char| {
        scene.rectangle(at(15, y), ivec2((BAR as f32 * share).ceil() as i32, 4), colour);
    };
    hud::panel(ORIGIN, SIZE, scene);

    hud::heart(at(3, 3), 4 * owl.health <= Owl::HEALTH, clock, scene);
    for (health, colour) in [(Owl::HEALTH, '2'), (shown_health, 'w'), (owl.health, 'r')] {
        fill(scene, 5, health as f32 / Owl::HEALTH as f32, colour);
    }

    let colour = if owl.recharge == 0 { 'c' } else { 'n' };
    scene.tile("sky.note", at(4, 13)).tint(colour);
    fill(scene, 15, 1.0, '2');
    fill(scene, 15, 1.0 - owl.recharge as f32 / Owl::RECHARGE as f32, colour);

    hud::score(at(3, 23), earlier_score + u64::from(sight.score()), scene);

    let (multiplier, time_left) = sight.chain();
    let colour = ['4', 'g', 'o'][(multiplier as usize + 2) / 4];
    scene.tile("sky.times", at(2, 36)).tint(colour);
    scene.number(&multiplier.to_string(), at(7, 34), colour);
    fill(scene, 36, 1.0, '2');
    fill(scene, 36, time_left, colour);

    let (arrived, all) = sight.waves();
    for wave in 0..all {
        let colour = match wave + 1 {
            number if number < arrived => '3',
            number if number == arrived => 'y',
            _ if wave == Sight::GROUPS => 'r',
            _ => '5',
        };
        scene.tile("sky.pip", at(5 + 8 * wave as i32, 47)).tint(colour);
    }
}
