//! Walls, floor and fog, with a moat and grounds round them.

use macroquad::math::ivec2;
use tightrope_games::maze::{Ground, Sight};
use tightrope_levelgen::grid::{Direction, Tile};

use super::{TILE, corner};
use crate::{
    scene::Scene,
    views::{tiles, variety::scatter},
};

/// The lower part of a wall that faces the viewer.
const FACE: i32 = 8;
const MOAT_TILES: i32 = 1;

struct Terrain<'a> {
    sight: &'a Sight<'a>,
    theme: u32,
    clock: u32,
}

pub fn draw(sight: &Sight, clock: u32, scene: &mut Scene) {
    let theme = match sight.grid() {
        ..=9 => 1,
        10..=25 => 0,
        26..=45 => 2,
        46..=75 => 3,
        _ => 4,
    };
    let terrain = Terrain { sight, theme, clock };
    for tile in tiles::in_view(scene) {
        match terrain.ground(tile) {
            Ground::Outside => scene.scenery(|scene| terrain.draw_grounds(tile, scene)),
            Ground::Unseen => _ = scene.tile("fog", corner(tile)).frame(scatter(tile) % 5 / 4 + 1),
            Ground::Wall => terrain.draw_wall(tile, scene),
            Ground::Floor | Ground::Trail => terrain.draw_floor(tile, scene),
        }
    }
}

impl Terrain<'_> {
    /// The outer wall always shows, since anyone can tell that it is there.
    fn ground(&self, tile: Tile) -> Ground {
        if self.tiles_outside(tile) == 0 { Ground::Wall } else { self.sight.ground(tile) }
    }

    /// 0 on the outer wall, and negative within it.
    fn tiles_outside(&self, Tile { x, y }: Tile) -> i32 {
        let last = i32::from(self.sight.grid()) - 1;
        (-x).max(-y).max(x - last).max(y - last)
    }

    fn is_open(&self, tile: Tile) -> bool {
        !matches!(self.ground(tile), Ground::Wall | Ground::Unseen)
    }

    fn draw_wall(&self, tile: Tile, scene: &mut Scene) {
        let at = corner(tile);
        let has_face = |tile: Tile| self.is_open(tile.step(Direction::Down));
        scene.tile("wall.top", at).frame(scatter(tile)).skin(self.theme);
        if has_face(tile) {
            let look = [0, 0, 1, 0, 1, 2, 0, 1, 2, 3][scatter(tile) as usize % 10];
            scene.tile("wall.face", at + ivec2(0, TILE - FACE)).frame(look).skin(self.theme);
            match scatter(tile) % 13 {
                0 => _ = scene.tile("banner", at + ivec2(5, 9)),
                1 => {
                    _ = scene.tile("torch", at + ivec2(4, 6)).frame(self.clock / 8 + scatter(tile))
                }
                _ => {}
            }
        }
        if self.is_open(tile.step(Direction::Up)) {
            scene.rectangle(at, ivec2(TILE, 1), 'k');
            tiles::rim("wall.rim", self.theme, at + ivec2(0, 1), ivec2(TILE, 1), scene);
        }
        for (side, edge, rim) in [(Direction::Left, 0, 1), (Direction::Right, TILE - 1, TILE - 2)] {
            let beside = tile.step(side);
            let top = if self.is_open(beside) {
                0
            } else if self.ground(beside) == Ground::Wall && has_face(beside) && !has_face(tile) {
                TILE - FACE
            } else {
                continue;
            };
            let rim_top = top.max(self.is_open(tile.step(Direction::Up)).into());
            let rim_end = if has_face(tile) { TILE - FACE } else { TILE };
            let size = ivec2(1, rim_end - rim_top);
            tiles::rim("wall.rim", self.theme, at + ivec2(rim, rim_top), size, scene);
            scene.rectangle(at + ivec2(edge, top), ivec2(1, TILE - top), 'k');
        }
        if self.tiles_outside(tile) < 0 {
            self.draw_fog_edges(tile, scene);
        }
    }

    fn draw_floor(&self, tile: Tile, scene: &mut Scene) {
        scene.scenery(|scene| {
            _ = scene.tile("floor", corner(tile)).frame(scatter(tile)).skin(self.theme)
        });
        if self.ground(tile) == Ground::Trail {
            self.draw_carpet(tile, scene);
        }
        self.draw_wall_shadows(tile, scene);
        self.draw_fog_edges(tile, scene);
    }

    /// The King unrolls a carpet wherever he has been.
    fn draw_carpet(&self, tile: Tile, scene: &mut Scene) {
        for (inset, colour) in [(4, 'Y'), (5, 'R')] {
            let joins = |way: Direction| self.ground(tile.step(way)) == Ground::Trail;
            let reach = |way: Direction| if joins(way) { 0 } else { inset };
            let [up, down, left, right] = Direction::ALL.map(reach);
            let (at, width) = (corner(tile), TILE - 2 * inset);
            scene.rectangle(at + ivec2(inset, up), ivec2(width, TILE - up - down), colour);
            scene.rectangle(at + ivec2(left, inset), ivec2(TILE - left - right, width), colour);
        }
    }

    fn draw_wall_shadows(&self, tile: Tile, scene: &mut Scene) {
        for (way, size) in [(Direction::Up, ivec2(TILE, 3)), (Direction::Left, ivec2(2, TILE))] {
            if self.ground(tile.step(way)) == Ground::Wall {
                scene.rectangle(corner(tile), size, 'k').fade(0.35);
            }
        }
    }

    fn draw_fog_edges(&self, tile: Tile, scene: &mut Scene) {
        for (frame, way) in (0..).zip(Direction::ALL) {
            if self.ground(tile.step(way)) == Ground::Unseen {
                scene.tile("fog.edge", corner(tile)).frame(frame);
            }
        }
    }

    fn draw_grounds(&self, tile: Tile, scene: &mut Scene) {
        let (at, distance) = (corner(tile), self.tiles_outside(tile));
        if distance > MOAT_TILES {
            let look = [0, 2, 2, 1, 2, 0, 2, 1, 2, 2, 3][scatter(tile) as usize % 11];
            scene.tile("grass", at).frame(look).skin(self.theme);
            // The wood thickens away from the moat.
            if distance > MOAT_TILES + 1 && scatter(tile) / 16 % 16 < distance.min(7) as u32 {
                let look = [0, 0, 1, 0, 1, 2, 2, 3][scatter(tile) as usize / 256 % 8];
                scene
                    .figure("tree", at + ivec2(7, TILE - scatter(tile) as i32 % 3))
                    .frame(look)
                    .skin(self.theme);
            }
            return;
        }
        scene.tile("water", at).frame(self.clock / 20 + scatter(tile));
        self.draw_wall_shadows(tile, scene);
        for (way, offset, size, colour) in [
            (Direction::Up, ivec2(0, 0), ivec2(TILE, 4), 'B'),
            (Direction::Up, ivec2(0, 4), ivec2(TILE, 1), 'C'),
            (Direction::Down, ivec2(0, TILE - 1), ivec2(TILE, 1), 'C'),
            (Direction::Left, ivec2(0, 0), ivec2(1, TILE), 'D'),
            (Direction::Right, ivec2(TILE - 1, 0), ivec2(1, TILE), 'D'),
        ] {
            if self.tiles_outside(tile.step(way)) > MOAT_TILES {
                scene.rectangle(at + offset, size, colour);
            }
        }
    }
}
