use serde::Serialize;
use tightrope_adapt::{Challenge, Margin, Outcome};

use super::{
    End, Kind, Pack,
    judgement::Judgement,
    rules::World,
    tuning::{FLAMES, HEARTS},
};
use crate::{Ending, Readings, roguelike::Cause};

/// What points are scored for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Keys and flames.
    Keys,
    /// Coins picked up.
    Coins,
    /// Monsters slain.
    Slaying,
    /// Monsters slipped past.
    Sneaking,
    /// Winning the floor.
    Floor,
    /// Hearts left after a win.
    Hearts,
}

impl Source {
    /// Every source.
    pub const ALL: [Self; 6] =
        [Self::Keys, Self::Coins, Self::Slaying, Self::Sneaking, Self::Floor, Self::Hearts];
}

/// What the roguelike records about a floor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// Turns taken.
    pub turns: u32,
    /// The turns of the floor's proven route.
    pub route_turns: u32,
    /// Hearts left.
    pub hearts: u8,
    /// Stamina left.
    pub stamina: u32,
    /// Keys taken.
    pub keys: u32,
    /// Keys that the floor had.
    pub keys_needed: u32,
    /// Monsters slain.
    pub slain: u32,
    /// Items used.
    pub items_used: u32,
    /// Coins found or earned.
    pub coins: u32,
    /// The kinds of monster seen.
    pub met: Vec<Kind>,
    /// On a descent, what the hero had at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack: Option<Pack>,
    /// Each room entered, in the order first entered.
    pub rooms: Vec<Visit>,
    /// After a loss, the node of the room last entered, or of the first room if none was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_in: Option<u32>,
    /// Signs of skill.
    pub readings: Readings,
}

/// All that happened in one room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Visit {
    /// The room's place in the graph.
    pub node: u32,
    /// Turns spent in it.
    pub turns: u32,
    /// Hearts lost to its monsters and traps.
    pub hearts_lost: u32,
    /// Blows dealt, by hand or by item.
    pub blows: u32,
}

pub(super) fn ending(world: &World, judgement: &Judgement, end: End) -> Ending<Measures, Cause> {
    let (hero, won) = (&world.hero, end.is_win());
    let measures = Measures {
        turns: world.turns,
        route_turns: world.floor.route_turns(),
        hearts: hero.hearts,
        stamina: hero.stamina,
        keys: hero.keys,
        keys_needed: world.floor.keys,
        slain: world.slain,
        items_used: world.items_used,
        coins: world.coins_found,
        met: world.met.clone(),
        pack: world.floor.depth.map(|_| hero.pack.clone()),
        rooms: world.entered.iter().map(|room| world.stays[*room].visit).collect(),
        lost_in: world.floor.sites.get(world.last_room).filter(|_| !won).map(|site| site.node),
        readings: judgement.readings(world.entered.len() as u32),
    };
    let margin = if won {
        // Stamina does not count, since care and detours spend it.
        (f64::from(hero.hearts) - 0.5) / f64::from(HEARTS)
    } else {
        // Each room counts once for getting in and once for getting back out, and then the stairs.
        // There is no way back from the lair, where each flame counts instead.
        let done = world.entered.len() + world.stays.iter().filter(|stay| stay.is_done).count();
        let (done, all) = match world.floor.has_lair() {
            true => (world.entered.len() + hero.keys as usize, world.stays.len() + FLAMES as usize),
            false => (done, 2 * world.stays.len() + 1),
        };
        done as f64 / all as f64 - 1.0
    };
    let challenges = measures.rooms.iter().map(|visit| Challenge::new(visit.hearts_lost == 0));
    Ending {
        outcome: Outcome::new(won, Margin::nearest(margin)).with_challenges(challenges),
        cause: end.cause(),
        score: world.points.iter().sum(),
        measures,
    }
}
