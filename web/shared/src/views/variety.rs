//! Variety that is the same every time, so that scenery needs no memory.

use tightrope_levelgen::grid::Tile;

/// A positive number that looks unrelated to `seed`.
pub fn scramble(seed: i32) -> i32 {
    let mixed = (seed as u32).wrapping_add(1).wrapping_mul(0x9E37_79B9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 9) as i32
}

/// A number below 65,536 that looks unrelated to the tile's place.
pub fn scatter(Tile { x, y }: Tile) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16
}

/// How many pixels farther than usual a flame's light reaches.
pub fn flicker(clock: u32) -> i32 {
    [0, 1, 2, 1, 0, 2, 1][(clock / 7 % 7) as usize]
}
