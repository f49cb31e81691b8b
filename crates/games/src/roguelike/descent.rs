//! The roguelike's journey: nine floors, with a relic picked before each but the first.
//!
//! A floor that is won leads to the next. One that is lost costs half the coins, and is laid out
//! afresh. Hearts and stamina are full at the start of each, and the pack carries over.

use serde::{Deserialize, Serialize};
use tightrope_adapt::{Difficulty, mdp::Matcher};
use tightrope_determinism::Seed;
use tightrope_log::RoundRecord;

use super::{
    Item, Kind, Plan, Relic, RoguelikeGame,
    tuning::{DAILY_COINS, DESCENT_SIZES, MOST_COINS, MOST_OF_AN_ITEM},
};
use crate::{Journey, Next};

pub const JOURNEY: Journey<RoguelikeGame> = Journey {
    director: Matcher::NAME,
    profile: Some(include_str!("descent-profile.json")),
    next: |last| if Descent::after(last).is_some() { Next::Directed } else { Next::Ending },
    plan: |last, difficulty, _| Descent::after(last).unwrap_or_else(Descent::top).plan(difficulty),
    excerpt: |difficulty, seed| Descent::excerpt(seed).plan(difficulty),
};

/// Three floors with a look, a tune and a monster of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Zone {
    /// Floors 1 to 3.
    Cellars,
    /// Floors 4 to 6.
    Crypts,
    /// Floors 7 to 9.
    Depths,
}

impl Zone {
    /// From the top.
    pub const ALL: [Self; 3] = [Self::Cellars, Self::Crypts, Self::Depths];
    /// How many floors each has.
    pub const FLOORS: u32 = 3;

    /// The zone of the floor at `depth`.
    pub fn at(depth: u32) -> Self {
        Self::ALL[((depth.clamp(1, Descent::FLOORS) - 1) / Self::FLOORS) as usize]
    }

    /// Where `kind` is first met, unless the director asks for more danger than the others give.
    pub(super) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Goblin | Kind::Archer | Kind::Bat | Kind::Ogre | Kind::Boar => Self::Cellars,
            Kind::Witch | Kind::Spider => Self::Crypts,
            Kind::Wraith | Kind::Warden => Self::Depths,
        }
    }
}

/// What the hero carries from floor to floor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pack {
    /// In the order picked.
    pub relics: Vec<Relic>,
    /// How many of each of [`Item::ALL`].
    pub items: [u8; Item::ALL.len()],
    /// What there is to spend.
    pub coins: u32,
}

impl Pack {
    /// What a descent, or a floor that stands alone, begins with.
    pub(super) fn fresh() -> Self {
        Self { items: Item::ALL.map(|item| (item == Item::Lightning).into()), ..Self::default() }
    }

    /// Only so many `relics`, picked by chance. Past the most that can be had, it counts from 0 again.
    pub(super) fn sample(relics: u32, seed: Seed) -> Self {
        let mut all = Relic::ALL;
        seed.stream("sample", 0).shuffle(&mut all);
        Self { relics: all[..(relics % Descent::FLOORS) as usize].to_vec(), ..Self::default() }
    }

    /// What the hero had at the end of a round of a descent.
    pub fn after(round: &RoundRecord) -> Option<Self> {
        Self::deserialize(&round.measures["pack"]).ok()
    }
}

/// Where a floor is on a descent, and what the hero brings to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Descent {
    /// From 1.
    pub depth: u32,
    /// What carries over.
    pub pack: Pack,
    /// The coins that the last try at this floor cost, if there was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<u32>,
}

impl Descent {
    /// How deep it goes.
    pub const FLOORS: u32 = DESCENT_SIZES.len() as u32;

    /// Where `round` was, if it was part of a descent.
    pub fn of(round: &RoundRecord) -> Option<Self> {
        Self::deserialize(&round.plan["descent"]).ok().map(|it| it.bounded())
    }

    /// Where the round after `last` is. `None` once the bottom floor has been won.
    pub fn after(last: Option<&RoundRecord>) -> Option<Self> {
        let Some((round, before)) = last.and_then(|it| Some((it, Self::of(it)?))) else {
            return Some(Self::top());
        };
        if round.won && before.is_last() {
            return None;
        }
        let mut pack = Pack::after(round).unwrap_or(before.pack);
        let forfeit = (!round.won).then_some(pack.coins.div_ceil(2));
        pack.coins -= forfeit.unwrap_or(0);
        Some(Self { depth: before.depth + u32::from(round.won), pack, forfeit }.bounded())
    }

    /// The floor at `depth`, for a hero who brings `pack`.
    pub fn at(depth: u32, pack: Pack) -> Self {
        Self { depth, pack, forfeit: None }.bounded()
    }

    /// This floor at a director's `difficulty`, which alone sets its danger.
    pub fn plan(self, difficulty: Difficulty) -> Plan {
        let (plan, descent) = (Plan::at(difficulty), self.bounded());
        let (least, most) = DESCENT_SIZES[descent.depth as usize - 1];
        let size = least + (difficulty.get() * f64::from(most - least)).round() as u32;
        Plan { size, descent: Some(descent), ..plan }
    }

    pub(super) fn is_first(&self) -> bool {
        self.depth == 1
    }

    pub(super) fn is_last(&self) -> bool {
        self.depth == Self::FLOORS
    }

    /// The nearest that play could have led to, since a log may have been edited.
    pub(super) fn bounded(&self) -> Self {
        let (depth, mut relics) = (self.depth.clamp(1, Self::FLOORS), Vec::new());
        for relic in &self.pack.relics {
            if !relics.contains(relic) && relics.len() + 1 < depth as usize {
                relics.push(*relic);
            }
        }
        let items = self.pack.items.map(|it| it.min(MOST_OF_AN_ITEM));
        let pack = Pack { relics, items, coins: self.pack.coins.min(MOST_COINS) };
        Self { depth, pack, forfeit: self.forfeit.map(|it| it.min(MOST_COINS)) }
    }

    fn top() -> Self {
        Self::at(1, Pack::fresh())
    }

    /// A floor between the first and the last, with the last relic still to pick.
    fn excerpt(seed: Seed) -> Self {
        let earlier = seed.stream("excerpt", 0).below(Self::FLOORS - 2);
        let relics = Pack::sample(earlier, seed).relics;
        Self::at(earlier + 2, Pack { relics, coins: DAILY_COINS, ..Pack::fresh() })
    }
}
