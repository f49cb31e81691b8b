use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Archive, Cell, Corpus, Orientation, Style};

const FORMAT: u32 = 1;

/// Usable segments and the links between them, as stored in a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graph {
    /// The version of this format. Biemer's graphs have none, and read as the first.
    #[serde(default = "first_format")]
    pub format: u32,
    /// The name of the rules that made it.
    pub game: String,
    /// Whether slices are rows.
    pub vertical: bool,
    /// The names of a cell's two indices.
    pub axes: [String; 2],
    /// The node that a new player begins on.
    pub start: u32,
    /// The segments, in the order of their cells.
    pub nodes: Vec<Node>,
    /// The pairs that can be played one after the other.
    pub edges: Vec<Edge>,
}

/// A segment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// Its place in the archive.
    pub cell: Cell,
    /// Its tiles, top row first.
    pub rows: Vec<String>,
    /// The share of simulated players' tries at it that failed, where the game has bots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<f64>,
    /// The designer's reward from 0 to 1, where it is not the mean of the cell's scaled indices.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reward: Option<f64>,
    /// Where segments are rooms: which doors reach each other, by the game's name for each pair.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ways: BTreeMap<String, Crossing>,
}

/// The moves that prove a way across a room, and the share of simulated players' tries that failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing(pub String, pub f64);

/// From one node, to another, through these slices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge(pub u32, pub u32, pub Vec<String>);

/// Why a stored graph cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// A later release wrote it.
    #[error("it is in graph format {0} and this release reads format {FORMAT}; update Tightrope")]
    Format(u32),
    /// Something names a node that is not there.
    #[error("`{0}` names a node that does not exist; forge the graph again")]
    MissingNode(String),
}

fn first_format() -> u32 {
    1
}

impl Graph {
    /// The archive's usable segments, in the order of [`Archive::usable`], with no edges yet.
    pub fn of(archive: &Archive, corpus: &Corpus, style: &Style) -> Self {
        let cells = archive.usable().flat_map(|(cell, elites)| {
            elites.into_iter().map(move |elite| Node {
                cell,
                rows: corpus.rows(&elite.slices, style.orientation),
                failure: None,
                reward: None,
                ways: BTreeMap::new(),
            })
        });
        let nodes: Vec<Node> = cells.collect();
        let easiest = (0..).zip(&nodes).min_by_key(|(_, node)| node.cell[0] + node.cell[1]);
        Self {
            format: FORMAT,
            game: style.name.to_owned(),
            vertical: style.orientation == Orientation::Vertical,
            axes: style.axes.map(|axis| axis.name.to_owned()),
            start: easiest.map_or(0, |(index, _)| index),
            nodes,
            edges: Vec::new(),
        }
    }

    /// The pairs worth linking: each node to the others in its cell, and to those in the nearest
    /// filled cell each way along each axis.
    pub fn neighbours(&self) -> Vec<(u32, u32)> {
        let mut pairs = Vec::new();
        for axis in [0, 1] {
            // Keyed so that the cells of one line along `axis` come together and in order.
            let mut cells: BTreeMap<Cell, Vec<u32>> = BTreeMap::new();
            for (index, node) in (0..).zip(&self.nodes) {
                cells.entry([node.cell[1 - axis], node.cell[axis]]).or_default().push(index);
            }
            let next_along =
                cells.iter().zip(cells.iter().skip(1)).filter(|(a, b)| a.0[0] == b.0[0]);
            let both_ways = next_along.flat_map(|(a, b)| [(a.1, b.1), (b.1, a.1)]);
            for (sources, targets) in both_ways.chain(cells.values().map(|nodes| (nodes, nodes))) {
                pairs.extend(sources.iter().flat_map(|from| targets.iter().map(|to| (*from, *to))));
            }
        }
        pairs.retain(|(from, to)| from != to);
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Checks a graph that was read from a file.
    pub fn check(&self) -> Result<(), GraphError> {
        let is_missing = |node: u32| node as usize >= self.nodes.len();
        if self.format != FORMAT {
            return Err(GraphError::Format(self.format));
        }
        match self.edges.iter().position(|Edge(from, to, _)| is_missing(*from) || is_missing(*to)) {
            Some(index) => Err(GraphError::MissingNode(format!("edges[{index}]"))),
            None if is_missing(self.start) => Err(GraphError::MissingNode("start".into())),
            None => Ok(()),
        }
    }
}
