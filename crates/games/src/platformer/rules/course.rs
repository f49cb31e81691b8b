use std::ops::{Range, RangeInclusive};

use super::{Point, column::Column, enemy::Enemy, lair::Lair, pursuit::Pursuit, raft::Raft};
use crate::platformer::tuning::{ROWS, SHOT_RANGE, TILE, WALK_RANGE};

const HEIGHT_WORTH: i32 = 5;

/// The part of a level that never changes: its columns, and the paths of what moves.
pub struct Course {
    columns: Vec<Column>,
    pub enemies: Vec<Enemy>,
    /// For each column, the enemies that can touch someone whose middle is in it.
    threats: Vec<Range<usize>>,
    pub rafts: Vec<Raft>,
    /// The same for rafts.
    rafts_near: Vec<Range<usize>>,
    /// For each column.
    skyline: Vec<Skyline>,
    /// Whether it has rafts, updraughts, ice or ledges.
    pub has_world_terrain: bool,
    pub prize: Option<Point>,
    pub pursuit: Option<Pursuit>,
    /// Where the way doubles back to scale a wall: from the foot of each to its top.
    pub climbs: Vec<Range<i32>>,
    /// From left to right.
    pub lairs: Vec<Lair>,
}

/// The terrain that is within one tick's reach of a column.
#[derive(Clone, Copy)]
pub struct Skyline {
    /// None of it is higher.
    pub height: i32,
    /// Whether all of it is footing of that height.
    pub is_level: bool,
}

impl Course {
    /// There must be at least one column.
    pub fn new(columns: Vec<Column>) -> Self {
        let places = (0..columns.len() as i32).flat_map(|x| (0..ROWS as i32).map(move |y| (x, y)));
        let enemies: Vec<Enemy> =
            places.clone().filter_map(|(x, y)| Enemy::posted_at(&columns, x, y)).collect();
        let rafts: Vec<Raft> =
            places.clone().filter_map(|(x, y)| Raft::posted_at(&columns, x, y)).collect();
        let mut prizes = places.filter(|(x, y)| columns[*x as usize].letters[*y as usize] == b'*');
        let mut course = Self {
            skyline: Vec::new(),
            threats: within_reach(columns.len(), &mut enemies.iter().map(Enemy::haunt)),
            rafts_near: within_reach(columns.len(), &mut rafts.iter().map(Raft::haunt)),
            prize: prizes.next().map(|(x, y)| Point::of_tile(x, y)),
            has_world_terrain: columns.iter().any(|it| it.mask(b"mluI%") != 0),
            columns,
            enemies,
            rafts,
            pursuit: None,
            climbs: Vec::new(),
            lairs: Vec::new(),
        };
        course.skyline = course.trace_skyline();
        course
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The column at `x`, or the nearest.
    pub fn at(&self, x: i32) -> &Column {
        &self.columns[self.index(x)]
    }

    pub fn width(&self) -> i32 {
        self.columns.len() as i32 * TILE
    }

    pub fn threats(&self, x: i32) -> Range<usize> {
        self.threats[self.index(x)].clone()
    }

    pub fn skyline(&self, x: i32) -> Skyline {
        self.skyline[self.index(x)]
    }

    pub fn rafts_near(&self, x: i32) -> Range<usize> {
        self.rafts_near[self.index(x)].clone()
    }

    pub fn is_climb(&self, x: i32) -> bool {
        self.climbs.iter().any(|climb| climb.contains(&x))
    }

    /// How far along the way a place is. On a climb, height counts for more than distance.
    pub fn progress(&self, at: Point) -> i32 {
        let gained = |climb: &Range<i32>| match at.x {
            x if x < climb.start => 0,
            x if x < climb.end => at.y - self.at(climb.start).height(),
            _ => self.at(climb.end).height() - self.at(climb.start).height(),
        };
        at.x + HEIGHT_WORTH * self.climbs.iter().map(gained).sum::<i32>()
    }

    /// Whether timing matters between two places, because of an enemy, a raft or a guardian.
    pub fn is_timed(&self, from: i32, to: i32) -> bool {
        let (left, right) = (from.min(to), from.max(to));
        let is_stirring =
            |at: usize| !(self.threats[at].is_empty() && self.rafts_near[at].is_empty());
        (self.index(left)..=self.index(right)).any(is_stirring)
            || self.lairs.iter().map(Lair::gates).any(|[first, last]| left < last && first < right)
    }

    /// Taking the course as one segment, its *perch*: the middle of its first two columns of level,
    /// bare ground that no enemy enters, whatever lies on either side of the segment.
    pub fn perch(&self) -> Option<Point> {
        (WALK_RANGE + 1..self.columns.len() as i32 - SHOT_RANGE).find_map(|it| self.perch_at(it))
    }

    /// The perch between column `right` and the one before, if that is such ground.
    pub fn perch_at(&self, right: i32) -> Option<Point> {
        let [left_height, height] = [right - 1, right].map(|x| self.at(x * TILE).bare_height());
        let enters = |enemy: &Enemy| [right - 1, right].iter().any(|x| enemy.haunt().contains(x));
        let is_safe = left_height == height && !self.enemies.iter().any(enters);
        height.filter(|_| is_safe).map(|height| Point { x: right * TILE, y: height * TILE })
    }

    fn trace_skyline(&self) -> Vec<Skyline> {
        // The top of a column's highest tile, and whether that is plain footing.
        let top = |at: usize| {
            let column = self.columns.get(at).filter(|_| self.rafts_near[at].is_empty())?;
            let others = column.spikes | column.thorns | column.springs | column.ledges;
            let rows = 32 - (column.footing | others).leading_zeros() as i32;
            // A roof has no upper side.
            (rows <= ROWS as i32).then_some((rows * TILE, column.footing > others))
        };
        let skyline = |at: usize| {
            let tops =
                [at.wrapping_sub(1), at, at + 1].map(|it| top(it).unwrap_or((i32::MAX, false)));
            let height = tops[0].0.max(tops[1].0).max(tops[2].0);
            Skyline { height, is_level: tops == [(height, true); 3] }
        };
        (0..self.columns.len()).map(skyline).collect()
    }

    fn index(&self, x: i32) -> usize {
        ((x.max(0) / TILE) as usize).min(self.columns.len() - 1)
    }
}

/// For each column, the numbers of the `haunts` that reach it or a neighbour.
fn within_reach(
    columns: usize,
    haunts: &mut dyn Iterator<Item = RangeInclusive<i32>>,
) -> Vec<Range<usize>> {
    let mut numbers = vec![0..0; columns];
    for (number, haunt) in haunts.enumerate() {
        let reached = numbers.iter_mut().take(*haunt.end() as usize + 2);
        for range in reached.skip((*haunt.start() as usize).saturating_sub(1)) {
            *range = if range.end == 0 { number } else { range.start }..number + 1;
        }
    }
    numbers
}
