//! Finds ways across a room that need no item and no blow, and take no wound.
//!
//! A way starts on a door, with the room at rest. It counts only if the room is at rest again
//! before any route could come back, which is what lets ways be joined end to end.

use std::fmt;

use pathfinding::prelude::astar;
use tightrope_levelgen::grid::Direction;

use super::{Room, Spot, Spots};
use crate::roguelike::{
    Action,
    rules::Skirmish,
    tuning::{LEAST_ABSENCE, LONGEST_WAY, SOLVER_POSITIONS},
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

/// The state of the room, and the key while it is still to be fetched.
type Position = (Skirmish, Option<Spot>);

impl Room {
    /// The turns of a shortest safe `way`, from standing on one door to standing on the other.
    /// `None` if a bounded search finds none.
    pub fn solve(&self, way: Way) -> Option<Vec<Action>> {
        let [entry, exit] = [way.from, way.to].map(Spot::door);
        let key = if entry == exit { Some(self.key_spot(way.from)?) } else { None };
        let doors = Spots::from_iter([entry, exit]);
        let [to_exit, to_key] = [exit, key.unwrap_or(exit)].map(|goal| self.walks(doors, goal));
        let estimate = |(skirmish, key): &Position| match key {
            Some(key) => to_key(skirmish.hero).saturating_add(to_exit(*key)),
            None => to_exit(skirmish.hero),
        };
        let start = (Skirmish::entering(self, entry, doors), key);
        if estimate(&start) > LONGEST_WAY {
            return None;
        }

        let mut budget = SOLVER_POSITIONS;
        let successors = |position: &Position| {
            budget = budget.saturating_sub(1);
            let options = if budget > 0 { &Action::MOVES[..] } else { &[] };
            let safe = options.iter().filter_map(|action| self.sneak(position, *action));
            safe.map(|next| (next, 1)).collect::<Vec<_>>()
        };
        let is_out = |(skirmish, key): &Position| {
            skirmish.hero == exit && key.is_none() && self.settles_after(skirmish)
        };
        let (positions, turns) = astar(&start, successors, estimate, is_out)?;
        let action = |pair: &[Position]| {
            let leads_on = |side: &Direction| pair[0].0.hero.step(*side) == Some(pair[1].0.hero);
            Direction::ALL.into_iter().find(leads_on).map_or(Action::Wait, Action::Move)
        };
        (turns <= LONGEST_WAY).then(|| positions.windows(2).map(action).collect())
    }

    /// The position after `action`, unless it is a blow or ends in a wound.
    fn sneak(&self, &(mut skirmish, key): &Position, action: Action) -> Option<Position> {
        let target = skirmish.target(self, action)?;
        if skirmish.garrison.at(target).is_some() {
            return None;
        }
        if key == Some(target) {
            skirmish.garrison.rouse();
        }
        (skirmish.play(self, target) == 0).then_some((skirmish, key.filter(|key| *key != target)))
    }

    fn settles_after(&self, skirmish: &Skirmish) -> bool {
        let mut garrison = skirmish.garrison;
        (0..LEAST_ABSENCE).for_each(|_| garrison.withdraw(self));
        garrison == self.garrison
    }

    /// The steps from any spot to `goal` if the room were empty.
    fn walks(&self, doors: Spots, goal: Spot) -> impl Fn(Spot) -> u32 {
        let rings: Vec<Spots> = (self.ground | doors).rings(goal).collect();
        move |spot| rings.iter().position(|ring| ring.has(spot)).map_or(u32::MAX, |it| it as u32)
    }
}
