use macroquad::math::{IVec2, ivec2};
use tightrope_games::platformer::{Sight, Tile};

use super::{TILE, backdrop::SCENERIES, corner, pixels};
use crate::{scene::Scene, views::variety::scramble};

const POLE_HEIGHT: i32 = 5 * TILE;

/// `spring` is the foot of one that has just gone off.
pub fn draw(sight: &Sight, clock: u32, spring: Option<IVec2>, scene: &mut Scene) {
    let (camera, skin) = (scene.camera, sight.scenery());
    let columns = camera.x / TILE - 1..=(camera.x + scene.size.x) / TILE + 1;
    let rows = -(camera.y + scene.size.y) / TILE - 2..=-camera.y / TILE;
    markers(sight, clock, scene);
    let depths = ivec2(scene.size.x + 2 * TILE, scene.size.y);
    scene.rectangle(ivec2(camera.x - TILE, -4), depths, SCENERIES[skin as usize].depths);
    for column in columns {
        scene.tile("waves", ivec2(column * TILE, -12)).frame(clock / 12).skin(skin);
        for row in rows.clone() {
            let (at, foot) = (corner(column, row), corner(column, row) + ivec2(TILE / 2, TILE));
            match sight.tile(column, row) {
                Tile::Ground => ground(sight, column, row, scene),
                Tile::Tower(part) => {
                    let is_top = sight.tile(column, row + 1) != Tile::Tower(part);
                    let has_window = part == 1 && !is_top && row % 2 == 1 && row > 1;
                    scene
                        .tile("tower", at)
                        .frame(if has_window { 3 } else { part.into() })
                        .skin(skin);
                    if is_top {
                        scene.tile("tower.top", at).skin(skin).flip(part == 2);
                    }
                }
                Tile::Crate => _ = scene.tile("crate", at),
                Tile::Cannon => _ = scene.tile("cannon", at),
                Tile::Rope => {
                    scene
                        .rectangle(ivec2(at.x + 2, camera.y), ivec2(1, at.y - camera.y), 't')
                        .fade(0.5);
                    scene.tile("plank", at);
                }
                Tile::Spikes => _ = scene.figure("spikes", foot),
                Tile::Thorns => _ = scene.tile("spikes", at).frame(1),
                Tile::Spring => {
                    scene.figure("spring", foot + IVec2::Y).frame((spring == Some(foot)).into());
                }
                Tile::Ice => _ = scene.tile("world.ice", at).frame(scramble(column) as u32),
                Tile::Wind => updraught(column, row, scene.scenery_clock(clock), scene),
                Tile::Ledge => ledge(sight.crack(column, row), at, scene),
                _ => {}
            }
            if sight.has_coin(column, row) {
                scene
                    .figure("coin", foot - ivec2(0, 3))
                    .frame((clock / 8).wrapping_add(column as u32));
            }
        }
    }
}

fn updraught(column: i32, row: i32, clock: u32, scene: &mut Scene) {
    let (at, chance) = (corner(column, row), scramble(column));
    scene.rectangle(at, IVec2::splat(TILE), 'c').fade(0.33);
    // Each streak climbs three tiles, and the next takes over.
    let risen = (chance + (clock % (1 << 20)) as i32 * 3 / 2 - row * TILE).rem_euclid(3 * TILE);
    for (x, height, frame) in
        [(chance % 5, risen, 0), (8 + chance % 3, (risen + 24) % (3 * TILE), 1)]
    {
        if height < TILE {
            scene.tile("world.gust", at + ivec2(x, TILE - 4 - height)).frame(frame).fade(0.9);
        }
    }
}

/// `age` is the ticks since it cracked. It trembles, falls, and leaves a trace that firms up again.
fn ledge(age: Option<i32>, at: IVec2, scene: &mut Scene) {
    let (falls, returns) = Sight::LEDGE_TIMES;
    match age {
        None => _ = scene.tile("world.ledge", at),
        Some(age) if age < falls => {
            _ = scene.tile("world.ledge", at + ivec2(age / 3 % 2, 0)).frame(1)
        }
        Some(age) => {
            scene.tile("world.ledge", at).fade(if age > returns - 20 { 0.45 } else { 0.15 });
            let drop = (age - falls).pow(2) / 6;
            scene
                .tile("world.ledge", at + ivec2(0, drop))
                .frame(1)
                .fade((1.0 - drop as f32 / 60.0).max(0.0));
        }
    }
}

fn ground(sight: &Sight, column: i32, row: i32, scene: &mut Scene) {
    let (at, skin) = (corner(column, row), sight.scenery());
    let is_earth = |right: i32, up: i32| sight.tile(column + right, row + up) == Tile::Ground;
    let chance = scramble(column * 31 + row) as u32;
    scene.tile("earth", at).frame(chance).skin(skin);
    let depth = (1..4).take_while(|up| is_earth(0, *up) && is_earth(0, -up)).count();
    if depth > 0 {
        scene.rectangle(at, IVec2::splat(TILE), 'k').fade(0.11 * depth as f32);
    }
    let open_sides = [(-1, false), (1, true)].into_iter().filter(|(side, _)| !is_earth(*side, 0));
    for (_, is_right) in open_sides.clone() {
        scene.tile("earth.side", at + ivec2(13 * i32::from(is_right), 0)).skin(skin).flip(is_right);
    }
    if !is_earth(0, -1) {
        scene.tile("earth.under", at + ivec2(0, TILE - 3)).skin(skin);
    }
    if is_earth(0, 1) || sight.tile(column, row + 1) == Tile::Ice {
        return;
    }
    if chance % 7 < 2 && sight.tile(column, row + 1) == Tile::Air {
        scene.figure("tuft", at + ivec2(5 + (chance % 6) as i32, 0)).frame(chance / 7).skin(skin);
    }
    scene.tile("turf", at - IVec2::Y).frame(chance).skin(skin);
    for (_, is_right) in open_sides {
        let end = at + ivec2(if is_right { 13 } else { -1 }, -1);
        scene.tile("turf.end", end).skin(skin).flip(is_right);
    }
}

/// The signpost at the start, the pennants and the flag.
fn markers(sight: &Sight, clock: u32, scene: &mut Scene) {
    let start_floor = (0..Sight::ROWS).find(|row| sight.tile(2, *row) == Tile::Air).unwrap_or(0);
    scene.figure("signpost", corner(2, start_floor - 1) + IVec2::Y);
    for (at, is_passed) in sight.pennants() {
        let frame = if is_passed { clock / 12 } else { 1 };
        let foot = pixels(at).as_ivec2() + ivec2(4, 1);
        scene.figure("pennant", foot).frame(frame).skin(is_passed.into());
    }
    let top = pixels(sight.flag()).as_ivec2() - ivec2(0, POLE_HEIGHT);
    scene.tile("flag", top + ivec2(1, 1)).frame(clock / 9);
    scene.rectangle(top - ivec2(2, 0), ivec2(4, POLE_HEIGHT), 'k');
    scene.rectangle(top - ivec2(1, 0), ivec2(1, POLE_HEIGHT), 'w');
    scene.rectangle(top, ivec2(1, POLE_HEIGHT), '5');
    scene.figure("flag.top", top + IVec2::Y);
}
