use serde::Serialize;
use tightrope_levelgen::grid::Tile;

use super::{Item, Relic, Relics};
use crate::roguelike::{
    Pack,
    tuning::{HEARTS, STAMINA},
};

/// The player's character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hero {
    /// Where they stand.
    pub at: Tile,
    /// Hearts left.
    pub hearts: u8,
    /// Turns left before hunger sets in.
    pub stamina: u32,
    /// Keys or flames taken.
    pub keys: u32,
    /// What they carry.
    pub pack: Pack,
    /// Their relics, but for those that are spent until the next key.
    pub(super) ready: Relics,
    pub(super) hungry_turns: u32,
}

impl Hero {
    /// The most hearts that they can have.
    pub const HEARTS: u8 = HEARTS;
    /// The most stamina that they can have.
    pub const STAMINA: u32 = STAMINA;

    /// How many of `item` they have.
    pub fn carries(&self, item: Item) -> u8 {
        self.pack.items[item as usize]
    }

    /// Whether they have `relic`, and it would work now.
    pub fn can_invoke(&self, relic: Relic) -> bool {
        self.ready.has(relic)
    }
}
