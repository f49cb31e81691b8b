//! The grid that the games seen from above are laid on.

use macroquad::math::{IVec2, ivec2};
use tightrope_levelgen::grid::Tile;

use crate::scene::Scene;

/// A tile's side, in pixels.
pub const TILE: i32 = 16;

pub fn corner(tile: Tile) -> IVec2 {
    ivec2(tile.x, tile.y) * TILE
}

/// The tiles that show, and one more all round for what overhangs, row by row.
pub fn in_view(scene: &Scene) -> impl Iterator<Item = Tile> + Clone + use<> {
    let [first, last] = [scene.camera - TILE, scene.camera + scene.size + TILE]
        .map(|it| it.div_euclid(IVec2::splat(TILE)));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile { x, y }))
}

/// Draws a stretch of a wall's lit edge from `sprite`, or in white for high contrast.
pub fn rim(sprite: &str, theme: u32, at: IVec2, size: IVec2, scene: &mut Scene) {
    match scene.high_contrast {
        true => scene.rectangle(at, size, 'w'),
        false => scene.tile(sprite, at).sized(size).skin(theme),
    };
}
