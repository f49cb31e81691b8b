mod journey;

pub use self::journey::LairSight;
use super::{
    Platformer, Point, Species, Tally, Tile,
    rules::{End, column::bit, course::Course, runner::Runner},
    tuning::{ROWS, SCENERY_STEPS, SIGHT, TILE},
};
use crate::TICKS_PER_SECOND;

/// What the player can see. Columns count from the left, and rows from the bottom.
#[derive(Clone, Copy)]
pub struct Sight<'a>(pub(super) &'a Platformer);

/// An enemy as it appears.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foe {
    /// Its kind.
    pub species: Species,
    /// Where a flame or a shot comes from.
    pub source: Point,
    /// The middle of its lower edge, unless it is out of play.
    pub at: Option<Point>,
    /// The same a tick ago.
    pub before: Option<Point>,
    /// Whether it is out of play, and will be back within half a second.
    pub is_coming: bool,
}

impl<'a> Sight<'a> {
    /// The height of every level.
    pub const ROWS: i32 = ROWS as i32;
    /// The tiles ahead of the runner that a view must show.
    pub const AHEAD: i32 = SIGHT;

    /// The middle of the runner's feet.
    pub fn position(self) -> Point {
        self.runner().at
    }

    /// How far the runner moves in a tick.
    pub fn speed(self) -> Point {
        self.runner().speed
    }

    /// Whether the runner stands on something.
    pub fn is_grounded(self) -> bool {
        self.runner().is_grounded
    }

    /// Whether the runner has just lost a heart.
    pub fn is_down(self) -> bool {
        self.0.world.down > 0
    }

    /// The length of the level.
    pub fn columns(self) -> i32 {
        self.course().width() / TILE
    }

    /// The terrain. Beyond the level, its edges go on.
    pub fn tile(self, column: i32, row: i32) -> Tile {
        self.course().at(column * TILE).tile(row)
    }

    /// Whether there is still a coin here.
    pub fn has_coin(self, column: i32, row: i32) -> bool {
        let rows = usize::try_from(column).ok().and_then(|at| self.0.world.coins.get(at));
        row >= 0 && rows.is_some_and(|rows| rows & bit(row) != 0)
    }

    /// The enemies that have not been stomped.
    pub fn foes(self) -> impl Iterator<Item = Foe> + 'a {
        let (runner, enemies) = (self.runner(), self.course().enemies.iter().enumerate());
        enemies.filter(|(index, _)| !runner.has_stomped(*index)).map(|(_, enemy)| {
            let [before, at, soon] = [-1, 0, 24].map(|ticks| enemy.position(runner.clock + ticks));
            let is_coming = at.is_none() && soon.is_some();
            Foe { species: enemy.species, source: enemy.from, at, before, is_coming }
        })
    }

    /// Each pennant, and whether it has been passed.
    pub fn pennants(self) -> impl Iterator<Item = (Point, bool)> + 'a {
        let world = &self.0.world;
        world.level.perches.iter().enumerate().skip(1).map(|(at, it)| (*it, at <= world.perch))
    }

    /// The foot of the flag.
    pub fn flag(self) -> Point {
        self.0.world.level.flag
    }

    /// Whether any tick has passed.
    pub fn has_begun(self) -> bool {
        self.runner().clock > 0
    }

    /// How the round ended, once it has.
    pub fn end(self) -> Option<End> {
        self.0.world.end
    }

    /// Hearts left, and hearts at the start.
    pub fn hearts(self) -> (u8, u8) {
        (self.0.world.hearts, self.0.plan.hearts)
    }

    /// Coins taken, and coins in the level.
    pub fn coins(self) -> (u32, u32) {
        (self.0.meter.measures.coins, self.0.meter.measures.coins_on_offer)
    }

    /// The points so far.
    pub fn tally(self) -> Tally {
        Tally::of(&self.0.world, &self.0.meter.measures, &self.0.plan)
    }

    /// Rounded up.
    pub fn seconds_left(self) -> u32 {
        self.0.world.ticks_left().div_ceil(TICKS_PER_SECOND)
    }

    /// Which of four sceneries to show, from the gentlest to the grimmest.
    pub fn scenery(self) -> u32 {
        self.stage().map_or(Self::scenery_at(self.0.plan.difficulty.get()), |it| it.world() as u32)
    }

    /// The scenery of an independent level of this difficulty.
    pub fn scenery_at(difficulty: f64) -> u32 {
        SCENERY_STEPS.partition_point(|step| *step <= difficulty) as u32
    }

    pub(super) fn runner(self) -> &'a Runner {
        &self.0.world.runner
    }

    pub(super) fn course(self) -> &'a Course {
        &self.0.world.level.course
    }
}
