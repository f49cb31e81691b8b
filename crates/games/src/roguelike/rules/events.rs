use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};
use tightrope_levelgen::grid::{Direction, Tile};

use super::{Item, Kind, Relic};
use crate::roguelike::{Cause, Foe, Mark, Thing};

/// What can cost the hero a heart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Threat {
    /// A monster of this kind.
    Monster(Kind),
    /// A trap.
    Spikes,
    /// Going on with no stamina.
    Hunger,
}

/// How a floor ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum End {
    /// The hero took the stairs.
    Descended,
    /// The hero took the Warden's last flame.
    Triumphed,
    /// This took the last heart.
    Fell(Threat),
    /// Nothing was pressed for twenty minutes, or an hour passed.
    Abandoned,
}

impl End {
    /// Whether the floor was won.
    pub fn is_win(self) -> bool {
        matches!(self, Self::Descended | Self::Triumphed)
    }

    pub(in crate::roguelike) fn cause(self) -> Cause {
        match self {
            Self::Descended => Cause::Descended,
            Self::Fell(Threat::Monster(Kind::Goblin)) => Cause::Goblin,
            Self::Fell(Threat::Monster(Kind::Archer)) => Cause::Archer,
            Self::Fell(Threat::Monster(Kind::Ogre)) => Cause::Ogre,
            Self::Fell(Threat::Monster(Kind::Bat)) => Cause::Bat,
            Self::Fell(Threat::Monster(Kind::Witch)) => Cause::Witch,
            Self::Fell(Threat::Monster(Kind::Boar)) => Cause::Boar,
            Self::Fell(Threat::Monster(Kind::Spider)) => Cause::Spider,
            Self::Fell(Threat::Monster(Kind::Wraith)) => Cause::Wraith,
            Self::Fell(Threat::Monster(Kind::Warden)) => Cause::Warden,
            Self::Triumphed => Cause::Triumphed,
            Self::Fell(Threat::Spikes) => Cause::Spikes,
            Self::Fell(Threat::Hunger) => Cause::Starved,
            Self::Abandoned => Cause::Abandoned,
        }
    }
}

/// Something that the player saw or heard during a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The hero stepped this way.
    Stepped(Direction),
    /// The hero stood still.
    Waited,
    /// The hero walked into a wall or water, which takes no turn.
    Bumped(Direction),
    /// The hero swung at a monster this way.
    Swung(Direction),
    /// A monster was hurt, and lives.
    Wounded(Foe),
    /// A monster was slain, for these points.
    Slew(Foe, u32),
    /// A monster woke.
    Woke(Foe),
    /// A monster carried out the move that it had marked.
    Attacked(Foe),
    /// A marked tile was struck.
    Landed(Mark),
    /// The hero lost this many hearts.
    Hurt(Threat, u8),
    /// The hero picked something up, for these points.
    Took(Thing, u32),
    /// The hero used an item.
    Used(Item),
    /// Lightning struck this tile.
    Lightning(Tile),
    /// The hero has no such item, or it would do nothing, or cannot be bought. This takes no turn.
    Refused(Item),
    /// The hero entered a room for the first time.
    Discovered,
    /// The hero got through a room with no blow and no wound, for these points.
    Sneaked(u32),
    /// The hero stepped on the stairs without every key.
    Locked,
    /// The last key was taken.
    Unlocked,
    /// A relic did its work.
    Invoked(Relic),
    /// The hero pointed at another choice before a floor.
    Browsed,
    /// The hero picked a relic.
    Picked(Relic),
    /// The hero bought an item.
    Bought(Item),
    /// The hero left the pedlar, and the floor began.
    SetOut,
    /// The floor is over.
    Ended(End),
}
