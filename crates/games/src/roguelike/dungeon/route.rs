//! Joins rooms' ways into a route over the whole floor, and makes sure that its stamina lasts.

use tightrope_levelgen::{
    grid::{Direction, Tile},
    layout::Layout,
};

use super::{Floor, Ground, Thing, catalogue::Entry};
use crate::roguelike::{
    Way,
    room::{SIDE, Spot},
    tuning::{FOOD, HALLWAY, PROVISION, RESERVE, STAMINA},
};

/// Stamina is counted in hundredths here, so that a walk can cost a share more than the route.
const WHOLE: u32 = 100;

/// A part of a route.
pub enum Leg {
    /// Onto this tile, outside any room or on its door.
    Step(Direction, Tile),
    /// Across the room at this index among the floor's sites, in so many turns.
    Cross(usize, Way, u32),
}

impl Leg {
    pub fn turns(&self) -> u32 {
        match self {
            Self::Step(..) => 1,
            Self::Cross(.., turns) => *turns,
        }
    }

    fn is_lair(&self, floor: &Floor) -> bool {
        matches!(self, Self::Cross(site, ..) if floor.sites[*site].room.is_lair())
    }
}

struct Router<'a> {
    floor: &'a Floor,
    layout: &'a Layout,
    entries: &'a [&'a Entry],
    at: Tile,
    legs: Vec<Leg>,
}

/// Down each branch from the hall and back, and so onto the stairs. It stops short in a lair.
pub fn through(floor: &Floor, layout: &Layout, entries: &[&Entry]) -> Vec<Leg> {
    let mut router = Router { floor, layout, entries, at: floor.stairs(), legs: Vec::new() };
    for &(side, slot) in &layout.slots()[0].onward {
        router.walk(side, SIDE / 2);
        router.explore(side, slot);
        router.walk(side.opposite(), SIDE / 2);
    }
    let mut legs = router.legs;
    legs.truncate(
        legs.iter().position(|leg| leg.is_lair(floor)).map_or(usize::MAX, |lair| lair + 1),
    );
    // The hero starts one step along it.
    legs.remove(0);
    legs
}

impl Router<'_> {
    /// From a door, along its hallway towards `heading`, through all that lies beyond, and back.
    fn explore(&mut self, heading: Direction, slot: usize) {
        let back = heading.opposite();
        self.walk(heading, HALLWAY + 1);
        let mut from = back;
        for &(to, beyond) in &self.layout.slots()[slot].onward {
            self.cross(slot, Way { from, to });
            self.explore(to, beyond);
            from = to;
        }
        self.cross(slot, Way { from, to: back });
        self.walk(back, HALLWAY + 1);
    }

    fn cross(&mut self, slot: usize, way: Way) {
        self.legs.push(Leg::Cross(slot - 1, way, self.entries[slot - 1].turns(way)));
        self.at = self.floor.sites[slot - 1].frame.tile(Spot::door(way.to));
    }

    fn walk(&mut self, direction: Direction, steps: i32) {
        for _ in 0..steps {
            self.at = self.at.step(direction);
            self.legs.push(Leg::Step(direction, self.at));
        }
    }
}

/// Adds food to the hallways until neither the route nor a longer walk along it runs short. Every
/// walk passes through them, wherever it strays in the rooms.
pub fn provision(floor: &mut Floor) {
    while let Some(tile) = [PROVISION, WHOLE].iter().find_map(|cost| wanting(floor, *cost)) {
        floor.things.set(tile, Some(Thing::Food));
    }
}

/// The last free tile on which a walk at `cost` a turn would eat, before it first runs short.
fn wanting(floor: &Floor, cost: u32) -> Option<Tile> {
    let (mut stamina, mut eaten, mut free) = (STAMINA * WHOLE, Vec::new(), None);
    for leg in floor.legs.iter().filter(|leg| !leg.is_lair(floor)) {
        match leg {
            Leg::Step(_, tile) if stamina + FOOD * WHOLE <= STAMINA * WHOLE => {
                match (floor.things.get(*tile).flatten(), floor.ground.get(*tile)) {
                    (Some(Thing::Food), _) if !eaten.contains(tile) => {
                        eaten.push(*tile);
                        stamina += FOOD * WHOLE;
                    }
                    (None, Some(Ground::Hallway)) => free = Some(*tile),
                    _ => {}
                }
            }
            Leg::Step(..) => free = None,
            Leg::Cross(..) => {}
        }
        stamina = stamina.saturating_sub(cost * leg.turns());
        if stamina < RESERVE * WHOLE && free.is_some() {
            return free;
        }
    }
    None
}
