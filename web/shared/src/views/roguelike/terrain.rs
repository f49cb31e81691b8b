//! The mapped floor and what lies on it: bright where it is in sight, and dim where remembered.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::roguelike::{Ground, Sight, Thing};
use tightrope_levelgen::grid::{Direction, Tile};

use super::{Blows, Light, TILE, corner, zones::Look};
use crate::{
    scene::Scene,
    views::{tiles, variety::scatter},
};

/// The lower part of a wall that faces the viewer.
const FACE: i32 = 12;

struct Terrain<'a> {
    sight: &'a Sight<'a>,
    blows: &'a Blows,
    look: Look,
    theme: u32,
    clock: u32,
}

pub fn draw(sight: &Sight, light: &Light, blows: &Blows, clock: u32, scene: &mut Scene) {
    let look = Look::of(sight);
    let (theme, terrain) = (look.theme, Terrain { sight, blows, look, theme: look.theme, clock });
    let tiles = tiles::in_view(scene);
    scene.wash('k');
    for tile in tiles.clone() {
        match sight.ground(tile) {
            Some(Ground::Wall) if terrain.is_pillar(tile) => terrain.draw_pillar(tile, scene),
            Some(Ground::Wall) if terrain.borders_floor(tile) => terrain.draw_wall(tile, scene),
            Some(Ground::Wall) | None => {
                let look = scatter(tile);
                scene.scenery(|scene| {
                    _ = scene.tile("crypt.rock", corner(tile)).frame(look).skin(theme)
                });
            }
            Some(ground) => terrain.draw_ground(tile, ground, scene),
        }
    }
    for tile in tiles.filter(|tile| sight.ground(*tile).is_some()) {
        if let Some(thing) = sight.thing(tile) {
            draw_thing(thing, corner(tile) + ivec2(8, 13), clock + 9 * scatter(tile), scene);
        }
        if light.at(tile) < 1.0 && terrain.borders_floor(tile) {
            scene.rectangle(corner(tile), IVec2::splat(TILE), 'k').fade(1.0 - light.at(tile));
        }
    }
}

