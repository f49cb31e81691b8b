//! The map that opens each level of a journey.

mod island;

use macroquad::math::{IVec2, ivec2};
use tightrope_games::platformer::{Award, Sight, Stage};

pub use self::island::prepare;
use self::island::{FEATURES, SIZE, STOPS};
use super::finds::{self, NOTES};
use crate::{
    scene::Scene,
    views::{
        hud::{self, ORIGIN},
        variety::scramble,
    },
};

const WALK_TICKS: u32 = 45;
const PANEL: IVec2 = ivec2(96, 38);
const KEEPERS: [&str; 4] = ["guardian.king", "guardian.condor", "chase.billow", "guardian.drake"];

/// `walked` is the ticks since the fox left the stop before.
pub fn draw(sight: &Sight, walked: u32, clock: u32, scene: &mut Scene) {
    let (here, awards) =
        (sight.stage().map_or(1, Stage::number), sight.awards().unwrap_or_default());
    let (from, to) = (STOPS[here.saturating_sub(1)], STOPS[here]);
    let fox = from + (to - from) * walked.min(WALK_TICKS) as i32 / WALK_TICKS as i32;
    let spare = SIZE - scene.size;
    let left = if spare.x > 0 { (fox.x - scene.size.x / 2).clamp(0, spare.x) } else { spare.x / 2 };
    scene.camera = ivec2(left, spare.y / 2);

    let breeze = scene.scenery_clock(clock);
    scene.wash('n');
    for ripple in (0..90).map(scramble) {
        let at = ivec2(ripple % 1100 - 230, ripple / 1100 % 560 - 170);
        scene.tile("map.ripple", at).frame(breeze / 40 + ripple as u32).tint('C').fade(0.7);
    }
    island::draw(scene);
    for (number, ends) in STOPS.windows(2).enumerate() {
        for dot in (2..7).map(|step| ends[0] + (ends[1] - ends[0]) * step / 8 - ivec2(1, 4)) {
            scene.rectangle(dot, ivec2(3, 3), 'k').fade(0.7);
            scene.rectangle(dot, ivec2(2, 2), if number < here { 'y' } else { '5' });
        }
    }
    for (sprite, world, foot) in FEATURES.iter() {
        scene.figure(sprite, *foot).frame(*world);
    }
    for puff in 0..4 {
        let age = ((breeze / 4 + 10 * puff) % 40) as i32;
        let at = island::VOLCANO + ivec2(age / 3, -42 - age);
        scene.figure("puff", at).frame(age as u32 / 10).tint('5');
    }
    scene.figure("map.stop", STOPS[0]).skin(1);
    finds::stages(awards).for_each(|(stage, award)| draw_stop(stage, award, here, breeze, scene));

    let (sprite, pace) = if walked < WALK_TICKS { ("fox.run", 5) } else { ("fox.idle", 28) };
    scene
        .figure(sprite, fox - ivec2(0, 2))
        .frame(clock / pace)
        .flip(walked < WALK_TICKS && to.x < from.x);
    STOPS.iter().for_each(|stop| scene.keep_clear(*stop - ivec2(12, 20), ivec2(28, 24)));
    scene.keep_clear(to - 32, IVec2::splat(56));
    let closed = Sight::MAP_CLOSING.saturating_sub(sight.map_ticks());
    scene.wash('k').fade(f32::from(closed) / f32::from(Sight::MAP_CLOSING));
}

fn draw_stop(stage: Stage, award: Option<Award>, here: usize, clock: u32, scene: &mut Scene) {
    let foot = STOPS[stage.number()];
    let skin = if stage.number() <= here { 1 } else { 2 * u32::from(stage.is_set_piece()) };
    if stage.is_set_piece() && award.is_none() {
        let hover = ivec2(14, -8 - (clock / 30 % 2) as i32);
        scene.figure(KEEPERS[stage.world()], foot + hover).flip(true);
    }
    scene.figure("map.stop", foot).skin(skin);
    let Some(award) = award else { return };
    finds::medal(Some(award.medal()), foot - ivec2(0, 2), scene);
    if stage.is_set_piece() {
        finds::prize(stage, true, foot + ivec2(13, -5), scene);
    } else if award.prize {
        scene.figure("found.note.small", foot + ivec2(9, -7));
    }
}

/// The score, the notes and the instruments.
pub fn draw_hud(awards: &[Award], score: u64, scene: &mut Scene) {
    hud::panel(ORIGIN, PANEL, scene);
    scene.keep_clear(ORIGIN, PANEL);
    hud::score(ORIGIN + 3, score, scene);
    scene.tile("found.note.small", ORIGIN + ivec2(58, 4));
    scene.number(&format!("{}/{NOTES}", finds::notes(awards)), ORIGIN + ivec2(66, 3), 'p');
    for (stage, award) in finds::stages(awards).filter(|(stage, _)| stage.is_set_piece()) {
        finds::prize(
            stage,
            award.is_some(),
            ORIGIN + ivec2(15 + 22 * stage.world() as i32, 33),
            scene,
        );
    }
}
