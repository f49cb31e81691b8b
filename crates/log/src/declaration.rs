//! What a game says of its own part of a log, so that no reader has to guess at a field.

use serde_json::Value;

use crate::RoundRecord;

/// One game's measures and events. It covers the logs of that game's earlier versions too.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// The game's name.
    pub game: &'static str,
    /// Every way in which a round ends.
    pub causes: &'static [&'static str],
    /// Every kind of thing that happens in a round.
    pub events: &'static [&'static str],
    /// Each field of `measures`, and what it means.
    pub measures: &'static [(&'static str, &'static str)],
    /// What is worked out from them.
    pub figures: &'static [Figure],
    /// What a report compares between conditions, besides what it does for every game.
    pub summaries: &'static [Summary],
    /// The field of `plan` that counts a round's level, where that is not its difficulty.
    pub level: Option<&'static str>,
    /// The field of `measures` that lists a director's changes during play, each with a `tick` and a `reason`.
    pub changes: Option<&'static str>,
    /// The papers behind its own directors.
    pub citations: &'static [Citation],
    /// Where levels are put together from a graph.
    pub graph: Option<GraphUse>,
}

/// A paper that some directors follow.
#[derive(Clone, Copy, Debug)]
pub struct Citation {
    /// Their names.
    pub directors: &'static [&'static str],
    /// As a sentence cites it, such as `Biemer, 2023`.
    pub short: &'static str,
    /// Its entry among the references, in APA style, as Markdown.
    pub reference: &'static str,
}

/// A number for each round, worked out from its `measures`.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// Its column in tables.
    pub name: &'static str,
    /// For the codebook.
    pub meaning: &'static str,
    /// Takes `measures`.
    pub of: fn(&Value) -> Option<f64>,
}

/// A number for each player, from their mean of one column.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// Its name in tables.
    pub id: &'static str,
    /// Its name in the report.
    pub label: &'static str,
    /// What it counts, for an axis.
    pub unit: &'static str,
    /// For the report and the codebook.
    pub meaning: &'static str,
    /// A [`Figure`]'s name, or `measures_` and a measure's.
    pub column: &'static str,
    /// Whether the mean's sign is dropped.
    pub is_size: bool,
}

/// How to read the levels of a game that has a graph.
#[derive(Clone, Copy, Debug)]
pub struct GraphUse {
    /// The part of the graph that a round went through.
    pub route: fn(&RoundRecord) -> Route,
    /// A node as it was in a version of the game, in the form that a graph's file has.
    pub piece: fn(version: u32, node: u32) -> Option<Value>,
    /// The tiles of a piece that block the way, and those that hurt.
    pub solid_and_harmful: [&'static str; 2],
}

/// A round's way through a graph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// The nodes that made the level, in order.
    pub nodes: Vec<u32>,
    /// How many of them the player reached.
    pub reached: usize,
    /// The one in which the round was lost.
    pub lost_in: Option<u32>,
    /// The node and the column within it of each heart that was lost, where the log says.
    pub harms: Vec<(u32, u32)>,
}

impl Declaration {
    /// One that declares nothing more than these, to build on.
    pub const fn new(
        game: &'static str,
        causes: &'static [&'static str],
        events: &'static [&'static str],
    ) -> Self {
        Self {
            game,
            causes,
            events,
            measures: &[],
            figures: &[],
            summaries: &[],
            level: None,
            changes: None,
            citations: &[],
            graph: None,
        }
    }

    /// That of `game`, if it is among `all`.
    pub fn find<'a>(all: &'a [Self], game: &str) -> Option<&'a Self> {
        all.iter().find(|it| it.game == game)
    }
}
