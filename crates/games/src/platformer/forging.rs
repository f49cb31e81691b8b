//! How `forge` judges the platformer's levels: by the game's own physics, solver and bots.

use std::rc::Rc;

use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::{Seed, maths::round_to};
use tightrope_levelgen::{
    heuristics::Heuristics,
    segments::{Axis, Node, Orientation, Rules, Style},
};

use super::{
    Acrobat, Platformer, Point, heuristics,
    rules::{
        column::{Column, TILES, WORLD_TILES, columns_of},
        level::{Level, Piece, ROOM_FLOOR},
    },
    solver::{self, flights::Remembered},
    tuning::{PERIOD, ROWS, SEGMENT_COLUMNS, TILE},
};
use crate::{Bot, Game};

/// Bots' tries at each segment, with skills spread evenly from 0 to 1.
const TRIES: u32 = 150;

/// In tiles, between level ledges.
const WIDEST_JUMP: usize = 6;

/// The rules for forging the platformer's segments.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Forging {}

impl Rules for Forging {
    type Slice = Column;

    const STYLE: Style = Style {
        name: "platformer",
        orientation: Orientation::Horizontal,
        breadths: (ROWS, ROWS),
        tiles: TILES,
        joints: &[(b'[', b'|'), (b'|', b']')],
        order: 3,
        length: SEGMENT_COLUMNS,
        axes: [Axis { name: "threats", max: 0.52 }, Axis { name: "ruggedness", max: 1.05 }],
        resolution: 11,
        max_fillers: 4,
    };

    fn read(&self, tiles: &[u8]) -> Column {
        Column::new(tiles)
    }

    /// Threats count enemies, and a third for each tile of floor spikes. Ruggedness counts a half
    /// for each step, and for each gap a quarter of its width squared, or 1 if a spring crosses it.
    /// Both are square roots of counts a column, which leaves many cells for gentle segments.
    fn measure(&self, columns: &[Column]) -> [f64; 2] {
        let (mut ruggedness, mut last_floor, mut has_spring) = (0.0, None, false);
        for run in columns.chunk_by(|a, b| a.lowest_floor() == b.lowest_floor()) {
            let floor = run[0].lowest_floor();
            ruggedness += match floor {
                None if has_spring => 1.0,
                None => run.len().min(WIDEST_JUMP).pow(2) as f64 / 4.0,
                Some(_) => 0.5 * f64::from(last_floor.is_some_and(|last| Some(last) != floor)),
            };
            (last_floor, has_spring) = (floor.or(last_floor), run.iter().any(|it| it.springs != 0));
        }
        [columns.iter().map(threats).sum(), ruggedness]
            .map(|count: f64| (count / columns.len() as f64).sqrt())
    }

    fn progress(&self, columns: &[Column]) -> f64 {
        progress(columns, alone)
    }

    /// Ground to climb by, low and high, and a rope.
    fn fillers(&self, _common: &[&[u8]]) -> Vec<Vec<u8>> {
        let column = |tiles: &str| format!("{tiles:-<ROWS$}").into_bytes();
        ["###", "#####", "#######", "-----="].map(column).into()
    }

    fn appraise(&self, node: &mut Node, seed: Seed) {
        node.failure = Some(failure(&columns_of(&node.rows), seed));
    }

    fn heuristics(&self, node: &Node) -> Option<Heuristics> {
        heuristics::of_segment(&columns_of(&node.rows), node.failure?)
    }
}

/// The rules for forging the segments of a journey's world, each of which uses its terrain.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WorldForging {}

impl Rules for WorldForging {
    type Slice = Column;

    const STYLE: Style = Style {
        name: "platformer world",
        tiles: WORLD_TILES,
        joints: &[],
        axes: [Axis { name: "threats", max: 0.85 }, Axis { name: "exposure", max: 0.9 }],
        resolution: 6,
        max_fillers: 2,
        ..Forging::STYLE
    };

    fn read(&self, tiles: &[u8]) -> Column {
        Column::new(tiles)
    }

    /// Exposure counts the columns with no firm floor. Both are square roots of counts a column.
    fn measure(&self, columns: &[Column]) -> [f64; 2] {
        let exposed = columns.iter().filter(|it| it.lowest_floor().is_none()).count();
        [columns.iter().map(threats).sum(), exposed as f64]
            .map(|count: f64| (count / columns.len() as f64).sqrt())
    }

