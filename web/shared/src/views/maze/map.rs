//! A parchment with the walls that have been seen, the door and every diamond.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::maze::{Ground, Sight};
use tightrope_levelgen::grid::Tile;

use crate::scene::Scene;

const BORDER: i32 = 3;
const LARGEST_TILE: i32 = 12;
/// How far round the door and the King is kept clear, and how many times that counts.
const MARK: i32 = 12;
const MARK_WEIGHT: u32 = 40;

pub fn draw(sight: &Sight, clock: u32, scene: &mut Scene) {
    let grid = i32::from(sight.grid());
    let zoom = ((scene.size.min_element() - 2 * BORDER) / grid).clamp(1, LARGEST_TILE);
    let side = IVec2::splat(grid * zoom);
    let origin = (scene.size - side) / 2;
    scene.wash('k').fade(0.6);
    for (margin, colour) in [(BORDER + 5, 'k'), (BORDER + 4, 'b'), (BORDER + 2, 's'), (0, 't')] {
        scene.rectangle(origin - margin, side + 2 * margin, colour);
    }
    for y in [-BORDER - 9, side.y + BORDER + 3] {
        for (inset, height, colour) in [(0, 7, 'k'), (1, 5, 't'), (1, 2, 's')] {
            scene.rectangle(
                origin + ivec2(inset - 12, y + inset),
                ivec2(side.x + 24 - 2 * inset, height),
                colour,
            );
        }
    }

    for y in 0..grid {
        let colour = |x: i32| match sight.ground(Tile { x, y }) {
            Ground::Wall => Some('B'),
            Ground::Floor => Some('s'),
            Ground::Trail => Some('r'),
            Ground::Unseen | Ground::Outside => None,
        };
        scene.row(origin + ivec2(0, y * zoom), zoom, &Vec::from_iter((0..grid).map(colour)));
    }

    let middle = |tile: Tile| origin + ivec2(tile.x, tile.y) * zoom + zoom / 2;
    for diamond in sight.diamonds() {
        scene.figure("gem", middle(diamond) + ivec2(0, 4));
    }
    if let Some(target) = sight.target() {
        scene.figure("door", middle(target) + ivec2(0, 8)).frame(clock / 20);
    }
    let king = sight.king().position().tile();
    // A large map fills the screen, so words must lie on some of it. These two count for most.
    scene.keep_clear(origin, side);
    for tile in sight.target().into_iter().chain([king]) {
        (0..MARK_WEIGHT)
            .for_each(|_| scene.keep_clear(middle(tile) - MARK, IVec2::splat(2 * MARK)));
    }
    let hop = (clock / 20 % 2) as i32;
    scene.figure("crown", middle(king) + ivec2(0, 3 - hop));
}
