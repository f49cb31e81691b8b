//! Enemies never react. Where one is depends only on the clock, and it stays near its post.

use std::ops::RangeInclusive;

use super::{
    Point,
    column::{Column, bit},
};
use crate::platformer::tuning::{
    ENEMY_HALF_WIDTH, ENEMY_HEIGHT, HALF_WIDTH, HOVER_RANGE, HURT_HALF_WIDTH, HURT_HEIGHT,
    LEAP_TIME, PERIOD, PHASE_PER_COLUMN, PIXEL, SHOT_RANGE, SHOT_SPEED, TILE, WALK_RANGE,
};

/// A kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Species {
    /// Walks to and fro, and can be stomped.
    Beetle,
    /// Walks to and fro, and is too prickly to stomp.
    Hedgehog,
    /// Bobs up and down, and can be stomped.
    Wasp,
    /// Leaps from the floor or the pit below its post.
    Flame,
    /// A cannon's spiked ball.
    Shot,
}

impl Species {
    pub(in crate::platformer) fn can_be_stomped(self) -> bool {
        matches!(self, Self::Beetle | Self::Wasp)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Enemy {
    pub species: Species,
    column: i32,
    /// The ends of its path. A point is the middle of its lower edge.
    pub from: Point,
    to: Point,
}

/// How a runner has moved in one tick.
#[derive(Clone, Copy)]
pub struct Approach {
    pub feet: Point,
    /// Their height as the tick began.
    pub feet_were_at: i32,
    pub comes_down: bool,
}

pub enum Meeting {
    /// With where the enemy was.
    Stomp(Point),
    Hurt,
}

impl Enemy {
    /// The enemy, if any, whose post is this tile.
    pub fn posted_at(columns: &[Column], column: i32, row: i32) -> Option<Self> {
        let own = &columns[column as usize];
        let species = match own.letters[row as usize] {
            b'b' => Species::Beetle,
            b'h' => Species::Hedgehog,
            b'w' => Species::Wasp,
            b'f' => Species::Flame,
            b'C' => Species::Shot,
            _ => return None,
        };
        let clear_along = |side: i32, most: i32, needs_floor: bool| {
            let is_clear = |it: &Column| {
                let has_floor =
                    it.footing & bit(row - 1) != 0 && (it.spikes | it.springs) & bit(row) == 0;
                it.solid & bit(row) == 0 && (has_floor || !needs_floor)
            };
            let at = |step: &i32| columns.get(usize::try_from(column + side * step).ok()?);
            (1..=most).take_while(|step| at(step).is_some_and(is_clear)).count() as i32
        };
        let clear_up = |side: i32, most: i32| {
            (1..=most).take_while(|step| own.solid & bit(row + side * step) == 0).count() as i32
        };
        let place = |right: i32, up: i32| Point {
            x: (column + right) * TILE + TILE / 2,
            y: (row + up) * TILE,
        };
        let raised = |point: Point| Point { y: point.y + 3 * PIXEL, ..point };
        let (from, to) = match species {
            Species::Beetle | Species::Hedgehog => (
                place(-clear_along(-1, WALK_RANGE, true), 0),
                place(clear_along(1, WALK_RANGE, true), 0),
            ),
            Species::Wasp => {
                (place(0, -clear_up(-1, HOVER_RANGE)), place(0, clear_up(1, HOVER_RANGE)))
            }
            Species::Flame => (place(0, -clear_up(-1, row) - 1), place(0, 0)),
            Species::Shot => {
                (raised(place(0, 0)), raised(place(-clear_along(-1, SHOT_RANGE, false), 0)))
            }
        };
        Some(Self { species, column, from, to })
    }

    /// The columns that it ever enters.
    pub fn haunt(&self) -> RangeInclusive<i32> {
        self.from.x.min(self.to.x) / TILE..=self.from.x.max(self.to.x) / TILE
    }

    /// Two corners of the box in which a runner's feet must be to meet it, at any time.
    pub fn sweep(&self) -> [Point; 2] {
        let (Self { from, to, .. }, reach) = (self, ENEMY_HALF_WIDTH + HALF_WIDTH);
        [
            Point { x: from.x.min(to.x) - reach, y: from.y.min(to.y) - HURT_HEIGHT },
            Point { x: from.x.max(to.x) + reach, y: from.y.max(to.y) + ENEMY_HEIGHT },
        ]
    }

    /// What comes of a runner's tick, if it meets this enemy in it.
    #[inline(always)]
    pub fn meeting(&self, approach: Approach, clock: i32) -> Option<Meeting> {
        let (at, Approach { feet, feet_were_at, comes_down }) = (self.position(clock)?, approach);
        let (gap, above) = ((feet.x - at.x).abs() - ENEMY_HALF_WIDTH, feet.y - at.y);
        if gap >= HALF_WIDTH || above >= ENEMY_HEIGHT || above <= -HURT_HEIGHT {
            None
        } else if self.species.can_be_stomped() && comes_down && feet_were_at > at.y + 2 * PIXEL {
            Some(Meeting::Stomp(at))
        } else {
            (gap < HURT_HALF_WIDTH && above < ENEMY_HEIGHT - 2 * PIXEL).then_some(Meeting::Hurt)
        }
    }

    /// Where it is, unless it is out of play between two leaps or shots.
    #[inline]
    pub fn position(&self, clock: i32) -> Option<Point> {
        const HALF: i32 = PERIOD / 2;
        let (Point { x, y }, to) = (self.from, self.to);
        let phase = (clock + self.column * PHASE_PER_COLUMN).rem_euclid(PERIOD);
        let beat = phase % HALF;
        match self.species {
            Species::Beetle | Species::Hedgehog => {
                Some(Point { x: x + (to.x - x) * phase.min(PERIOD - phase) / HALF, y })
            }
            Species::Wasp => {
                let (t, top) = (beat.min(HALF - beat), HALF / 2);
                let eased = t * t * (3 * top - 2 * t);
                Some(Point { x, y: y + (to.y - y) * eased / top.pow(3) })
            }
            Species::Flame => (beat < LEAP_TIME).then(|| Point {
                x,
                y: y + (to.y - y) * 4 * beat * (LEAP_TIME - beat) / LEAP_TIME.pow(2),
            }),
            Species::Shot => Some(Point { x: x - SHOT_SPEED * beat, y }).filter(|it| it.x > to.x),
        }
    }
}
