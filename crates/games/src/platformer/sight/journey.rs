//! What can be seen only on a journey.

use super::Sight;
use crate::platformer::{
    Award, End, Guardian, Measures, Missile, Phase, Point, Pursuer, Stage,
    tuning::{MAP_CLOSING, ledge},
};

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
    /// The ticks that a map takes to close.
    pub const MAP_CLOSING: u8 = MAP_CLOSING;
    /// The ticks from a ledge's first crack to its fall, and to its return.
    pub const LEDGE_TIMES: (i32, i32) = (ledge::FALLS_AFTER, ledge::RETURNS_AFTER);

    /// Whether the runner stands on ice.
    pub fn is_on_ice(self) -> bool {
        self.runner().is_on_ice(self.course())
    }

    /// Whether an updraught bears the runner.
    pub fn is_in_wind(self) -> bool {
        self.runner().contact.is_in_wind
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
}
