//! What this game's logs hold.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::{IntoStaticStr, VariantNames};
use tightrope_log::{Declaration, GraphUse, RoundRecord, Route};

use super::{Event, Platformer, library, rules::level::Level};
use crate::{Game, citations};

/// Far more than any level has.
const MOST_SEGMENTS: usize = 100;

/// Why a round ended, or a heart was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Cause {
    /// The flag was reached.
    Finished,
    /// A fall out of the level.
    Pit,
    /// Spikes.
    Spikes,
    /// A beetle.
    Beetle,
    /// A hedgehog.
    Hedgehog,
    /// A wasp.
    Wasp,
    /// A flame.
    Flame,
    /// A cannonball.
    Cannon,
    /// The player asked to go back to the pennant.
    #[strum(serialize = "gave up")]
    GaveUp,
    /// Time ran out.
    #[strum(serialize = "out of time")]
    OutOfTime,
    /// The Beetle King, or an acorn.
    #[strum(serialize = "beetle king")]
    BeetleKing,
    /// The condor, or a quill.
    Condor,
    /// The avalanche.
    Avalanche,
    /// The wave of lava.
    Lava,
    /// The drake, or its fire.
    Drake,
}

pub const DECLARATION: Declaration = Declaration {
    measures: &[
        ("segments", "The level's nodes in the game's graph. A journey's level has none."),
        ("world_segments", "On a journey, the level's nodes in its world's graph."),
        ("completed", "The share completed of each segment and link that was reached."),
        ("mishaps", "The hearts lost in each of those, other than on the way to the prize."),
        ("harms", "Each heart lost: to what, and in which column of the level."),
        ("coins", "Coins taken."),
        ("coins_on_offer", "Coins in the level."),
        ("jumps", "Jumps made."),
        ("stomps", "Enemies stomped."),
        ("prize", "On a journey, whether the level's prize was taken, if it had one."),
        ("guardian_stomps", "On a journey, the stomps that a guardian took."),
        ("readings_mishaps", "A reading of the mishaps for each challenge."),
        ("readings_narrow_jumps", "A reading of the jumps that came off with no tick to spare."),
        ("readings_bumps", "A reading of the walls met in mid-air."),
    ],
    graph: Some(GraphUse { route, piece, solid_and_harmful: ["#X[|]=SI%", "^vbhwfC"] }),
    citations: &[citations::MDP, citations::SURVEY, citations::PREFERENCE],
    ..Declaration::new(Platformer::NAME, Cause::VARIANTS, Event::VARIANTS)
};

fn route(round: &RoundRecord) -> Route {
    // The nodes of someone's own graph are not ours.
    if round.plan.get("own").is_some() {
        return Route::default();
    }
    let nodes = Vec::<u32>::deserialize(&round.measures["segments"]).unwrap_or_default();
    let reached = round.challenges.len().min(nodes.len());
    Route {
        lost_in: nodes[..reached].last().copied().filter(|_| !round.won),
        reached,
        harms: harms(round, &nodes),
        nodes,
    }
}

/// A heart that was lost outside every segment is left out.
fn harms(round: &RoundRecord, nodes: &[u32]) -> Vec<(u32, u32)> {
    let harms = round.measures["harms"].as_array().into_iter().flatten();
    let columns = Vec::from_iter(harms.filter_map(|harm| i32::deserialize(&harm[1]).ok()));
    if columns.is_empty()
        || nodes.is_empty()
        || nodes.len() > MOST_SEGMENTS
        || !library::is_walk(super::graph(), nodes)
    {
        return Vec::new();
    }
    let spans = Level::segment_columns(&library::pieces(super::graph(), nodes));
    let place = |column: i32| {
        let (span, node) = spans.iter().zip(nodes).find(|(span, _)| span.contains(&column))?;
        Some((*node, column.abs_diff(span.start)))
    };
    columns.into_iter().filter_map(place).collect()
}

/// Every version so far has had this graph. One that replaces it must keep it for the earlier ones.
fn piece(version: u32, node: u32) -> Option<Value> {
    let is_known = (1..=Platformer::VERSION).contains(&version);
    super::graph().nodes.get(node as usize).filter(|_| is_known).map(|node| json!(node))
}
