use std::ops::Range;

use super::{Point, column::Column, course::Course};
use crate::platformer::tuning::{SHOT_RANGE, TILE, TIME_LIMIT_SECONDS, WALK_RANGE};

const START_COLUMN: i32 = 4;
/// Long enough that no shot reaches the start.
const RUN_UP: usize = (START_COLUMN + SHOT_RANGE + 1) as usize;
const COLUMNS_TO_FLAG: i32 = 5;
const RUN_OUT: usize = 20;
const TOWER: &[u8] = b"[|]";
/// The height of the ground at both ends of every room.
pub const ROOM_FLOOR: i32 = 3;
/// Level ground on each side of a room's perch, and on each stair that leads to it.
const TREAD: usize = 2;

/// In a drawn level, the fewest columns between pennants, and the most for each time limit.
const LEAST_STRETCH: i32 = 24;
const COLUMNS_IN_TIME_LIMIT: usize = 200;

/// A piece of a level.
#[derive(Clone)]
pub enum Piece {
    Segment(Vec<Column>),
    Link(Vec<Column>),
    /// A piece that was drawn, not forged. Level ground with a perch parts it from any other, so
    /// it can be proved by itself.
    Room(Vec<Column>),
}

impl Piece {
    pub fn columns(&self) -> &[Column] {
        let (Self::Segment(columns) | Self::Link(columns) | Self::Room(columns)) = self;
        columns
    }
}

/// Pieces laid end to end, between a run-up and a flag.
pub struct Level {
    pub course: Course,
    /// Where each piece lies, and whether it counts as a challenge, as every segment does.
    pub pieces: Vec<(Range<i32>, bool)>,
    /// The start, then the perch of each segment and those beside each room.
    pub perches: Vec<Point>,
    pub flag: Point,
    /// The room that holds the prize.
    pub detour: Range<i32>,
    pub seconds: u32,
    /// Whether a mishap costs no heart.
    pub is_harmless: bool,
}

impl Level {
    pub fn new(pieces: &[Piece]) -> Self {
        let middle: Vec<Column> = pieces.iter().flat_map(|it| it.columns()).copied().collect();
        let [first_floor, last_floor] = end_floors(&middle);

        let mut columns = vec![Column::ground(first_floor); RUN_UP];
        columns.extend(rest_of_tower(middle.first(), |part| 0..part));
        let mut perches = vec![Point { x: START_COLUMN * TILE, y: first_floor * TILE }];
        let mut places = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            if let Some(before) = pieces[..index].last()
                && [before, piece].iter().any(|it| matches!(it, Piece::Room(_)))
            {
                perches.push(lay_landing(before, piece, &mut columns));
            }
            let (left, is_segment) = (width(&columns), matches!(piece, Piece::Segment(_)));
            let perch = is_segment.then(|| Course::new(piece.columns().to_vec()).perch()).flatten();
            perches.extend(perch.map(|perch| Point { x: left + perch.x, ..perch }));
            columns.extend(piece.columns());
            places.push((left..width(&columns), is_segment));
        }
        columns.extend(rest_of_tower(middle.last(), |part| part + 1..TOWER.len()));
        let flag = Point { x: width(&columns) + COLUMNS_TO_FLAG * TILE, y: last_floor * TILE };
        columns.extend([Column::ground(last_floor); RUN_OUT]);
        Self {
            course: Course::new(columns),
            pieces: places,
            perches,
            flag,
            detour: 0..0,
            seconds: TIME_LIMIT_SECONDS,
            is_harmless: false,
        }
    }

    /// The columns of each segment in a level of these `pieces`, none of which is a room.
    pub fn segment_columns(pieces: &[Piece]) -> Vec<Range<i32>> {
        let first = pieces.first().and_then(|it| it.columns().first());
        let mut end = (RUN_UP + rest_of_tower(first, |part| 0..part).len()) as i32;
        let spans = pieces.iter().filter_map(|piece| {
            let start = end;
            end += piece.columns().len() as i32;
            matches!(piece, Piece::Segment(_)).then_some(start..end)
        });
        spans.collect()
    }

    /// One that was drawn whole. It gets a pennant on safe ground now and then, each stretch between
    /// them is a challenge, and a long one gets more time.
    pub fn drawn(columns: Vec<Column>) -> Self {
        let seconds = TIME_LIMIT_SECONDS * columns.len().div_ceil(COLUMNS_IN_TIME_LIMIT) as u32;
        let mut level = Self { seconds, ..Self::new(&[Piece::Link(columns)]) };
        let (mut rest, _) = level.pieces.remove(0);
        while let Some(perch) = (rest.start / TILE + LEAST_STRETCH
            ..rest.end / TILE - LEAST_STRETCH / 2)
            .find_map(|column| level.course.perch_at(column))
        {
            level.perches.push(perch);
            level.pieces.push((std::mem::replace(&mut rest.start, perch.x)..perch.x, true));
        }
        level.pieces.push((rest, true));
        level
    }
}

/// The heights of the ground that would meet each end of these columns.
fn end_floors(columns: &[Column]) -> [i32; 2] {
    let mut floors = columns.iter().filter_map(Column::lowest_floor);
    [floors.clone().next(), floors.next_back()].map(|floor| floor.unwrap_or(2).min(9))
}

/// Adds the ground between a room and its neighbour, and returns its perch. A segment's enemies
/// and shots stop short of that.
fn lay_landing(before: &Piece, after: &Piece, columns: &mut Vec<Column>) -> Point {
    let stairs = |piece: &Piece, end: usize, clearance: usize| {
        let (floor, mut stairs) = (end_floors(piece.columns())[end], Vec::new());
        for step in 0..=(floor - ROOM_FLOOR).abs() {
            stairs
                .extend([Column::ground(ROOM_FLOOR + step * (floor - ROOM_FLOOR).signum()); TREAD]);
        }
        if matches!(piece, Piece::Segment(_)) {
            stairs.extend(vec![Column::ground(floor); clearance - 1]);
        }
        stairs
    };
    columns.extend(stairs(before, 1, WALK_RANGE as usize).iter().rev());
    let perch = Point { x: width(columns), y: ROOM_FLOOR * TILE };
    columns.extend(stairs(after, 0, SHOT_RANGE as usize));
    perch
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
