//! Builds a floor: a layout, a room that fits each slot, hallways, keys, a route, items and food.

mod catalogue;
mod danger;
mod forging;
mod frame;
mod own;
mod picking;
mod proofs;
mod proving;
mod route;
#[cfg(test)]
mod shipped_tests;
#[cfg(test)]
mod tests;
mod tiles;

use serde::Serialize;
use tightrope_determinism::{Seed, Stream};
use tightrope_levelgen::{
    grid::{Direction, Grid, Tile},
    layout::{Layout, Slot},
};

pub use self::{
    catalogue::{CATALOGUE, Entry, MAP},
    danger::{Gauge, Part},
    forging::Forging,
    own::{OwnFloor, Stock, own_scale},
    picking::Brief,
    proofs::{graph, nodes},
    proving::{keep_drawn, keep_graph},
    tiles::{Ground, Thing},
};
use self::{frame::Frame, route::Leg};
use super::{
    Action, Item, Plan, Room, Way, Zone,
    room::{Spot, Spots},
    tuning::HALLWAY,
};

const HALL: [&str; 9] = [
    "####.####",
    "#~~...~~#",
    "#~.....~#",
    "#.......#",
    ".........",
    "#.......#",
    "#~.....~#",
    "#~~...~~#",
    "####.####",
];

/// A room in its place.
pub struct Site {
    pub node: u32,
    pub room: Room,
    pub frame: Frame,
    pub doors: Spots,
    /// Where its key or flames lie at first.
    pub prizes: Spots,
    /// The side that leads back to the hall.
    pub back: Direction,
}

#[derive(Serialize)]
pub struct Floor {
    pub depth: Option<u32>,
    pub zone: Zone,
    pub keys: u32,
    pub ground: Grid<Ground>,
    pub things: Grid<Option<Thing>>,
    #[serde(skip)]
    pub hall: Frame,
    #[serde(skip)]
    pub sites: Vec<Site>,
    #[serde(skip)]
    legs: Vec<Leg>,
}

impl Floor {
    pub fn build(plan: &Plan, seed: Seed) -> Self {
        let layout = plan.layout(seed);
        let stream = &mut seed.stream("rooms", 0);
        let own = plan.own.as_ref().and_then(|own| own.entries(plan, &layout));
        let entries = match &own {
            Some(own) => own.iter().collect(),
            None => Brief::new(plan, &layout, None).fill(&plan.rooms, stream),
        };
        let mut floor = Self::lay_out(&layout, entries.iter().map(|it| (it.node, it.room.clone())));
        floor.depth = plan.descent.as_ref().map(|it| it.depth);
        floor.zone = Zone::at(floor.depth.unwrap_or(plan.size));
        floor.legs = route::through(&floor, &layout, &entries);
        floor.scatter_finds(&mut seed.stream("finds", 0));
        route::provision(&mut floor);
        floor
    }

    /// The hall, a room for each other slot, the hallways, and a key in each dead end.
    pub fn lay_out(layout: &Layout, rooms: impl IntoIterator<Item = (u32, Room)>) -> Self {
        let (frames, width) = Frame::of_slots(layout);
        let mut floor = Self {
            depth: None,
            zone: Zone::Cellars,
            keys: 0,
            ground: Grid::filled(width, Ground::Wall),
            things: Grid::filled(width, None),
            hall: frames[0],
            sites: Vec::new(),
            legs: Vec::new(),
        };
        floor.carve(&hall(), frames[0], &layout.slots()[0]);
        for side in Direction::ALL {
            // A gap in the hall's wall that leads nowhere is bricked up.
            let door = floor.hall.tile(Spot::door(side));
            if floor.ground.get(door) == Some(Ground::Wall) {
                floor.ground.set(door.step(side.opposite()), Ground::Wall);
            }
        }
        for ((slot, frame), (node, room)) in layout.slots().iter().zip(frames).skip(1).zip(rooms) {
            let Some((back, _)) = slot.back else { continue };
            floor.carve(&room, frame, slot);
            let prizes = if slot.is_dead_end() { room.prizes(back) } else { Spots::NONE };
            for spot in prizes.iter() {
                let prize = if room.is_lair() { Thing::Flame } else { Thing::Key };
                floor.things.set(frame.tile(spot), Some(prize));
                floor.keys += 1;
            }
            let doors = slot.doors().map(Spot::door).collect();
            floor.sites.push(Site { node, room, frame, doors, prizes, back });
        }
        if !floor.has_lair() {
            floor.ground.set(floor.stairs(), Ground::Stairs);
        }
        floor
    }

    pub fn has_lair(&self) -> bool {
        self.sites.last().is_some_and(|site| site.room.is_lair())
    }

    /// Only tests and benchmarks ask for this, so the game's module needs no room's moves.
    pub fn route(&self) -> Vec<Action> {
        self.route_by(proofs::moves).unwrap_or_default()
    }

    /// The same, if `cross` has the moves of every way that it needs.
    fn route_by(&self, cross: impl Fn(&Site, Way) -> Option<Vec<Action>>) -> Option<Vec<Action>> {
        let moves = |leg: &Leg| match leg {
            Leg::Step(direction, _) => Some(vec![Action::Move(*direction)]),
            Leg::Cross(site, way, _) => cross(&self.sites[*site], *way),
        };
        Some(self.legs.iter().map(moves).collect::<Option<Vec<_>>>()?.concat())
    }

    pub fn route_turns(&self) -> u32 {
        self.legs.iter().map(Leg::turns).sum()
    }

    pub fn stairs(&self) -> Tile {
        self.hall.tile(Spot::CENTRE)
    }

    /// Beside the stairs, towards the first room.
    pub fn start(&self) -> Tile {
        self.stairs().step(self.sites.first().map_or(Direction::Down, |it| it.back.opposite()))
    }

    fn carve(&mut self, room: &Room, frame: Frame, slot: &Slot) {
        let (spikes, doors) = (Spots::from_iter(room.spikes), slot.doors().map(Spot::door));
        for (spots, ground) in [
            (room.ground, Ground::Floor),
            (room.water, Ground::Water),
            (spikes, Ground::Spikes),
            (doors.collect(), Ground::Door),
        ] {
            spots.iter().for_each(|spot| self.ground.set(frame.tile(spot), ground));
        }
        for (spots, thing) in [(room.food, Thing::Food), (room.coins, Thing::Coin)] {
            spots.iter().for_each(|spot| self.things.set(frame.tile(spot), Some(thing)));
        }
        for &(side, _) in &slot.onward {
            let mut tile = frame.tile(Spot::door(side));
            for _ in 0..HALLWAY {
                tile = tile.step(side);
                self.ground.set(tile, Ground::Hallway);
            }
        }
    }

    /// Floors have the same finds, before their first rooms, where nobody can miss them. Finds in
    /// rooms would make floors of one difficulty unlike. The potion matters most, so comes first.
    /// On a descent items carry over and can be bought, so floors below the first have only one.
    fn scatter_finds(&mut self, stream: &mut Stream) {
        let mut finds = [Item::Potion, Item::Frost, Item::Bomb];
        let is_deep = self.depth > Some(1);
        stream.shuffle(&mut finds[usize::from(!is_deep)..]);
        for (item, site) in finds.into_iter().zip(&self.sites).take(if is_deep { 1 } else { 3 }) {
            let outside = site.frame.tile(Spot::door(site.back)).step(site.back);
            self.things.set(outside.step(site.back), Some(Thing::Item(item)));
        }
    }
}

fn hall() -> Room {
    Room::parse(&HALL).unwrap_or_default()
}
