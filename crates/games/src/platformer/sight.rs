use super::{
    Award, Guardian, Measures, Missile, Phase, Platformer, Point, Pursuer, Species, Stage, Tally,
    Tile,
    rules::{End, column::bit, course::Course, runner::Runner},
    tuning::{MAP_CLOSING, ROWS, SCENERY_STEPS, SIGHT, TILE, ledge},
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

/// A lair as it appears.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LairSight {
    /// Who keeps it.
    pub guardian: Guardian,
    /// The middle of its floor.
    pub middle: Point,
    /// The foot of each gate, and whether it is shut.
    pub gates: [(Point, bool); 2],
    /// The stomps that are still needed, and all that were.
    pub hits: (u8, u8),
    /// The middle of the guardian's lower edge.
    pub at: Point,
    /// Where its attack will end.
    pub resting_place: Point,
    /// What it is doing, once the runner is shut in.
    pub phase: Option<Phase>,
    /// What it has thrown.
    pub missiles: Vec<Missile>,
}

impl<'a> Sight<'a> {
    /// The height of every level.
    pub const ROWS: i32 = ROWS as i32;
    /// The tiles ahead of the runner that a view must show.
    pub const AHEAD: i32 = SIGHT;
    /// The ticks that a map takes to close.
    pub const MAP_CLOSING: u8 = MAP_CLOSING;
    /// The ticks from a ledge's first crack to its fall, and to its return.
    pub const LEDGE_TIMES: (i32, i32) = (ledge::FALLS_AFTER, ledge::RETURNS_AFTER);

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

    /// Whether that is ice.
    pub fn is_on_ice(self) -> bool {
        self.runner().is_on_ice(self.course())
    }

    /// Whether an updraught bears the runner.
    pub fn is_in_wind(self) -> bool {
        self.runner().contact.is_in_wind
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

    /// The middle of each raft's top: a tick ago, and now.
    pub fn rafts(self) -> impl Iterator<Item = [Point; 2]> + 'a {
        let clock = self.runner().clock;
        self.course().rafts.iter().map(move |raft| [clock - 1, clock].map(|it| raft.position(it)))
    }

    /// The ticks since the ledge here cracked, unless it is whole.
    pub fn crack(self, column: i32, row: i32) -> Option<i32> {
        self.runner().contact.cracks.age(column, row, self.runner().clock)
    }

    /// Where the level's prize lies, and whether it has been taken.
    pub fn prize(self) -> Option<(Point, bool)> {
        self.course().prize.map(|at| (at, self.runner().encounters.has_prize))
    }

    /// Whether the runner is in the room that holds it.
    pub fn is_near_prize(self) -> bool {
        self.0.world.level.detour.contains(&self.position().x)
    }

    /// Whether the runner is where the way doubles back.
    pub fn is_on_climb(self) -> bool {
        self.course().is_climb(self.position().x)
    }

    /// What gives chase, and the foot of its front.
    pub fn pursuer(self) -> Option<(Pursuer, Point)> {
        let (pursuit, runner) = (self.course().pursuit.as_ref()?, self.runner());
        Some((
            pursuit.pursuer,
            Point { x: pursuit.front(runner.encounters.chase, runner.at.x), y: 0 },
        ))
    }

    /// The level's lairs, from left to right.
    pub fn lairs(self) -> impl Iterator<Item = LairSight> + 'a {
        let current = self.runner().encounters.duel;
        (0..).zip(&self.course().lairs).map(move |(number, lair)| {
            let duel = if number == current.won { current } else { Default::default() };
            let hits_left = if number < current.won { 0 } else { lair.hits - duel.hits };
            let [left, right] = lair.gates().map(|x| Point { x, ..lair.middle });
            LairSight {
                guardian: lair.guardian,
                middle: lair.middle,
                gates: [(left, duel.is_on()), (right, hits_left > 0)],
                hits: (hits_left, lair.hits),
                at: lair.position(duel),
                resting_place: lair.resting_place(duel),
                phase: duel.is_on().then(|| lair.phase(duel)),
                missiles: lair.missiles(duel).collect(),
            }
        })
    }

    /// Where on a journey this level lies.
    pub fn stage(self) -> Option<Stage> {
        self.0.plan.stage
    }

    /// What the journey's earlier stages have earned. A level that stands alone has no such record.
    pub fn awards(self) -> Option<&'a [Award]> {
        self.0.plan.awards.as_deref()
    }

    /// What this stage has earned, once it is won.
    pub fn award(self) -> Option<Award> {
        let Measures { harms, prize, .. } = &self.0.meter.measures;
        let is_earned = self.end() == Some(End::Finished) && self.stage()? != Stage::TRAIL;
        is_earned.then(|| Award::of(harms.len(), *prize))
    }

    /// The ticks for which the map still hides the level.
    pub fn map_ticks(self) -> u8 {
        self.0.map_ticks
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
