//! A parchment with the walls that have been seen, the door and every diamond; and by daylight, a
//! small copy that stays open.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::maze::{Ground, Sight};
use tightrope_levelgen::grid::Tile;

use super::{TILE, hud};
use crate::{scene::Scene, views::hud::ORIGIN};

const BORDER: i32 = 3;
const LARGEST_TILE: i32 = 12;
/// How far round the door and the King is kept clear, and how many times that counts.
const MARK: i32 = 12;
const MARK_WEIGHT: u32 = 40;
/// The small copy lies below the HUD and the page's buttons.
const OVERVIEW_TOP: i32 = ORIGIN.y + hud::SIZE.y + 6;
const OVERVIEW_LARGEST_TILE: i32 = 4;

pub fn draw(sight: &Sight, clock: u32, scene: &mut Scene) {
    let grid = i32::from(sight.grid());
    let zoom = ((scene.size.min_element() - 2 * BORDER) / grid).clamp(1, LARGEST_TILE);
    let side = IVec2::splat(grid * zoom);
    let origin = (scene.size - side) / 2;
    scene.wash('k').fade(0.6);
    for (margin, colour) in [(BORDER + 5, 'k'), (BORDER + 4, 'b'), (BORDER + 2, 's')] {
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

    draw_ground(sight, origin, zoom, scene);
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

/// The small copy's corner and the side of its tiles, if the maze needs one on this `screen`.
fn overview(sight: &Sight, screen: IVec2) -> Option<(IVec2, i32)> {
    let grid = i32::from(sight.grid());
    let room = (screen.x * 3 / 8).min(screen.y - OVERVIEW_TOP - 2 * BORDER);
    let zoom = (room / grid).clamp(1, OVERVIEW_LARGEST_TILE);
    let is_needed = sight.is_daylit() && (grid - 2) * TILE > screen.min_element();
    is_needed.then_some((ivec2(ORIGIN.x + 2, OVERVIEW_TOP), zoom))
}

/// Where on the screen the King stays while the small copy is open: beside it, or else below.
pub fn place_of_king(sight: &Sight, screen: IVec2) -> Option<IVec2> {
    let (origin, zoom) = overview(sight, screen)?;
    let clear = origin + i32::from(sight.grid()) * zoom + 3 * TILE;
    Some((screen / 2).max(if screen.x > screen.y { clear.with_y(0) } else { clear.with_x(0) }))
}

/// Shows the whole of a maze that does not fit the screen.
pub fn draw_overview(sight: &Sight, clock: u32, scene: &mut Scene) {
    let Some((origin, zoom)) = overview(sight, scene.size) else { return };
    let side = IVec2::splat(i32::from(sight.grid()) * zoom);
    for (margin, colour) in [(2, 'k'), (1, 's')] {
        scene.rectangle(origin - margin, side + 2 * margin, colour);
    }
    scene.keep_clear(origin, side);
    draw_ground(sight, origin, zoom, scene);

    let mut mark = |tile: Tile, size: i32, colour: char| {
        let at = origin + ivec2(tile.x, tile.y) * zoom + (zoom - size) / 2;
        // Round a single pixel, a rim would hide the walls.
        if size > 1 {
            scene.rectangle(at - 1, IVec2::splat(size + 2), 'k');
        }
        scene.rectangle(at, IVec2::splat(size), colour);
    };
    let small = zoom.clamp(1, 2);
    sight.diamonds().for_each(|tile| mark(tile, small, 'c'));
    sight.pigs().for_each(|pig| mark(pig.position().tile(), small, 'g'));
    sight.target().into_iter().for_each(|tile| mark(tile, small + 2, 'y'));
    mark(sight.king().position().tile(), small + 2, if clock % 40 < 28 { 'w' } else { 'r' });
}

/// The commonest ground is laid first, in one piece, since a wide maze has thousands.
fn draw_ground(sight: &Sight, origin: IVec2, zoom: i32, scene: &mut Scene) {
    let (grid, under) = (i32::from(sight.grid()), if sight.is_daylit() { 's' } else { 't' });
    scene.rectangle(origin, IVec2::splat(grid * zoom), under);
    for y in 0..grid {
        let colour = |x: i32| match sight.ground(Tile { x, y }) {
            Ground::Wall => 'B',
            Ground::Floor => 's',
            Ground::Trail => 'r',
            Ground::Unseen | Ground::Outside => 't',
        };
        let row = Vec::from_iter((0..grid).map(|x| Some(colour(x)).filter(|it| *it != under)));
        scene.row(origin + ivec2(0, y * zoom), zoom, &row);
    }
}

#[test]
fn the_small_map_never_lies_on_the_king() {
    use tightrope_games::{Game, maze::MazeGame};

    for step in 10..=20 {
        let plan =
            MazeGame::plan_chosen(tightrope_adapt::Difficulty::nearest(f64::from(step) / 20.0));
        let game = MazeGame::start(&plan, tightrope_determinism::Seed::new(1));
        for screen in [(320, 240), (484, 240), (683, 321), (240, 354), (260, 563)].map(IVec2::from)
        {
            let Some((origin, zoom)) = overview(&game.sight(), screen) else { continue };
            let king = place_of_king(&game.sight(), screen).unwrap();
            let far_corner = origin + i32::from(plan.grid) * zoom;
            assert!(
                (king - 2 * TILE).cmpge(far_corner).any() && (king + 4 * TILE).cmple(screen).all()
            );
        }
    }
}