    /// A segment is tried between two rooms, where a journey may put it.
    fn progress(&self, columns: &[Column]) -> f64 {
        let terrain = |it: &Column| {
            4 * it.mask(b"ml").count_ones() + 2 * it.wind.min(1) + it.mask(b"I%").min(1)
        };
        if columns.iter().map(terrain).sum::<u32>() < 4 {
            0.0
        } else {
            progress(columns, between_rooms)
        }
    }

    fn fillers(&self, common: &[&[u8]]) -> Vec<Vec<u8>> {
        Forging {}.fillers(common)
    }

    fn appraise(&self, node: &mut Node, seed: Seed) {
        Forging {}.appraise(node, seed);
    }
}

/// The column at which the solver sticks in a segment of single rounds, or in two and their link.
pub(super) fn stuck_at(columns: &[Column]) -> Option<usize> {
    let (level, x) = cross(columns, alone).err()?;
    Some(((x - level.pieces[0].0.start).max(0) / TILE) as usize)
}

fn alone(segment: &[Column]) -> Level {
    Level::new(&[Piece::Segment(segment.to_vec())])
}

pub(super) fn between_rooms(segment: &[Column]) -> Level {
    let room = || Piece::Room(vec![Column::ground(ROOM_FLOOR)]);
    Level::new(&[room(), Piece::Segment(segment.to_vec()), room()])
}

fn threats(column: &Column) -> f64 {
    f64::from(3 * column.mask(b"bhwfC").count_ones() + column.spikes.count_ones()) / 3.0
}

fn progress(columns: &[Column], surround: fn(&[Column]) -> Level) -> f64 {
    let share = |(level, x): (Box<Level>, i32)| f64::from(x) / f64::from(level.course.width());
    cross(columns, surround).map_or_else(share, |()| 1.0)
}

/// A segment must be crossed to its perch and from it, in the level that `surround` makes of it.
/// Anything longer is two segments and a link, which must be crossed from perch to perch.
/// The error is the level, and the farthest `x` in it.
fn cross(columns: &[Column], surround: fn(&[Column]) -> Level) -> Result<(), (Box<Level>, i32)> {
    let (level, segments) = match columns.len().checked_sub(2 * SEGMENT_COLUMNS) {
        None => (surround(columns), 1),
        Some(between) => {
            let (first, rest) = columns.split_at(SEGMENT_COLUMNS);
            let (link, second) = rest.split_at(between);
            let [first, link, second] = [first, link, second].map(<[Column]>::to_vec);
            (Level::new(&[Piece::Segment(first), Piece::Link(link), Piece::Segment(second)]), 2)
        }
    };
    let is_in_segment =
        |perch: &Point| level.pieces.iter().any(|it| it.1 && it.0.contains(&perch.x));
    let own =
        Vec::from_iter((0..level.perches.len()).filter(|it| is_in_segment(&level.perches[*it])));
    if own.len() < segments {
        return Err((level.into(), 0));
    }
    let legs = if segments == 1 { own[0] - 1 } else { own[0] }..=own[0];
    let stuck_at = legs.map(|leg| solver::vet(&level, leg)).find_map(Result::err);
    stuck_at.map_or(Ok(()), |x| Err((level.into(), x)))
}

/// The share of bots' tries at a segment that cost a heart.
fn failure(columns: &[Column], seed: Seed) -> f64 {
    let plan = Platformer::plan(Difficulty::nearest(0.0));
    let flights = Rc::new(Remembered::default());
    let fails = |attempt: &u32| {
        let mut game = Platformer::on(alone(columns), Vec::new(), plan.clone());
        // In a level, a player arrives at any point of the enemies' round.
        game.world.runner.clock = seed.stream("arrival", *attempt).below(PERIOD as u32) as i32;
        let skill = Skill::nearest((f64::from(*attempt) + 0.5) / f64::from(TRIES));
        let (mut bot, mut events) = (Acrobat::new(skill, seed, *attempt), Vec::new());
        if !game.world.level.course.has_world_terrain {
            bot.flights = flights.clone();
        }
        while game.world.end.is_none() && game.world.hearts == plan.hearts {
            game.step(bot.press(&game.sight()), &mut events);
        }
        game.world.runner.at.x < game.world.level.flag.x
    };
    round_to((0..TRIES).filter(fails).count() as f64 / f64::from(TRIES), 3)
}
