//! The island's shape, which grows round the journey's stops.

use std::sync::{LazyLock, OnceLock};

use macroquad::math::{IVec2, ivec2};
use tightrope_games::platformer::Stage;

use crate::{ordering::sort_short, scene::Scene, views::variety::scramble};

pub const SIZE: IVec2 = ivec2(640, 216);

/// Where each stage lies.
#[rustfmt::skip]
pub const STOPS: [IVec2; 21] = [
    ivec2(50, 132),
    ivec2(80, 152), ivec2(112, 138), ivec2(96, 102), ivec2(128, 78), ivec2(166, 92),
    ivec2(202, 116), ivec2(218, 152), ivec2(256, 160), ivec2(268, 124), ivec2(306, 132),
    ivec2(338, 104), ivec2(354, 68), ivec2(392, 74), ivec2(398, 112), ivec2(438, 106),
    ivec2(470, 134), ivec2(502, 160), ivec2(542, 158), ivec2(582, 146), ivec2(556, 112),
];
pub const VOLCANO: IVec2 = ivec2(556, 98);

/// The side of the squares that it is made of.
const CELL: i32 = 2;
/// How far land reaches from a stop.
const REACH: i32 = 44;
const CLIFF_CELLS: i32 = 4;
/// For each world: its ground, the patches on that, its shore and its cliffs.
const COLOURS: [[char; 4]; 4] =
    [['g', 'G', 'y', 'b'], ['s', 'S', 'y', 'R'], ['w', 'c', '5', '4'], ['2', 'R', '3', '1']];

/// A sprite that stands on the island, with its world and its foot.
pub type Feature = (&'static str, u32, IVec2);

const ROWS: usize = (SIZE.y / CELL) as usize;

/// From the back to the front, and clear of the path.
pub static FEATURES: LazyLock<Vec<Feature>> = LazyLock::new(|| {
    let mut features: Vec<Feature> = vec![("map.volcano", 0, VOLCANO)];
    features
        .extend([ivec2(36, 116), ivec2(56, 108), ivec2(34, 152)].map(|at| ("map.cottage", 0, at)));
    for number in 0..1500 {
        let foot = ivec2(scramble(2 * number) % SIZE.x, scramble(2 * number + 1) % SIZE.y);
        let (sprite, room) = if number < 130 { ("map.height", 20) } else { ("map.growth", 13) };
        let (depth, world) = inland(foot);
        let is_near = |other: IVec2, gap: i32| {
            (foot - ivec2(0, room / 2)).distance_squared(other) < gap * gap
        };
        let on_path = STOPS.windows(2).flat_map(|it| [it[0], (it[0] + it[1]) / 2, it[1]]);
        let is_free = depth > room / 2
            && !on_path.into_iter().any(|it| is_near(it - ivec2(0, 4), room + 5))
            && !is_near(VOLCANO - ivec2(0, 14), 34)
            && !features.iter().any(|(.., other)| foot.distance_squared(*other) < 14 * 14);
        if is_free {
            features.push((sprite, world as u32, foot));
        }
    }
    sort_short(&mut features, |(.., foot)| foot.y);
    features
});

pub fn draw(scene: &mut Scene) {
    for y in 0..ROWS as i32 {
        scene.row(ivec2(0, y * CELL), CELL, colours(y));
    }
}

/// Works out one row ahead of time, since all at once would hold up a frame.
pub fn prepare(clock: u32) {
    colours((clock as usize % ROWS) as i32);
}

fn colours(y: i32) -> &'static [Option<char>] {
    static KNOWN: [OnceLock<Vec<Option<char>>>; ROWS] = [const { OnceLock::new() }; ROWS];
    let colour = |x: i32| {
        let at = |y: i32| land(y.max(0))[x as usize];
        let ((depth, world), below_cliff) = (at(y), at(y - CLIFF_CELLS).0);
        let [ground, patch, shore, _] = COLOURS[world];
        let cliff = (1..=CLIFF_CELLS).map(|up| at(y - up)).find(|(depth, _)| *depth >= 0);
        Some(match (depth, cliff) {
            (3.., _) if noise(ivec2(x, 2 * y) * CELL, 16) + (x + y) % 2 * 14 > 205 => patch,
            (3.., _) => ground,
            (0.., _) => shore,
            (_, Some((_, above))) => COLOURS[above][3],
            _ if depth.max(below_cliff) >= -2 => 'w',
            _ if depth.max(below_cliff) >= -9 => 'C',
            _ => return None,
        })
    };
    KNOWN[y as usize].get_or_init(|| (0..SIZE.x / CELL).map(colour).collect())
}

fn land(y: i32) -> &'static [(i32, usize)] {
    static KNOWN: [OnceLock<Vec<(i32, usize)>>; ROWS] = [const { OnceLock::new() }; ROWS];
    KNOWN[y as usize]
        .get_or_init(|| (0..SIZE.x / CELL).map(|x| inland(ivec2(x, y) * CELL)).collect())
}

/// How far a place is from the sea, and whose world it is in.
fn inland(at: IVec2) -> (i32, usize) {
    let warped = at + ivec2(noise(at, 22) - 128, noise(at + 500, 22) - 128) / 12;
    let sites = Stage::all().map(Stage::world).zip(STOPS).chain([(3, VOLCANO - ivec2(6, 8))]);
    let nearest =
        sites.map(|(world, stop)| (warped.distance_squared(stop - ivec2(0, 6)), world)).min();
    nearest.map_or((0, 0), |(squared, world)| (REACH - squared.isqrt(), world))
}

/// From 0 to 255, changing smoothly over about `scale` pixels.
fn noise(at: IVec2, scale: i32) -> i32 {
    let (cell, along) = (at / scale, at % scale);
    let corner = |x: i32, y: i32| scramble(cell.x + x + 131 * (cell.y + y)) % 256;
    let across = |y: i32| corner(0, y) * (scale - along.x) + corner(1, y) * along.x;
    (across(0) * (scale - along.y) + across(1) * along.y) / (scale * scale)
}
