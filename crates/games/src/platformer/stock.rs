//! A graph that is ready to be picked from: one of ours, or someone's own.

use std::{borrow::Cow, sync::LazyLock};

use tightrope_adapt::mdp::Map;
use tightrope_levelgen::segments::{Edge, Graph};

use super::{
    library::{GRAPH, ODDS, WORLD_GRAPHS, forged_odds},
    tuning::{GENTLE_RISE, ROWS, SEGMENT_COLUMNS},
};
use crate::{
    assembly::{map_along, map_of},
    own_levels::LevelSet,
};

pub static SINGLE_ROUNDS: LazyLock<Stock> = LazyLock::new(|| Stock::shipped(&GRAPH, ODDS.clone()));
pub static WORLDS: [LazyLock<Stock>; 4] = [
    LazyLock::new(world::<0>),
    LazyLock::new(world::<1>),
    LazyLock::new(world::<2>),
    LazyLock::new(world::<3>),
];

pub struct Stock {
    pub graph: Cow<'static, Graph>,
    /// For each segment, its odds of failure in a level.
    pub odds: Vec<f64>,
    pub map: Map,
}

impl Stock {
    pub fn own(levels: &LevelSet) -> Option<Self> {
        let graph: Graph = serde_json::from_str(&levels.body).ok().filter(has_our_shape)?;
        Some(Self {
            odds: forged_odds(&graph),
            map: map_of(&graph).ok()?,
            graph: Cow::Owned(graph),
        })
    }

    fn shipped(graph: &'static Graph, odds: Vec<f64>) -> Self {
        let map = map_of(graph).expect("the shipped graphs are linked");
        Self { graph: Cow::Borrowed(graph), odds, map }
    }

    /// Biemer's directors take any segment that they have not seen to be safe, so their map has only
    /// the edges that rise gently, if those lead anywhere.
    pub fn gentle_map(&self) -> Map {
        let failure =
            |segment: &u32| self.odds[*segment as usize] / (1.0 + self.odds[*segment as usize]);
        let is_gentle = |Edge(from, to, _): &Edge| {
            failure(to) - failure(from) <= GENTLE_RISE.0 + GENTLE_RISE.1 * failure(from)
        };
        map_along(&self.graph, &is_gentle).unwrap_or_else(|_| self.map.clone())
    }
}

pub fn has_our_shape(graph: &Graph) -> bool {
    let are = |lines: &[String], length| lines.iter().all(|it| it.len() == length && it.is_ascii());
    graph.nodes.iter().all(|node| {
        node.rows.len() == ROWS
            && are(&node.rows, SEGMENT_COLUMNS)
            && node.failure.is_some_and(|it| (0.0..=1.0).contains(&it))
    }) && graph.edges.iter().all(|edge| edge.2.len() <= SEGMENT_COLUMNS && are(&edge.2, ROWS))
        && graph.edges.is_sorted_by_key(|edge| edge.0)
}

fn world<const NUMBER: usize>() -> Stock {
    Stock::shipped(&WORLD_GRAPHS[NUMBER], forged_odds(&WORLD_GRAPHS[NUMBER]))
}
