//! Plays someone's own rooms, which are kept as lines of a [catalogue](super::catalogue).

use serde::{Deserialize, Serialize};
use tightrope_adapt::{Difficulty, mdp::Map};
use tightrope_determinism::Seed;
use tightrope_levelgen::{grid::Direction, layout::Layout};

use super::{
    Brief,
    catalogue::{self, Entry},
};
use crate::{
    own_levels::{LevelSet, Scale},
    roguelike::{Kind, Plan, RoguelikeGame},
};

/// The rooms of one floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnFloor {
    /// That of a drawn floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// One for each slot after the hall.
    lines: Vec<String>,
}

/// The rooms of someone's graph.
pub struct Stock {
    pub rooms: Vec<Entry>,
    pub map: Map,
}

impl OwnFloor {
    pub(in crate::roguelike) const MOST_ROOMS: usize = 9;

    pub(in crate::roguelike) fn is_drawn(&self) -> bool {
        self.name.is_some()
    }

    /// `None` unless there is a room that fits each slot.
    pub(super) fn entries(&self, plan: &Plan, layout: &Layout) -> Option<Vec<Entry>> {
        let slots = &layout.slots()[1..];
        let entry = |at: usize| {
            read(*plan.rooms.get(at)?, self.lines.get(at)?).filter(|it| it.fits(&slots[at]))
        };
        (0..slots.len()).map(entry).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
    }
}

impl Stock {
    pub fn own(levels: &LevelSet) -> Option<Self> {
        let rooms = (0..).zip(levels.body.lines()).map(|(node, line)| read(node, line));
        let rooms: Vec<Entry> =
            rooms.collect::<Option<_>>().filter(|_| levels.count().is_none())?;
        unserved_doors(&rooms).is_none().then_some(())?;
        Some(Self { map: catalogue::map(&rooms)?, rooms })
    }

    /// Puts the rooms that `plan` names into it, and picks any that it lacks.
    pub fn furnish(&self, plan: &mut Plan, seed: Seed) {
        let layout = plan.layout(seed);
        let brief = Brief::new(plan, &layout, Some(&self.rooms));
        let entries = brief.fill(&plan.rooms, &mut seed.stream("rooms", 0));
        plan.rooms = entries.iter().map(|it| it.node).collect();
        let lines = entries.iter().map(|it| it.line.clone()).collect();
        plan.own = Some(OwnFloor { name: None, lines });
    }
}

pub fn own_scale(levels: &LevelSet) -> Option<Scale<RoguelikeGame>> {
    if levels.count().is_some() {
        return levels.drawn_scale::<RoguelikeGame>(drawn_plan);
    }
    let stock = Stock::own(levels)?;
    Some(Box::new(move |difficulty, seed| {
        let mut plan = Plan::at(difficulty);
        stock.furnish(&mut plan, seed);
        plan
    }))
}

pub fn drawn_plan(name: &str, text: &str, difficulty: Difficulty) -> Option<Plan> {
    let lines = Vec::from_iter(text.lines().map(str::to_owned));
    let plan = Plan { rooms: (0..lines.len() as u32).collect(), ..Plan::at(difficulty) };
    let own = OwnFloor { name: Some(name.to_owned()), lines };
    let plan = Plan { own: Some(own.clone()), ..plan };
    own.entries(&plan, &plan.layout(Seed::new(0))).map(|_| plan)
}

/// A set of doors that a floor may need, and that none of `rooms` can have.
pub fn unserved_doors(rooms: &[Entry]) -> Option<Vec<Direction>> {
    let doors = |mask: u8| Direction::ALL.into_iter().filter(move |it| mask >> *it as u8 & 1 == 1);
    let mask = (1..16).find(|mask| !rooms.iter().any(|it| it.has_ways(doors(*mask))))?;
    Some(doors(mask).collect())
}

/// The Warden and its flames belong to the descent.
fn read(node: u32, line: &str) -> Option<Entry> {
    let has_warden = |it: &Entry| it.room.garrison.living().any(|(_, it)| it.kind == Kind::Warden);
    Entry::read(node, line).filter(|it| !it.room.is_lair() && !has_warden(it))
}
