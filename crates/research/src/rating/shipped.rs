//! Levels of our own games, as `analyze` exports them: each holds the pieces that it was made of.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use tightrope_games::{
    Game,
    platformer::{self, Platformer},
    roguelike::{self, RoguelikeGame},
};
use tightrope_levelgen::{
    heuristics::{Heuristics, average},
    segments::{Graph, Node, Rules},
};
use tightrope_log::Declaration;

const MAX_PIECES: usize = 64;
/// Several times what a segment or a room has.
const MAX_WIDTH: usize = 64;
const MAX_MOVES: usize = 1000;

struct Source {
    declared: Declaration,
    graph: fn() -> &'static Graph,
    measure: fn(&Node) -> Option<Heuristics>,
}

const SOURCES: [Source; 2] = [
    Source {
        declared: Platformer::DECLARATION,
        graph: platformer::graph,
        measure: |node| platformer::Forging::default().heuristics(node),
    },
    Source {
        declared: RoguelikeGame::DECLARATION,
        graph: roguelike::graph,
        measure: |node| roguelike::Forging.heuristics(node),
    },
];

pub struct Level {
    /// Its game's place in [`SOURCES`].
    source: usize,
    pieces: Vec<Node>,
}

/// A game's place in [`SOURCES`], and a piece as JSON.
type Key = (usize, String);

/// The heuristics of pieces, each measured once however many levels it is in.
pub struct Measured(BTreeMap<Key, Option<Heuristics>>);

impl Level {
    /// Without `pieces`, they are looked up by their `nodes` in that `version` of the game.
    pub fn new(game: &str, version: &Value, nodes: &Value, pieces: &Value) -> Result<Self> {
        let games = SOURCES.map(|it| it.declared.game);
        let Some(source) = games.iter().position(|it| it.eq_ignore_ascii_case(game.trim())) else {
            bail!("a level of `nodes` needs a `game`; use {}", games.join(" or "));
        };
        let pieces = match pieces {
            Value::Null => &look_up(&SOURCES[source].declared, version, nodes)?,
            given => given,
        };
        let height = (SOURCES[source].graph)().nodes[0].rows.len();
        let is_sound = |all: &Vec<Node>| {
            (1..=MAX_PIECES).contains(&all.len()) && all.iter().all(|it| is_piece(it, height))
        };
        let pieces = Vec::deserialize(pieces).ok().filter(is_sound).with_context(|| {
            format!("`pieces` must list 1 to {MAX_PIECES} pieces of {height} rows; export it again")
        })?;
        Ok(Self { source, pieces })
    }

    /// What tells it from any other level.
    pub fn layout(&self) -> Vec<String> {
        self.pieces.iter().flat_map(|piece| piece.rows.clone()).collect()
    }

    fn keyed(&self) -> impl Iterator<Item = (Key, &Node)> {
        self.pieces.iter().map(|piece| ((self.source, json!(piece).to_string()), piece))
    }
}

fn look_up(declared: &Declaration, version: &Value, nodes: &Value) -> Result<Value> {
    let piece = |version: u32, node: u32| (declared.graph?.piece)(version, node);
    let version = u32::deserialize(version).unwrap_or(1);
    ensure!(
        piece(version, 0).is_some(),
        "it has no `pieces`, and this release does not know version {version} of the {}; \
         export it again with the release that wrote the logs",
        declared.game
    );
    let nodes =
        Vec::<u32>::deserialize(nodes).ok().filter(|it| (1..=MAX_PIECES).contains(&it.len()));
    let pieces = nodes.and_then(|nodes| nodes.into_iter().map(|it| piece(version, it)).collect());
    pieces.with_context(|| {
        format!("`nodes` must list 1 to {MAX_PIECES} numbers of the game's graph; export it again")
    })
}

fn is_piece(piece: &Node, height: usize) -> bool {
    let width = piece.rows.first().map_or(0, String::len);
    let is_share = |share: f64| (0.0..=1.0).contains(&share);
    piece.rows.len() == height
        && (1..=MAX_WIDTH).contains(&width)
        && piece.rows.iter().all(|row| row.len() == width && row.is_ascii())
        && piece.failure.is_none_or(is_share)
        && piece.ways.values().all(|way| way.0.len() <= MAX_MOVES && is_share(way.1))
}

impl Measured {
    pub fn of<'a>(levels: impl Iterator<Item = &'a Level>) -> Self {
        let pieces = BTreeMap::from_iter(levels.flat_map(Level::keyed));
        let measure = |(key, piece): (Key, &Node)| {
            let heuristics = (SOURCES[key.0].measure)(piece);
            (key, heuristics)
        };
        Self(pieces.into_par_iter().map(measure).collect())
    }

    /// The mean over its pieces, so that the model applies to one piece as `forge` uses it.
    pub fn heuristics(&self, level: &Level) -> Option<Heuristics> {
        average(level.keyed().filter_map(|(key, _)| self.0[&key].clone()))
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;

    #[test]
    fn a_piece_that_no_graph_has_is_measured_or_passed_over() {
        for (source, seed) in SOURCES.iter().flat_map(|it| (0..12).map(move |seed| (it, seed))) {
            let (mut chance, nodes) = (Seed::new(seed).stream("edit", 0), &(source.graph)().nodes);
            let mut piece = nodes[chance.index(nodes.len())].clone();
            let letters = Vec::from_iter(nodes.iter().flat_map(|it| it.rows.concat().into_bytes()));
            for row in &mut piece.rows {
                let at = chance.index(row.len());
                let letter = if seed == 0 { b'!' } else { letters[chance.index(letters.len())] };
                row.replace_range(at..=at, &char::from(letter).to_string());
                row.truncate(if seed == 1 { 1 } else { MAX_WIDTH });
            }
            let level =
                Level::new(source.declared.game, &json!(99), &json!([9999]), &json!([piece]));
            let level = level.unwrap();
            let heuristics = Measured::of([&level].into_iter()).heuristics(&level);
            assert_eq!(
                heuristics,
                (source.measure)(&piece).and_then(|it| average([it].into_iter()))
            );
        }
    }
}