impl Terrain<'_> {
    fn is_open(&self, tile: Tile) -> bool {
        self.sight.ground(tile).is_some_and(|ground| ground != Ground::Wall)
    }

    fn is_pillar(&self, tile: Tile) -> bool {
        Direction::ALL.into_iter().all(|side| self.is_open(tile.step(side)))
    }

    fn borders_floor(&self, Tile { x, y }: Tile) -> bool {
        (y - 1..=y + 1).any(|y| (x - 1..=x + 1).any(|x| self.is_open(Tile { x, y })))
    }

    fn draw_pillar(&self, tile: Tile, scene: &mut Scene) {
        self.draw_ground(tile, Ground::Floor, scene);
        let frame = self.look.prop(scatter(Tile { y: 0, ..tile }).is_multiple_of(3));
        let foot = corner(tile) + ivec2(TILE / 2, TILE);
        scene.figure("crypt.pillar", foot).frame(frame).skin(self.sight.has_lair().into());
    }

    fn draw_wall(&self, tile: Tile, scene: &mut Scene) {
        let has_face = |tile: Tile| self.is_open(tile.step(Direction::Down));
        let (at, top) = (corner(tile), if has_face(tile) { TILE - FACE } else { TILE });
        scene.tile("crypt.wall.top", at).frame(scatter(tile)).skin(self.theme);
        let mut rim = |at: IVec2, size: IVec2| {
            tiles::rim("crypt.wall.rim", self.theme, at, size, scene);
        };
        if self.is_open(tile.step(Direction::Up)) {
            rim(at, ivec2(TILE, 1));
        }
        for (side, x) in [(Direction::Left, 0), (Direction::Right, TILE - 1)] {
            if self.is_open(tile.step(side)) {
                rim(at + ivec2(x, 0), ivec2(1, top));
            } else if has_face(tile.step(side)) && !has_face(tile) {
                rim(at + ivec2(x, TILE - FACE), ivec2(1, FACE));
            }
        }
        if !has_face(tile) {
            return;
        }
        scene.tile("crypt.wall.face", at + ivec2(0, top)).frame(scatter(tile)).skin(self.theme);
        match (tile.x % 7, self.is_open(tile.step(Direction::Up))) {
            (3 | 0, false) => {
                let flicker = self.clock / 9 + scatter(tile);
                scene.figure("crypt.sconce", at + ivec2(8, 14)).frame(flicker);
            }
            (1 | 5, false) => {
                let frame = self.look.prop(scatter(tile).is_multiple_of(2));
                scene.figure("crypt.hanging", at + ivec2(8, 14)).frame(frame);
            }
            _ => {}
        }
    }

    fn draw_ground(&self, tile: Tile, ground: Ground, scene: &mut Scene) {
        let (at, chance, above) = (corner(tile), scatter(tile), tile.step(Direction::Up));
        let is_passage = matches!(ground, Ground::Hallway | Ground::Door);
        let (floor, skin) =
            if is_passage { ("crypt.cobbles", self.theme) } else { self.look.floor };
        if ground == Ground::Water {
            scene.tile("crypt.water", at).frame(self.clock / 20 + chance).skin(self.theme);
        } else {
            scene.scenery(|scene| _ = scene.tile(floor, at).frame(chance).skin(skin));
        }
        if scene.high_contrast {
            // Steps must still be countable on the darkened floor.
            scene.rectangle(at, IVec2::ONE, '5');
        }
        match ground {
            Ground::Water if self.sight.ground(above) != Some(Ground::Water) => {
                scene.tile("crypt.bank", at).skin(self.theme);
            }
            Ground::Floor if self.sight.is_alarm(tile) => _ = scene.tile("crypt.slab", at),
            Ground::Floor if chance.is_multiple_of(self.look.tiles_per_litter) => {
                let litter = self.look.litter[(chance / 64) as usize % self.look.litter.len()];
                scene.tile("crypt.litter", at).frame(litter).fade(0.8);
            }
            Ground::Spikes => _ = scene.tile("crypt.spikes", at).frame(self.blows.spikes(tile)),
            Ground::Stairs => {
                let is_open = self.sight.hero().keys == self.sight.keys_needed();
                scene.tile("crypt.stairs", at).frame(is_open.into());
                if is_open {
                    let glint = ivec2((self.clock / 24 * 5 % 12) as i32, -2);
                    scene.tile("sparkle", at + glint).frame(self.clock / 6).tint('y');
                }
            }
            _ => {}
        }
        if self.sight.ground(above) == Some(Ground::Wall) && !self.is_pillar(above) {
            scene.rectangle(at, ivec2(TILE, 3), 'k').fade(0.35);
        }
    }
}

fn draw_thing(thing: Thing, foot: IVec2, clock: u32, scene: &mut Scene) {
    let hover = ivec2(0, [0, 1, 2, 1][(clock / 12 % 4) as usize]);
    scene.figure("crypt.shadow", foot + ivec2(0, 2)).squash(-1).fade(0.3);
    match thing {
        Thing::Food => _ = scene.figure("crypt.food", foot + ivec2(0, 1)),
        Thing::Flame => _ = scene.figure("crypt.ember", foot + ivec2(0, 2)).frame(clock / 8),
        Thing::Coin => _ = scene.figure("crypt.coin", foot).frame(clock / 9),
        Thing::Item(item) => _ = scene.figure("crypt.item", foot + 1 - hover).frame(item as u32),
        Thing::Key => {
            scene.figure("crypt.key", foot - hover);
            let glint = ivec2((clock / 28 * 7 % 11) as i32 - 5, -7);
            scene.figure("sparkle", foot + glint).frame(clock / 7);
        }
    }
}
