//! Builds a floor: a layout, a room that fits each slot, hallways, keys, a route, items and food.

mod catalogue;
mod forging;
mod frame;
mod route;
#[cfg(test)]
mod tests;

use serde::Serialize;
use tightrope_determinism::{Seed, Stream};
use tightrope_levelgen::{
    grid::{Direction, Grid, Tile},
    layout::{Layout, Slot},
};

use self::frame::Frame;
pub use self::{
    catalogue::{CATALOGUE, MAP, graph},
    forging::Forging,
};
use super::{
    Action, Item, Plan, Room, plan,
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

/// What a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Ground {
    /// Stops everything, and sight.
    Wall,
    /// Stops feet only.
    Water,
    /// The floor of a room or the hall.
    Floor,
    /// The floor between two doors.
    Hallway,
    /// A gap in a room's wall. Monsters can strike it but not stand on it.
    Door,
    /// A trap that rises every third turn.
    Spikes,
    /// The way down.
    Stairs,
}

impl Ground {
    /// Whether the hero can stand on it.
    pub fn is_walkable(self) -> bool {
        !matches!(self, Self::Wall | Self::Water)
    }
}

/// Something that is picked up by stepping on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Thing {
    /// One of those that the stairs need.
    Key,
    /// Stamina.
    Food,
    /// Points.
    Coin,
    /// Something for the inventory.
    Item(Item),
}

/// A room in its place.
pub struct Site {
    pub node: u32,
    pub room: Room,
    pub frame: Frame,
    pub doors: Spots,
    /// The side that leads back to the hall.
    pub back: Direction,
}

#[derive(Serialize)]
pub struct Floor {
    pub depth: u32,
    pub keys: u32,
    pub ground: Grid<Ground>,
    pub things: Grid<Option<Thing>>,
    #[serde(skip)]
    pub hall: Frame,
    #[serde(skip)]
    pub sites: Vec<Site>,
    #[serde(skip)]
    pub route: Vec<Action>,
}

impl Floor {
    pub fn build(plan: &Plan, seed: Seed) -> Self {
        let layout = plan::layout(plan.depth, seed);
        let entries = catalogue::pick(plan, &layout, &mut seed.stream("rooms", 0));
        let mut floor = Self::lay_out(&layout, entries.iter().map(|it| (it.node, it.room.clone())));
        (floor.depth, floor.route) = (plan.depth, route::through(&layout, &entries));
        floor.scatter_finds(&mut seed.stream("finds", 0));
        route::provision(&mut floor);
        floor
    }

    /// The hall, a room for each other slot, the hallways, and a key in each dead end.
    pub fn lay_out(layout: &Layout, rooms: impl IntoIterator<Item = (u32, Room)>) -> Self {
        let (frames, width) = Frame::of_slots(layout);
        let mut floor = Self {
            depth: 1,
            keys: 0,
            ground: Grid::filled(width, Ground::Wall),
            things: Grid::filled(width, None),
            hall: frames[0],
            sites: Vec::new(),
            route: Vec::new(),
        };
        floor.carve(&hall(), frames[0], &layout.slots()[0]);
        floor.ground.set(floor.stairs(), Ground::Stairs);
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
            if let Some(key) = room.key_spot(back).filter(|_| slot.is_dead_end()) {
                floor.things.set(frame.tile(key), Some(Thing::Key));
                floor.keys += 1;
            }
            let doors = slot.doors().map(Spot::door).collect();
            floor.sites.push(Site { node, room, frame, doors, back });
        }
        floor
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
    fn scatter_finds(&mut self, stream: &mut Stream) {
        let mut finds = [Item::Potion, Item::Frost, Item::Bomb];
        stream.shuffle(&mut finds[1..]);
        for (item, site) in finds.into_iter().zip(&self.sites) {
            let outside = site.frame.tile(Spot::door(site.back)).step(site.back);
            self.things.set(outside.step(site.back), Some(Thing::Item(item)));
        }
    }
}

fn hall() -> Room {
    Room::parse(&HALL).unwrap_or_default()
}
