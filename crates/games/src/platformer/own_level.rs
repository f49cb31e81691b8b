//! Plays someone's own levels. A plan holds the whole of its level.

use serde::Serialize;
use serde_json::Value;
use tightrope_levelgen::segments::Graph;

use super::{
    Plan, Platformer, library,
    rules::{
        column::columns_of,
        level::{Level, Piece},
    },
    stock::Stock,
    tuning::{HEARTS, ROWS},
    walk,
};
use crate::own_levels::{LevelSet, Scale};

pub const MOST_COLUMNS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OwnLevel {
    /// That of a drawn level.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    rows: Vec<String>,
    /// From a graph: the columns of each segment and of each link between them, in turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lengths: Vec<usize>,
}

impl OwnLevel {
    /// `segments` must be a walk through the graph.
    pub fn through(graph: &Graph, segments: &[u32]) -> Self {
        let mut level = Self { name: None, rows: vec![String::new(); ROWS], lengths: Vec::new() };
        for (at, piece) in library::pieces(graph, segments).iter().enumerate() {
            if at > 0 && matches!(piece, Piece::Segment(_)) && level.lengths.len() % 2 == 1 {
                level.lengths.push(0);
            }
            level.lengths.push(piece.columns().len());
            for (height, row) in level.rows.iter_mut().rev().enumerate() {
                row.extend(piece.columns().iter().map(|it| char::from(it.letters[height])));
            }
        }
        level
    }

    pub fn read(recorded: &Value) -> Option<Self> {
        let list = |name: &str| recorded[name].as_array().into_iter().flatten();
        let level = Self {
            name: recorded["name"].as_str().map(str::to_owned),
            rows: list("rows").filter_map(Value::as_str).map(str::to_owned).collect(),
            lengths: list("lengths").filter_map(|it| it.as_u64()?.try_into().ok()).collect(),
        };
        level.checked()
    }

    pub fn level(&self) -> Level {
        let columns = columns_of(&self.rows);
        if self.lengths.is_empty() {
            return Level::drawn(columns);
        }
        let (mut rest, mut pieces) = (&columns[..], Vec::new());
        for (at, length) in self.lengths.iter().enumerate().filter(|(_, length)| **length > 0) {
            let columns = rest.split_off(..*length).unwrap_or_default().to_vec();
            pieces.push(if at % 2 == 0 { Piece::Segment(columns) } else { Piece::Link(columns) });
        }
        Level::new(&pieces)
    }

    fn checked(self) -> Option<Self> {
        let (width, lengths) = (self.rows.first()?.len(), self.lengths.iter().copied());
        let is_whole = self.lengths.is_empty() || lengths.fold(0, usize::saturating_add) == width;
        ((1..=MOST_COLUMNS).contains(&width) && is_whole).then_some(self)
    }
}

pub fn scale(levels: &LevelSet) -> Option<Scale<Platformer>> {
    if levels.count().is_some() {
        return levels.drawn_scale::<Platformer>(|name, text, difficulty| {
            let rows = text.lines().map(str::to_owned).collect();
            let level = OwnLevel { name: Some(name.to_owned()), rows, lengths: Vec::new() };
            Some(Plan { hearts: HEARTS, own: Some(level.checked()?), ..Plan::at(difficulty) })
        });
    }
    let stock = Stock::own(levels)?;
    Some(Box::new(move |difficulty, seed| {
        let (mut plan, Stock { graph, odds, .. }) = (Plan::at(difficulty), &stock);
        let segments = walk::fitting(graph, odds, &plan.targets(), &mut seed.stream("walk", 0));
        plan.take(segments, Some(&stock));
        plan
    }))
}
