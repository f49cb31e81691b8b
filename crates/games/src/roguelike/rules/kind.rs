//! Each kind of monster has one trick, and no luck. It always marks where it will strike.
//!
//! - A **goblin** sleeps until you come near, then runs at you.
//! - An **archer** keeps to its post, and shoots along any line that you are on or beside.
//! - An **ogre** sleeps, plods at half speed, and smashes every tile round it. Blows do not stop it.
//! - A **bat** flies two tiles on the slant, over water too, and bounces off walls.
//! - A **witch** keeps to her post, and sets fire to the four tiles round you.
//! - A **boar** sleeps, then charges along any line that you are on. Blows do not stop it.
//! - A **spider** keeps to its post, and webs the last three tiles that you left.
//! - A **wraith** drifts after you through walls. Blows pass through it, and it fades once it has hit.
//! - The **Warden** steps and glares by turns, and glares along more lines for each flame it loses.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::roguelike::tuning::{BOAR_HEARING, FLAMES, GOBLIN_HEARING, OGRE_HEARING};

/// A kind of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// Chases.
    Goblin,
    /// Shoots along a line.
    Archer,
    /// Smashes all round.
    Ogre,
    /// Flies on the slant.
    Bat,
    /// Rings the hero with fire.
    Witch,
    /// Charges along a line.
    Boar,
    /// Webs the hero's tracks.
    Spider,
    /// Follows through walls.
    Wraith,
    /// Guards the flames at the bottom.
    Warden,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 9] = [
        Self::Goblin,
        Self::Archer,
        Self::Ogre,
        Self::Bat,
        Self::Witch,
        Self::Boar,
        Self::Spider,
        Self::Wraith,
        Self::Warden,
    ];
    /// How a text level spells each of [`Self::ALL`].
    const LETTERS: &[u8] = b"gaobwrshW";

    pub(in crate::roguelike) fn from_letter(letter: u8) -> Option<Self> {
        Self::LETTERS.iter().position(|it| *it == letter).map(|index| Self::ALL[index])
    }

    /// Its name in logs and in messages' ids.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// How many blows slay it. For the Warden, they are its flames.
    pub fn toughness(self) -> u8 {
        match self {
            Self::Bat => 1,
            Self::Goblin | Self::Archer | Self::Witch | Self::Spider | Self::Wraith => 2,
            Self::Ogre | Self::Boar => 3,
            Self::Warden => FLAMES,
        }
    }

    /// Whether the hero's own blows can hurt it.
    pub fn feels_blows(self) -> bool {
        !matches!(self, Self::Wraith | Self::Warden)
    }

    /// How near the hero must come to wake it, if it sleeps.
    pub(super) fn hearing(self) -> Option<u32> {
        match self {
            Self::Goblin => Some(GOBLIN_HEARING),
            Self::Ogre => Some(OGRE_HEARING),
            Self::Boar => Some(BOAR_HEARING),
            _ => None,
        }
    }
}
