//! Which places a search tries first.

use crate::platformer::{
    rules::{Point, course::Course, runner::Runner},
    tuning::TILE,
};

/// What a tick is worth, in distance.
const TICK_COST: i32 = 6;
/// More than any distance within a level.
const ACHIEVED: i32 = 1 << 24;
/// A good place to leap at a guardian from is this far off, and a good time is this many beats
/// before its rest.
const POUNCE: (i32, i32) = (5 * TILE / 2, 10);
const BEAT_COST: i32 = 14;
const TURN_COST: i32 = 20 * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Far to the right, and soon.
    Onward,
    /// The prize, which lies here. The way may lead anywhere, so new places come first.
    Prize(Point),
    /// A stomp on the guardian.
    Guardian,
    /// Staying unhurt for long.
    Survival,
}

impl Aim {
    pub fn worth(self, course: &Course, start: &Runner, end: &Runner) -> i32 {
        let ticks = end.clock - start.clock;
        match (self, start.lair(course)) {
            (Self::Prize(_), _) if end.encounters.has_prize => ACHIEVED - ticks,
            (Self::Prize(prize), _) => {
                -(end.at.x - prize.x).abs() / 4 - (end.at.y - prize.y).abs() - ticks
            }
            (Self::Guardian, Some(_)) if has_struck(start, end) => ACHIEVED - ticks,
            (Self::Guardian, Some(lair)) => {
                let duel = end.encounters.duel;
                let (turn, beats) = lair.beats(duel);
                let gap = (end.at.x - lair.resting_place(duel).x).abs();
                -(gap - POUNCE.0).abs()
                    - BEAT_COST * (beats + POUNCE.1).abs()
                    - TURN_COST * (turn - lair.beats(start.encounters.duel).0)
            }
            (Self::Survival, Some(lair)) => 30 * ticks - (end.at.x - lair.middle.x).abs() / 4,
            _ => course.progress(end.at) - course.progress(start.at) - TICK_COST * ticks,
        }
    }
}

/// Whether a guardian was stomped between two moments.
pub fn has_struck(before: &Runner, after: &Runner) -> bool {
    let [before, after] = [before, after].map(|it| it.encounters.duel);
    (after.won, after.hits) > (before.won, before.hits)
}
