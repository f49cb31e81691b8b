//! What this game's logs hold.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Value, json};
use strum::{IntoStaticStr, VariantNames};
use tightrope_levelgen::segments::Node;
use tightrope_log::{Declaration, GraphUse, RoundRecord, Route};

use super::{Event, RoguelikeGame, dungeon::nodes};
use crate::{Game, citations};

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
    /// Nothing was pressed for twenty minutes, or an hour passed.
    Abandoned,
    /// A boar took the last heart.
    Boar,
    /// A spider's web did.
    Spider,
    /// A wraith did.
    Wraith,
    /// The Warden did.
    Warden,
    /// The hero took the Warden's last flame.
    Triumphed,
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
        ("coins", "Coins found or earned."),
        ("met", "The kinds of monster seen."),
        ("pack_relics", "On a descent, the relics held at the end, in the order picked."),
        ("pack_items", "On a descent, the scrolls, potions, charms and bombs held at the end."),
        ("pack_coins", "On a descent, the coins held at the end."),
        (
            "rooms",
            "Each room entered: its node in the game's graph, and the turns, hearts and blows spent there.",
        ),
        ("lost_in", "After a loss, the node of the room last entered."),
        ("readings_blunders", "A reading of the harmful moves made when there was a safe one."),
        ("readings_trapped", "A reading of the turns in which every move was harmful."),
        ("readings_tense_turns", "A reading of the share of turns in which some move was harmful."),
        ("readings_tense_rooms", "A reading of the number of such turns for each room."),
    ],
    graph: Some(GraphUse { route, piece, solid_and_harmful: ["#~", "^gaobwrsh"] }),
    citations: &[citations::MDP, citations::SURVEY],
    ..Declaration::new(RoguelikeGame::NAME, Cause::VARIANTS, Event::VARIANTS)
};

fn route(round: &RoundRecord) -> Route {
    // The nodes of someone's own graph are not ours.
    if round.plan.get("own").is_some() {
        return Route::default();
    }
    let node = |value: &Value| u32::deserialize(value).ok();
    let rooms = round.measures["rooms"].as_array().into_iter().flatten();
    let nodes = Vec::from_iter(rooms.filter_map(|room| node(&room["node"])));
    Route {
        reached: nodes.len(),
        nodes,
        lost_in: node(&round.measures["lost_in"]),
        harms: Vec::new(),
    }
}

/// Nothing that plays a floor refers to these, so the linker leaves them out of the game's module.
static VERSION_1: LazyLock<Vec<Node>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("rooms-version-1.json")).expect("`forge` wrote it")
});

fn piece(version: u32, node: u32) -> Option<Value> {
    match version {
        1 => VERSION_1.get(node as usize).map(|node| json!(node)),
        2 => nodes().nth(node as usize).map(|node| json!(node)),
        _ => None,
    }
}
