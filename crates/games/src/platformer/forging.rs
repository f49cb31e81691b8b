//! How `forge` judges the platformer's levels: by the game's own physics, solver and bots.

use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::{Seed, maths::round_to};
use tightrope_levelgen::{
    heuristics::Heuristics,
    segments::{Axis, Node, Orientation, Rules, Style},
};

use super::{
    Acrobat, Platformer, heuristics,
    rules::{
        column::{Column, TILES, columns_of},
        level::{Level, Piece},
    },
    solver,
    tuning::{PERIOD, ROWS, SEGMENT_COLUMNS},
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
        let threats = |it: &Column| {
            f64::from(3 * it.mask(b"bhwfC").count_ones() + it.spikes.count_ones()) / 3.0
        };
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

    /// A segment must be crossed to its perch and from it. Anything longer is two segments and a
    /// link, which must be crossed from perch to perch.
    fn progress(&self, columns: &[Column]) -> f64 {
        let (level, legs) = match columns.len().checked_sub(2 * SEGMENT_COLUMNS) {
            None => (Level::new(&[Piece::Segment(columns)]), 0..2),
            Some(between) => {
                let (first, rest) = columns.split_at(SEGMENT_COLUMNS);
                let (link, second) = rest.split_at(between);
                (
                    Level::new(&[Piece::Segment(first), Piece::Link(link), Piece::Segment(second)]),
                    1..2,
                )
            }
        };
        if level.perches.len() <= level.pieces.iter().filter(|(_, is_segment)| *is_segment).count()
        {
            return 0.0;
        }
        let stuck_at = legs.map(|leg| solver::vet(&level, leg)).find_map(Result::err);
        stuck_at.map_or(1.0, |x| f64::from(x) / f64::from(level.course.width()))
    }

    /// Ground to climb by, low and high, and a rope.
    fn fillers(&self, _common: &[&[u8]]) -> Vec<Vec<u8>> {
        let column = |tiles: &str| format!("{tiles:-<ROWS$}").into_bytes();
        ["###", "#####", "#######", "-----="].map(column).into()
    }

    fn appraise(&self, node: &mut Node, seed: Seed) {
        let columns = columns_of(&node.rows);
        let plan = Platformer::plan(Difficulty::nearest(0.0));
        let fails = |attempt: &u32| {
            let level = Level::new(&[Piece::Segment(&columns)]);
            let mut game = Platformer::on(level, Vec::new(), plan.clone());
            // In a level, a player arrives at any point of the enemies' round.
            game.world.runner.clock = seed.stream("arrival", *attempt).below(PERIOD as u32) as i32;
            let skill = Skill::nearest((f64::from(*attempt) + 0.5) / f64::from(TRIES));
            let (mut bot, mut events) = (Acrobat::new(skill, seed, *attempt), Vec::new());
            while game.world.end.is_none() && game.world.hearts == plan.hearts {
                game.step(bot.press(&game.sight()), &mut events);
            }
            game.world.runner.at.x < game.world.level.flag.x
        };
        let failures = (0..TRIES).filter(fails).count();
        node.failure = Some(round_to(failures as f64 / f64::from(TRIES), 3));
    }

    fn heuristics(&self, node: &Node) -> Option<Heuristics> {
        heuristics::of_segment(&columns_of(&node.rows), node.failure?)
    }
}
