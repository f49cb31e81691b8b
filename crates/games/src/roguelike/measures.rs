use serde::Serialize;
use tightrope_adapt::{Challenge, Margin, Outcome};

use super::{
    End,
    rules::World,
    tuning::{HEARTS, STAMINA},
};
use crate::{Ending, roguelike::Cause};

/// The share of a winner's margin that comes from hearts. The rest is from stamina.
const HEALTH_WEIGHT: f64 = 0.85;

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
    /// Each room entered, in the order first entered.
    pub rooms: Vec<Visit>,
    /// After a loss, the node of the room last entered, or of the first room if none was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_in: Option<u32>,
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

pub(super) fn ending(world: &World, end: End) -> Ending<Measures, Cause> {
    let (hero, won) = (&world.hero, end == End::Descended);
    let measures = Measures {
        turns: world.turns,
        route_turns: world.floor.route.len() as u32,
        hearts: hero.hearts,
        stamina: hero.stamina,
        keys: hero.keys,
        keys_needed: world.floor.keys,
        slain: world.slain,
        items_used: world.items_used,
        rooms: world.entered.iter().map(|room| world.stays[*room].visit).collect(),
        lost_in: world.floor.sites.get(world.last_room).filter(|_| !won).map(|site| site.node),
    };
    let margin = if won {
        let health = (f64::from(hero.hearts) - 0.5) / (f64::from(HEARTS) - 0.5);
        HEALTH_WEIGHT * health
            + (1.0 - HEALTH_WEIGHT) * f64::from(hero.stamina) / f64::from(STAMINA)
    } else {
        // Each room counts once for getting in and once for getting back out, and then the stairs.
        let done = world.entered.len() + world.stays.iter().filter(|stay| stay.is_done).count();
        done as f64 / (2 * world.stays.len() + 1) as f64 - 1.0
    };
    let challenges = measures.rooms.iter().map(|visit| Challenge::new(visit.hearts_lost == 0));
    Ending {
        outcome: Outcome::new(won, Margin::nearest(margin)).with_challenges(challenges),
        cause: end.cause(),
        score: world.score,
        measures,
    }
}
