//! Finds ways across a room that need no item and no blow, and take no wound.
//!
//! A way starts on a door, with the room at rest. It counts only if the room is at rest again
//! before any route could come back, which is what lets ways be joined end to end.

use std::{fmt, mem::replace};

use pathfinding::prelude::astar;
use tightrope_levelgen::grid::Direction;

use super::{Room, Spot, Spots};
use crate::roguelike::{
    Action,
    rules::{Deed, Skirmish},
    tuning::{LAIR_POSITIONS, LEAST_ABSENCE, LONGEST_LAIR_WAY, LONGEST_WAY, SOLVER_POSITIONS},
};

/// A crossing from one door to another. From a door to itself, it fetches the room's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    /// The side that it enters by.
    pub from: Direction,
    /// The side that it leaves by.
    pub to: Direction,
}

impl Way {
    /// All sixteen.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Direction::ALL.into_iter().flat_map(|from| Direction::ALL.map(|to| Self { from, to }))
    }

    /// Its place in [`Self::all`].
    pub(in crate::roguelike) fn index(self) -> usize {
        4 * self.from as usize + self.to as usize
    }
}

/// Its name in a graph: two points of the compass, such as `WE`.
impl fmt::Display for Way {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [self.from, self.to].map(|side| ['N', 'S', 'W', 'E'][side as usize]);
        write!(formatter, "{from}{to}")
    }
}

impl Room {
    /// The turns of a short safe `way`, from standing on one door to standing on the other, or in
    /// the lair on the last flame. `None` if a bounded search finds none.
    pub fn solve(&self, way: Way) -> Option<Vec<Action>> {
        let (start, exit) = (self.enter(way)?, Spot::door(way.to));
        let (longest, mut budget) = match self.is_lair() {
            true => (LONGEST_LAIR_WAY, LAIR_POSITIONS),
            false => (LONGEST_WAY, SOLVER_POSITIONS),
        };
        let goals = start.alarms.iter().chain((!self.is_lair()).then_some(exit));
        let walks = Vec::from_iter(goals.map(|goal| (goal, self.walks(start.doors, goal))));
        let estimate = |skirmish: &Skirmish| {
            let left = walks.iter().filter(|it| it.0 == exit || skirmish.alarms.has(it.0));
            let legs = left.scan(skirmish.hero, |at, (to, walk)| Some(walk(replace(at, *to))));
            legs.fold(0, u32::saturating_add)
        };
        if estimate(&start) > longest {
            return None;
        }

        let successors = |skirmish: &Skirmish| {
            budget = budget.saturating_sub(1);
            let options = if budget > 0 { &Action::MOVES[..] } else { &[] };
            let safe = options.iter().filter_map(|action| self.sneak(*skirmish, *action));
            safe.map(|next| (next, 1)).collect::<Vec<_>>()
        };
        let is_done = |skirmish: &Skirmish| {
            skirmish.alarms == Spots::NONE
                && (self.is_lair() || skirmish.hero == exit && self.settles_after(skirmish))
        };
        let (positions, turns) = astar(&start, successors, estimate, is_done)?;
        let action = |pair: &[Skirmish]| {
            let leads_on = |side: &Direction| pair[0].hero.step(*side) == Some(pair[1].hero);
            Direction::ALL.into_iter().find(leads_on).map_or(Action::Wait, Action::Move)
        };
        (turns <= longest).then(|| positions.windows(2).map(action).collect())
    }

    /// How `way` begins. `None` if it is for a key, and there is nowhere to put one.
    pub(super) fn enter(&self, way: Way) -> Option<Skirmish> {
        let [entry, exit] = [way.from, way.to].map(Spot::door);
        let prizes = if entry == exit { self.prizes(way.from) } else { Spots::NONE };
        let doors = Spots::from_iter([entry, exit]);
        (entry != exit || prizes != Spots::NONE)
            .then(|| Skirmish::entering(self, entry, doors, prizes))
    }

    /// The position after `action`, unless it is a blow or ends in a wound.
    fn sneak(&self, mut skirmish: Skirmish, action: Action) -> Option<Skirmish> {
        let deed = skirmish.deed(self, action).filter(|it| !matches!(it, Deed::Strike(_)))?;
        (skirmish.play(self, deed) == 0).then_some(skirmish)
    }

    fn settles_after(&self, skirmish: &Skirmish) -> bool {
        let mut garrison = skirmish.garrison;
        (0..LEAST_ABSENCE).for_each(|_| garrison.withdraw(self));
        garrison == self.garrison
    }

    /// The steps from any spot to `goal` if the room were empty.
    pub(in crate::roguelike) fn walks(
        &self,
        doors: Spots,
        goal: Spot,
    ) -> impl Fn(Spot) -> u32 + use<> {
        let rings: Vec<Spots> = (self.ground | doors).rings(goal).collect();
        move |spot| rings.iter().position(|ring| ring.has(spot)).map_or(u32::MAX, |it| it as u32)
    }
}
