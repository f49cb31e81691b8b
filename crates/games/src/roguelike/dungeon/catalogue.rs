//! All that play needs of the shipped rooms. `catalogue.txt` is the graph and the set pieces without
//! their ways' moves or their links, which would take five times the space in the game's module.
//!
//! It has a paragraph each for the grown rooms, the lessons and the lairs. A line is a room: its
//! tiles column by column, then numbers of one character each. They are its cell, its reward in two
//! digits, each way's turns and each way's danger.

use std::sync::LazyLock;

use tightrope_adapt::mdp::Map;
use tightrope_levelgen::{
    grid::Direction,
    layout::Slot,
    segments::{Edge, Graph, Node},
};

use crate::{
    assembly::map_of,
    roguelike::{Room, Way, room::INSIDE, tuning::HEARTS},
};

/// The character for the number 0.
pub const ZERO: u8 = b'#';
/// Rewards are in thousandths, written in this base.
pub const BASE: u32 = 32;
/// A way's danger is the square root of its share of failures, in this many steps, so that it is
/// finest where rooms are easy.
pub const DANGER_STEPS: f64 = 30.0;
pub const WAYS: usize = 16;

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut numbers = 0..;
    let mut paragraphs = include_str!("../catalogue.txt").split("\n\n");
    let [grown, lessons, lairs] = [(); 3].map(|()| {
        let lines = paragraphs.next().unwrap_or_default().lines();
        lines.zip(&mut numbers).map(|(line, node)| Entry::read(node, line.as_bytes())).collect()
    });
    Catalogue { grown, lessons, lairs }
});

pub static MAP: LazyLock<Map> = LazyLock::new(|| {
    let (mut graph, rooms) = (Graph::default(), &CATALOGUE.grown);
    graph.nodes = rooms.iter().map(Entry::outline).collect();
    graph.start = graph.nodes.iter().position(|it| it.reward == Some(0.0)).unwrap_or(0) as u32;
    let links = |(from, to): &(u32, u32)| rooms[*from as usize].leads_to(&rooms[*to as usize]);
    let pairs = graph.neighbours().into_iter().filter(links);
    graph.edges = pairs.map(|(from, to)| Edge(from, to, Vec::new())).collect();
    map_of(&graph).expect("the shipped graph is linked")
});

pub struct Catalogue {
    /// The graph's nodes.
    pub grown: Vec<Entry>,
    /// The rooms that a descent begins with, in order.
    pub lessons: Vec<Entry>,
    pub lairs: Vec<Entry>,
}

pub struct Entry {
    pub node: u32,
    pub room: Room,
    numbers: &'static [u8],
}

impl Entry {
    fn read(node: u32, line: &'static [u8]) -> Self {
        let (tiles, numbers) = line.split_at(INSIDE * INSIDE);
        let rows: [[u8; INSIDE]; INSIDE] =
            std::array::from_fn(|y| std::array::from_fn(|x| tiles[x * INSIDE + y]));
        Self { node, room: Room::parse(&rows).unwrap_or_default(), numbers }
    }

    /// How many turns `way` takes. It is 0 if the room has no such way.
    pub fn turns(&self, way: Way) -> u32 {
        self.number(4 + way.index())
    }

    /// Whether all the slot's doors reach each other, or in a dead end the key can be fetched.
    pub fn fits(&self, slot: &Slot) -> bool {
        let ways = slot.doors().flat_map(|from| slot.doors().map(move |to| Way { from, to }));
        let mut needed = ways.filter(|way| way.from != way.to || slot.is_dead_end());
        needed.all(|way| self.turns(way) > 0)
    }

    /// The hearts that a trip along `way` and back cost the bots of `forge`.
    pub fn forged_danger(&self, way: Way) -> f64 {
        let root = f64::from(self.number(4 + WAYS + way.index())) / DANGER_STEPS;
        f64::from(HEARTS) * root * root
    }

    fn number(&self, index: usize) -> u32 {
        (self.numbers[index] - ZERO).into()
    }

    /// Its node, with only what a director reads.
    fn outline(&self) -> Node {
        let mut node = Node::default();
        node.cell = [self.number(0), self.number(1)];
        node.reward = Some(f64::from(BASE * self.number(2) + self.number(3)) / 1000.0);
        node
    }

    /// Whether a hallway can lead from one of its doors to the facing door of `other`.
    fn leads_to(&self, other: &Self) -> bool {
        let crosses = |entry: &Self, from, to| from != to && entry.turns(Way { from, to }) > 0;
        Direction::ALL.into_iter().any(|side| {
            Direction::ALL.into_iter().any(|from| crosses(self, from, side))
                && Direction::ALL.into_iter().any(|to| crosses(other, side.opposite(), to))
        })
    }
}
