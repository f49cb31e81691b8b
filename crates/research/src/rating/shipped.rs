//! Levels of our own games, as `analyze` exports them: nodes of a shipped graph.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use tightrope_games::{
    Game,
    platformer::{self, Platformer},
    roguelike::{self, RoguelikeGame},
};
use tightrope_levelgen::{
    heuristics::{Heuristics, average},
    segments::{Graph, Node, Rules},
};

const MAX_NODES: usize = 64;

struct Source {
    game: &'static str,
    rules: u32,
    graph: fn() -> &'static Graph,
    measure: fn(&Node) -> Option<Heuristics>,
}

const SOURCES: [Source; 2] = [
    Source {
        game: Platformer::NAME,
        rules: Platformer::VERSION,
        graph: platformer::graph,
        measure: |node| platformer::Forging::default().heuristics(node),
    },
    Source {
        game: RoguelikeGame::NAME,
        rules: RoguelikeGame::VERSION,
        graph: roguelike::graph,
        measure: |node| roguelike::Forging.heuristics(node),
    },
];

/// Each node's place in [`SOURCES`], and in that graph.
pub struct Level(Vec<[usize; 2]>);

/// The heuristics of nodes, each measured once however many levels it is in.
pub struct Measured(BTreeMap<[usize; 2], Option<Heuristics>>);

impl Level {
    pub fn new(game: &str, rules: Option<u64>, nodes: &Value) -> Result<Self> {
        let Some(at) = SOURCES.iter().position(|it| it.game.eq_ignore_ascii_case(game.trim()))
        else {
            bail!(
                "a level of `nodes` needs a `game`; use {}",
                SOURCES.map(|it| it.game).join(" or ")
            );
        };
        let Source { game, rules: current, graph, .. } = SOURCES[at];
        ensure!(
            rules.is_none_or(|it| it == u64::from(current)),
            "it was played under other rules than this release's ({game} version {current}); \
             rate it with the release that wrote the logs"
        );
        let count = graph().nodes.len();
        let is_sound = |it: &Vec<usize>| {
            (1..=MAX_NODES).contains(&it.len()) && it.iter().all(|it| *it < count)
        };
        let nodes = Vec::deserialize(nodes).ok().filter(is_sound).with_context(|| {
            format!("`nodes` must list 1 to {MAX_NODES} numbers below {count}; export it again")
        })?;
        Ok(Self(nodes.into_iter().map(|node| [at, node]).collect()))
    }
}

impl Measured {
    pub fn of<'a>(levels: impl Iterator<Item = &'a Level>) -> Self {
        let mut nodes = BTreeMap::from_iter(levels.flat_map(|it| &it.0).map(|node| (*node, None)));
        nodes.par_iter_mut().for_each(|([source, node], heuristics)| {
            let Source { graph, measure, .. } = SOURCES[*source];
            *heuristics = measure(&graph().nodes[*node]);
        });
        Self(nodes)
    }

    /// The mean over its nodes, so that the model applies to one node as `forge` uses it.
    pub fn heuristics(&self, level: &Level) -> Option<Heuristics> {
        average(level.0.iter().filter_map(|node| self.0[node].clone()))
    }
}
