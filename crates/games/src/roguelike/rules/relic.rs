//! What the hero picks between the floors of a descent.
//!
//! No relic changes what monsters do until the hero strikes, is hurt, or walks into a wall or water.
//! A floor's route does none of those, so it holds with any relics.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// Something that changes how the hero moves, sneaks or fights for the rest of a descent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Relic {
    /// Walking into water vaults to the far bank.
    Pole,
    /// Walking into a wall that is one tile thick passes through it.
    Chalk,
    /// Spikes do no harm.
    Clogs,
    /// A blow swaps the hero with any monster but a boar.
    Sash,
    /// Walking into a wall hides the hero, and the room's monsters lose them. Once for each key.
    Cloak,
    /// Keys and coins are lifted from two steps away, which wakes nothing.
    Hook,
    /// The floor is mapped from the start, and no wall hides a monster in the hero's room.
    Glass,
    /// Slipping through a room untouched gives back a heart.
    Candle,
    /// A wound makes the room's monsters lose the hero for a turn.
    Smoke,
    /// A blow also hits every other monster round the hero.
    Sickle,
    /// A blow knocks any monster but a boar back, and drowns it if that is into water.
    Gauntlet,
    /// A blow stuns any monster but a boar.
    Cosh,
    /// Standing still blocks a blow. Once for each key.
    Buckler,
    /// Slaying a monster by hand takes no turn from the room.
    Drum,
}

/// What a relic changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Craft {
    /// Getting about.
    Moving,
    /// Going unnoticed.
    Sneaking,
    /// Blows.
    Fighting,
}

impl Relic {
    /// Every relic.
    pub const ALL: [Self; 14] = [
        Self::Pole,
        Self::Chalk,
        Self::Clogs,
        Self::Sash,
        Self::Cloak,
        Self::Hook,
        Self::Glass,
        Self::Candle,
        Self::Smoke,
        Self::Sickle,
        Self::Gauntlet,
        Self::Cosh,
        Self::Buckler,
        Self::Drum,
    ];

    /// Its name in logs and in messages' ids.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it changes.
    pub fn craft(self) -> Craft {
        match self {
            Self::Pole | Self::Chalk | Self::Clogs | Self::Sash => Craft::Moving,
            Self::Cloak | Self::Hook | Self::Glass | Self::Candle | Self::Smoke => Craft::Sneaking,
            _ => Craft::Fighting,
        }
    }
}

/// A set of relics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Relics(u16);

impl Relics {
    pub fn of(relics: &[Relic]) -> Self {
        Self(relics.iter().fold(0, |all, relic| all | 1 << *relic as u16))
    }

    pub fn has(self, relic: Relic) -> bool {
        self.0 >> relic as u16 & 1 == 1
    }

    /// Takes `relic` out. Returns whether it was there.
    pub fn spend(&mut self, relic: Relic) -> bool {
        let had = self.has(relic);
        self.0 &= !(1 << relic as u16);
        had
    }
}
