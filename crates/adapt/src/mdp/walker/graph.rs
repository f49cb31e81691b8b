//! A graph's file, as far as walking it needs.

use serde::{Deserialize, Serialize};
use tightrope_determinism::Checksum;

use crate::{
    AdaptiveError,
    adaptive::parse,
    mdp::{Map, Piece},
};

#[derive(Deserialize)]
pub struct Graph {
    format: Option<u32>,
    vertical: bool,
    start: u32,
    nodes: Vec<Node>,
    edges: Vec<(u32, u32, Vec<String>)>,
}

#[derive(Deserialize)]
struct Node {
    cell: [u32; 2],
    rows: Vec<String>,
    reward: Option<f64>,
}

/// A level that is ready to be played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WalkLevel {
    /// Its tiles, top row first.
    pub rows: Vec<String>,
    /// What it was made of, in the order of play.
    pub pieces: Vec<WalkPiece>,
}

/// A segment or a link within a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WalkPiece {
    /// A segment's place among the graph's `nodes`. A link has none.
    pub node: Option<u32>,
    /// Its columns, or its rows in a vertical level.
    pub length: usize,
}

impl Graph {
    pub fn read(text: &str) -> Result<Self, AdaptiveError> {
        let graph: Self =
            parse::object(text).and_then(|object| parse::fields(&object)).map_err(refusal)?;
        if graph.format > Some(1) {
            return Err(AdaptiveError::Walk(
                "the graph is in a later format; update Tightrope".into(),
            ));
        }
        let breadth = graph.nodes.first().map_or(0, |first| graph.breadth(&first.rows));
        let is_whole = |rows: &[String]| {
            graph.breadth(rows) == breadth
                && rows.iter().all(|row| row.is_ascii() && row.len() == rows[0].len())
        };
        let mut slices = graph.edges.iter().flat_map(|edge| &edge.2);
        if !graph.nodes.iter().all(|node| is_whole(&node.rows))
            || !slices.all(|slice| slice.is_ascii() && slice.len() == breadth)
        {
            return Err(refusal("its segments and links do not line up"));
        }
        Ok(graph)
    }

    pub fn map(&self) -> Result<Map, AdaptiveError> {
        let (cells, joins) = self.shape();
        let map = Map::new(&cells, &joins, self.start).map_err(refusal)?;
        Ok(match self.nodes.iter().map(|node| node.reward).collect::<Option<Vec<f64>>>() {
            Some(rewards) => map.with_rewards(|segment| rewards[segment as usize]),
            None => map,
        })
    }

    /// Of all that gives a map's states their numbers.
    pub fn checksum(&self) -> String {
        Checksum::of(&self.shape()).to_string()
    }

    pub fn level(&self, pieces: impl Iterator<Item = Piece>) -> WalkLevel {
        let mut level = WalkLevel::default();
        for piece in pieces {
            let (node, rows) = match piece {
                Piece::Segment(node) => (Some(node), self.nodes[node as usize].rows.clone()),
                Piece::Link(edge) => (None, self.rows_of(&self.edges[edge as usize].2)),
            };
            let length =
                if self.vertical { rows.len() } else { rows.first().map_or(0, String::len) };
            level.pieces.push(WalkPiece { node, length });
            if self.vertical {
                level.rows = [rows, level.rows].concat();
            } else {
                level.rows.resize(rows.len(), String::new());
                level.rows.iter_mut().zip(&rows).for_each(|(row, more)| *row += more);
            }
        }
        level
    }

    fn shape(&self) -> (Vec<[u32; 2]>, Vec<Join>) {
        let joins = self.edges.iter().map(|(from, to, slices)| (*from, *to, !slices.is_empty()));
        (self.nodes.iter().map(|node| node.cell).collect(), joins.collect())
    }

    fn breadth(&self, rows: &[String]) -> usize {
        if self.vertical { rows.first().map_or(0, String::len) } else { rows.len() }
    }

    /// A link's slices are rows from the bottom up, or columns with the bottom tile first.
    fn rows_of(&self, slices: &[String]) -> Vec<String> {
        let row = |y: usize| slices.iter().map(|slice| char::from(slice.as_bytes()[y])).collect();
        match self.vertical {
            true => slices.iter().rev().cloned().collect(),
            false => (0..slices[0].len()).rev().map(row).collect(),
        }
    }
}

type Join = (u32, u32, bool);

fn refusal(problem: impl std::fmt::Display) -> AdaptiveError {
    AdaptiveError::Walk(format!(
        "this graph cannot be walked ({problem}); make one with `tightrope forge --out`"
    ))
}
