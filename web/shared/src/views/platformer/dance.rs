//! The ending: the band plays, the foxes dance, and the drake looks on.

use macroquad::math::{IVec2, ivec2, vec2};
use tightrope_games::platformer::Stage;

use super::{TILE, backdrop, finds, guardians};
use crate::{scene::Scene, views::variety::scramble};

/// The backdrop's scenery for a summer night.
const NIGHT: u32 = 4;
const FLOOR: i32 = -3 * TILE;
/// Ticks to a beat of its music.
const BEAT: u32 = 24;

/// One of the `notes` that were found rises from the band for each. `below` is the pixels of the
/// picture that lie under the dancers' feet.
pub fn draw(notes: usize, below: i32, clock: u32, scene: &mut Scene) {
    scene.camera = ivec2(0, FLOOR + below - scene.size.y);
    let (middle, calm) = (scene.size.x / 2, scene.scenery_clock(clock));
    let at = |x: i32, y: i32| ivec2(middle + x, FLOOR + 1 - y);
    scene.scenery(|scene| backdrop::draw(NIGHT, calm, scene));
    fireworks(calm, scene);

    let nod = (clock / BEAT % 2) as i32 * 2;
    guardians::draw_neck(
        at(84, -50).as_vec2(),
        at(88, 64 + nod).as_vec2() + vec2(8.0, 0.0),
        '5',
        calm,
        scene,
    );
    scene.figure("guardian.drake", at(82, 62 + nod)).flip(true);
    for x in [-250, -170, 150, 236] {
        let foot = at(x, 0);
        scene.tile("map.cottage", foot - ivec2(24, 37)).sized(ivec2(48, 39)).tint('5');
    }
    for column in 0..=scene.size.x / TILE {
        for row in 0..=below / TILE {
            scene
                .tile("earth", ivec2(column * TILE, FLOOR + row * TILE))
                .frame(scramble(column + 31 * row) as u32);
        }
        scene.tile("turf", ivec2(column * TILE, FLOOR - 1)).frame(column as u32);
    }
    lanterns(at(0, 0), scene);

    for (place, stage) in (0..).zip(Stage::all().filter(|stage| stage.is_set_piece())) {
        let (foot, beat) = (at(-100 + 24 * place, 0), clock / BEAT + place as u32);
        scene.tile("crate", foot - ivec2(8, TILE + 1));
        scene.figure("fox.idle", foot - ivec2(2, TILE)).frame(beat).skin(2 + place as u32);
        finds::prize(stage, true, foot + ivec2(8, 1 - TILE - (beat % 2) as i32), scene);
    }
    for (number, x) in (0..).zip([-4, 14, 40, 58, 84]) {
        let step = ((clock + number / 2 * BEAT) % (4 * BEAT)) as i32;
        let (sway, hop) = ((step - 2 * BEAT as i32).abs() / 6, step % BEAT as i32);
        let piece = scene.figure("fox.cheer", at(x + sway - 4, hop * (BEAT as i32 - hop) / 24));
        piece
            .frame(clock / 12)
            .flip(number % 2 == 1 || number == 4)
            .skin([0, 3, 2, 5, 4][number as usize]);
    }
    for note in 0..notes as i32 {
        let age = (calm as i32 / 2 + note * 110 / notes as i32) % 110;
        let drift = ivec2(-92 + scramble(note) % 70 + age / 2, 36 + age);
        scene
            .figure("found.note.small", at(drift.x, drift.y))
            .fade((110 - age).min(20) as f32 / 20.0);
    }
}

/// Strings of them, between poles.
fn lanterns(middle: IVec2, scene: &mut Scene) {
    const SPAN: i32 = 112;
    for x in 0..scene.size.x {
        let along = (x - middle.x).rem_euclid(SPAN);
        let string = ivec2(x, middle.y - 62 + along * (SPAN - along) / 260);
        scene.rectangle(string, ivec2(1, if along == 0 { 62 } else { 1 }), 't');
        if along % 16 == 8 {
            scene.figure("dance.lantern", string + ivec2(0, 8)).skin(along as u32 / 16);
        }
    }
}

fn fireworks(clock: u32, scene: &mut Scene) {
    const LIFE: u32 = 90;
    const RAYS: [IVec2; 3] = [ivec2(10, 0), ivec2(9, 5), ivec2(5, 9)];
    for rocket in 0..4 {
        let time = clock + rocket * LIFE / 4 + LIFE / 8;
        let (seed, age) = (scramble((time / LIFE * 4 + rocket) as i32), (time % LIFE) as i32);
        let centre = ivec2(seed % scene.size.x, FLOOR - 95 - seed / 999 % 50);
        for mut ray in RAYS {
            for _ in 0..4 {
                ray = ray.perp();
                for reach in [age * (180 - age) / 300, age * (180 - age) / 500] {
                    let at = centre + ray * reach / 10 + ivec2(0, age * age / 700);
                    let spark =
                        scene.rectangle(at, ivec2(2, 2), ['y', 'p', 'c', 'g'][rocket as usize]);
                    spark.fade((90 - age).min(30) as f32 / 30.0);
                }
            }
        }
    }
}
