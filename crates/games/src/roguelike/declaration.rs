//! What this game's logs hold.

use serde::Deserialize;
use serde_json::{Value, json};
use strum::{IntoStaticStr, VariantNames};
use tightrope_log::{Declaration, GraphUse, RoundRecord, Route};

use super::{Event, RoguelikeGame};
use crate::Game;

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// The hero took the stairs.
    Descended,
    /// A goblin took the last heart.
    Goblin,
    /// An archer did.
    Archer,
    /// An ogre did.
    Ogre,
    /// A bat did.
    Bat,
    /// A witch did.
    Witch,
    /// Spikes did.
    Spikes,
    /// Hunger did.
    Starved,
    /// Twenty minutes passed.
    Abandoned,
}

pub const DECLARATION: Declaration = Declaration {
    measures: &[
        ("turns", "Turns taken."),
        ("route_turns", "The turns of the floor's proven route."),
        ("hearts", "Hearts left."),
        ("stamina", "Stamina left."),
        ("keys", "Keys taken."),
        ("keys_needed", "Keys that the floor had."),
        ("slain", "Monsters slain."),
        ("items_used", "Items used."),
        (
            "rooms",
            "Each room entered: its node in the game's graph, and the turns, hearts and blows spent there.",
        ),
        ("lost_in", "After a loss, the node of the room last entered."),
    ],
    graph: Some(GraphUse { route, piece }),
    ..Declaration::new(RoguelikeGame::NAME, Cause::VARIANTS, Event::VARIANTS)
};

fn route(round: &RoundRecord) -> Route {
    let node = |value: &Value| u32::deserialize(value).ok();
    let rooms = round.measures["rooms"].as_array().into_iter().flatten();
    let nodes = Vec::from_iter(rooms.filter_map(|room| node(&room["node"])));
    Route { reached: nodes.len(), nodes, lost_in: node(&round.measures["lost_in"]) }
}

/// Every version so far has had this graph. One that replaces it must keep it for the earlier ones.
fn piece(version: u32, node: u32) -> Option<Value> {
    let is_known = (1..=RoguelikeGame::VERSION).contains(&version);
    super::graph().nodes.get(node as usize).filter(|_| is_known).map(|node| json!(node))
}
