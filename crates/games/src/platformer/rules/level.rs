use std::ops::Range;

use super::{Point, column::Column, course::Course};
use crate::platformer::tuning::{SHOT_RANGE, TILE};

const START_COLUMN: i32 = 4;
/// Long enough that no shot reaches the start.
const RUN_UP: usize = (START_COLUMN + SHOT_RANGE + 1) as usize;
const COLUMNS_TO_FLAG: i32 = 5;
const RUN_OUT: usize = 20;
const TOWER: &[u8] = b"[|]";

/// A piece of a level.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Segment(&'a [Column]),
    Link(&'a [Column]),
}

/// Pieces laid end to end, between a run-up and a flag.
pub struct Level {
    pub course: Course,
    /// Where each piece lies, and whether it is a segment.
    pub pieces: Vec<(Range<i32>, bool)>,
    /// The start, then each segment's perch.
    pub perches: Vec<Point>,
    pub flag: Point,
}

impl Level {
    pub fn new(pieces: &[Piece]) -> Self {
        let own = |piece: &Piece<'_>| match piece {
            Piece::Segment(columns) | Piece::Link(columns) => columns.to_vec(),
        };
        let middle: Vec<Column> = pieces.iter().flat_map(own).collect();
        let [first_floor, last_floor] = [
            middle.iter().find_map(Column::lowest_floor),
            middle.iter().rev().find_map(Column::lowest_floor),
        ]
        .map(|floor| floor.unwrap_or(2).min(9));

        let mut columns = vec![Column::ground(first_floor); RUN_UP];
        columns.extend(rest_of_tower(middle.first(), |part| 0..part));
        let mut perches = vec![Point { x: START_COLUMN * TILE, y: first_floor * TILE }];
        let mut places = Vec::new();
        for piece in pieces {
            let (left, is_segment) = (width(&columns), matches!(piece, Piece::Segment(_)));
            let perch = is_segment.then(|| Course::new(own(piece)).perch()).flatten();
            perches.extend(perch.map(|perch| Point { x: left + perch.x, ..perch }));
            columns.extend(own(piece));
            places.push((left..width(&columns), is_segment));
        }
        columns.extend(rest_of_tower(middle.last(), |part| part + 1..TOWER.len()));
        let flag = Point { x: width(&columns) + COLUMNS_TO_FLAG * TILE, y: last_floor * TILE };
        columns.extend([Column::ground(last_floor); RUN_OUT]);
        Self { course: Course::new(columns), pieces: places, perches, flag }
    }
}

fn width(columns: &[Column]) -> i32 {
    columns.len() as i32 * TILE
}

/// The columns that finish a tower which an end of the level cuts.
fn rest_of_tower(end: Option<&Column>, missing: fn(usize) -> Range<usize>) -> Vec<Column> {
    let letters = end.map_or(&[][..], |column| &column.letters);
    let part = TOWER.iter().position(|part| letters.contains(part));
    let column = |part: usize| {
        let copy = |letter: &u8| match letter {
            _ if TOWER.contains(letter) => TOWER[part],
            b'#' => b'#',
            _ => b'-',
        };
        Column::new(&letters.iter().map(copy).collect::<Vec<u8>>())
    };
    part.map_or(0..0, missing).map(column).collect()
}
