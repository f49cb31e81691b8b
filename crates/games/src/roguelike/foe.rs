//! Monsters and their marks, as the player sees them.

use tightrope_levelgen::grid::Tile;

use super::{Kind, Threat, tuning::MAX_MONSTERS};

/// A monster in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Foe {
    /// Its own for the whole floor.
    pub id: u32,
    /// What it is.
    pub kind: Kind,
    /// Where it is.
    pub at: Tile,
    /// The blows that would slay it.
    pub health: u8,
    /// What it is doing.
    pub mood: Mood,
}

impl Foe {
    /// Its room, and its number there.
    pub(super) fn whereabouts(&self) -> (usize, usize) {
        (self.id as usize / MAX_MONSTERS, self.id as usize % MAX_MONSTERS)
    }
}

/// What a monster will do with its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// Nothing, unless it is woken.
    Asleep,
    /// Nothing.
    Resting,
    /// Nothing, until the frost wears off.
    Frozen,
    /// It will strike the tiles that it has marked.
    Attacking,
}

/// A tile that will be struck once the hero has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The tile.
    pub at: Tile,
    /// What will strike it.
    pub threat: Threat,
    /// Where the blow will come from.
    pub from: Tile,
}
