use std::ops::Range;

use super::{Point, column::Column, enemy::Enemy};
use crate::platformer::tuning::{ROWS, SHOT_RANGE, TILE, WALK_RANGE};

/// The part of a level that never changes: its columns, and its enemies' paths.
pub struct Course {
    columns: Vec<Column>,
    pub enemies: Vec<Enemy>,
    /// For each column, the enemies that can touch someone whose middle is in it.
    threats: Vec<Range<usize>>,
}

impl Course {
    /// There must be at least one column.
    pub fn new(columns: Vec<Column>) -> Self {
        let places = (0..columns.len() as i32).flat_map(|x| (0..ROWS as i32).map(move |y| (x, y)));
        let enemies: Vec<Enemy> =
            places.filter_map(|(x, y)| Enemy::posted_at(&columns, x, y)).collect();
        let mut threats = vec![0..0; columns.len()];
        for (index, enemy) in enemies.iter().enumerate() {
            let (first, last) = enemy.haunt().into_inner();
            let reached = threats.iter_mut().take(last as usize + 2);
            for threat in reached.skip((first as usize).saturating_sub(1)) {
                *threat = if threat.end == 0 { index } else { threat.start }..index + 1;
            }
        }
        Self { columns, enemies, threats }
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

    pub fn has_enemies(&self, from: i32, to: i32) -> bool {
        self.threats[self.index(from.min(to))..=self.index(from.max(to))]
            .iter()
            .any(|threat| !threat.is_empty())
    }

    /// Taking the course as one segment, its *perch*: the middle of its first two columns of level,
    /// bare ground that no enemy enters, whatever lies on either side of the segment.
    pub fn perch(&self) -> Option<Point> {
        (WALK_RANGE + 1..self.columns.len() as i32 - SHOT_RANGE).find_map(|right| {
            let [left_height, height] = [right - 1, right].map(|x| self.at(x * TILE).bare_height());
            let enters =
                |enemy: &Enemy| [right - 1, right].iter().any(|x| enemy.haunt().contains(x));
            let is_safe = left_height == height && !self.enemies.iter().any(enters);
            height.filter(|_| is_safe).map(|height| Point { x: right * TILE, y: height * TILE })
        })
    }

    fn index(&self, x: i32) -> usize {
        ((x.max(0) / TILE) as usize).min(self.columns.len() - 1)
    }
}
