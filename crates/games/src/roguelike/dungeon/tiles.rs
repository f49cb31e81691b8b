use serde::Serialize;

use crate::roguelike::Item;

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
    /// One of the Warden's three.
    Flame,
    /// Stamina.
    Food,
    /// Points, and on a descent something to spend.
    Coin,
    /// Something for the inventory.
    Item(Item),
}
