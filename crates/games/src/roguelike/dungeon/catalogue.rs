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
const ZERO: u8 = b'#';
/// Rewards are in thousandths, written in this base.
const BASE: u32 = 32;
/// A way's danger is the square root of its share of failures, in this many steps, so that it is
/// finest where rooms are easy.
const DANGER_STEPS: f64 = 30.0;
pub const WAYS: usize = 16;

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut numbers = 0..;
    let mut paragraphs = include_str!("../catalogue.txt").split("\n\n");
    let [grown, lessons, lairs] = [(); 3].map(|()| {
        let lines = paragraphs.next().unwrap_or_default().lines();
        lines
            .zip(&mut numbers)
            .map(|(line, node)| Entry::read(node, line).expect("a test wrote it"))
            .collect()
    });
    Catalogue { grown, lessons, lairs }
});

pub static MAP: LazyLock<Map> =
    LazyLock::new(|| map(&CATALOGUE.grown).expect("the shipped graph is linked"));

/// `rooms` as a director sees them.
pub fn map(rooms: &[Entry]) -> Option<Map> {
    let mut graph = Graph::default();
    graph.nodes = rooms.iter().map(Entry::outline).collect();
    graph.start = rooms.iter().min_by_key(|it| it.thousandths())?.node;
    let links = |(from, to): &(u32, u32)| rooms[*from as usize].leads_to(&rooms[*to as usize]);
    let pairs = graph.neighbours().into_iter().filter(links);
    graph.edges = pairs.map(|(from, to)| Edge(from, to, Vec::new())).collect();
    map_of(&graph).ok()
}

/// The line for a node that has nine rows of nine tiles.
pub fn line(node: &Node) -> String {
    let tiles = (0..INSIDE).flat_map(|x| node.rows.iter().map(move |row| row.as_bytes()[x]));
    let ways = || Way::all().map(|way| node.ways.get(&way.to_string()));
    let reward = (1000.0 * node.reward.unwrap_or(0.0)).round() as u32;
    let numbers = (node.cell.into_iter().chain([reward / BASE, reward % BASE]))
        .chain(ways().map(|way| way.map_or(0, |it| it.0.len() as u32)))
        .chain(ways().map(|way| way.map_or(0, |it| (DANGER_STEPS * it.1.sqrt()).round() as u32)));
    let characters = numbers.map(|it| ZERO + it.min((b'~' - ZERO).into()) as u8);
    tiles.chain(characters).map(char::from).collect()
}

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
    pub line: String,
}

impl Entry {
    pub fn read(node: u32, line: &str) -> Option<Self> {
        let tiles =
            Some(line.as_bytes()).filter(|it| it.len() == INSIDE * INSIDE + 4 + 2 * WAYS)?;
        let rows: [[u8; INSIDE]; INSIDE] =
            std::array::from_fn(|y| std::array::from_fn(|x| tiles[x * INSIDE + y]));
        Some(Self { node, room: Room::parse(&rows)?, line: line.to_owned() })
    }

    /// How many turns `way` takes. It is 0 if the room has no such way.
    pub fn turns(&self, way: Way) -> u32 {
        self.number(4 + way.index())
    }

    /// Whether all the slot's doors reach each other, or in a dead end the key can be fetched.
    pub fn fits(&self, slot: &Slot) -> bool {
        self.has_ways(slot.doors())
    }

    /// The same for a slot with these `doors`.
    pub fn has_ways(&self, doors: impl Iterator<Item = Direction> + Clone) -> bool {
        let is_dead_end = doors.clone().count() == 1;
        let ways = doors.clone().flat_map(|from| doors.clone().map(move |to| Way { from, to }));
        let mut needed = ways.filter(|way| way.from != way.to || is_dead_end);
        needed.all(|way| self.turns(way) > 0)
    }

    /// The hearts that a trip along `way` and back cost the bots of `forge`.
    pub fn forged_danger(&self, way: Way) -> f64 {
        let root = f64::from(self.number(4 + WAYS + way.index())) / DANGER_STEPS;
        f64::from(HEARTS) * root * root
    }

    fn number(&self, index: usize) -> u32 {
        self.line.as_bytes()[INSIDE * INSIDE + index].saturating_sub(ZERO).into()
    }

    /// Of its reward.
    fn thousandths(&self) -> u32 {
        BASE * self.number(2) + self.number(3)
    }

    /// Its node, with only what a director reads.
    fn outline(&self) -> Node {
        let mut node = Node::default();
        node.cell = [self.number(0), self.number(1)];
        node.reward = Some(f64::from(self.thousandths()) / 1000.0);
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
