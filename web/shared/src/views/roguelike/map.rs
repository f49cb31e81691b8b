//! All that the player has mapped, at a pixel a tile.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::roguelike::{Ground, Sight, Thing};
use tightrope_levelgen::grid::Tile;

use super::layout::{Layout, covers};
use crate::{scene::Scene, views::hud::panel};

/// The colours of keys and the stairs, which are drawn larger.
const LANDMARKS: [char; 2] = ['y', 'c'];

pub fn draw(sight: &Sight, clock: u32, scene: &mut Scene) {
    let (origin, size) = Layout::of(scene.size).map();
    panel(origin, size, scene);
    scene.keep_clear(origin, size);
    let (first, mut landmarks) = (first_tile(sight, size), Vec::new());
    for y in 1..size.y - 1 {
        let tile = |x: i32| Tile { x: first.x + x, y: first.y + y };
        let row: Vec<Option<char>> = (1..size.x - 1).map(|x| colour(sight, tile(x))).collect();
        scene.row(origin + ivec2(1, y), 1, &row);
        for (x, letter) in (1..).zip(row) {
            landmarks
                .extend(letter.filter(|it| LANDMARKS.contains(it)).map(|it| (ivec2(x, y), it)));
        }
    }
    let hero = ivec2(sight.hero().at.x, sight.hero().at.y) - first;
    landmarks.push((hero, if clock % 40 < 28 { 'w' } else { 'C' }));
    for (at, letter) in landmarks {
        scene.rectangle(origin + at - 1, IVec2::splat(3), letter);
    }
}

/// The tile under this point of the screen, if that is on the map.
pub fn tile_at(sight: &Sight, layout: Layout, point: IVec2) -> Option<Tile> {
    let (origin, size) = layout.map();
    covers(origin, size, point).then(|| {
        let IVec2 { x, y } = first_tile(sight, size) + point - origin;
        Tile { x, y }
    })
}

/// The map is centred on the stairs, as far as that keeps the hero's room on it.
fn first_tile(sight: &Sight, size: IVec2) -> IVec2 {
    let [stairs, hero] = [sight.stairs(), sight.hero().at].map(|tile| ivec2(tile.x, tile.y));
    let slack = size / 2 - 12;
    stairs.clamp(hero - slack, hero + slack) - size / 2
}

fn colour(sight: &Sight, tile: Tile) -> Option<char> {
    Some(match (sight.ground(tile)?, sight.thing(tile)) {
        (Ground::Wall, _) => return None,
        (_, Some(Thing::Key | Thing::Flame)) => 'y',
        (_, Some(Thing::Food)) => 'o',
        (_, Some(Thing::Item(_))) => 'p',
        (Ground::Stairs, _) => 'c',
        (Ground::Water, _) => 'n',
        (Ground::Door | Ground::Hallway, _) => '5',
        (Ground::Floor | Ground::Spikes, _) => '4',
    })
}
