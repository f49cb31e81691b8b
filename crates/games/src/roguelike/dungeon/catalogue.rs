//! The shipped graph of rooms, and how the general scale picks from it.

use std::sync::LazyLock;

use tightrope_adapt::mdp::Map;
use tightrope_determinism::Stream;
use tightrope_levelgen::{
    grid::Direction,
    layout::{Layout, Slot},
    segments::{Crossing, Graph, Node},
};

use crate::{
    assembly::map_of,
    roguelike::{
        Action, Plan, Room, Way,
        tuning::{
            HEARTS,
            scale::{CHOICES, UNEVENNESS},
        },
    },
};

static GRAPH: LazyLock<Graph> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../graph.json")).expect("`forge` wrote it")
});
pub static MAP: LazyLock<Map> =
    LazyLock::new(|| map_of(&GRAPH).expect("the shipped graph is linked"));
/// An entry for each node.
pub static CATALOGUE: LazyLock<Vec<Entry>> =
    LazyLock::new(|| (0..).zip(&GRAPH.nodes).map(Entry::new).collect());

/// The rooms that floors are built from.
pub fn graph() -> &'static Graph {
    &GRAPH
}

pub struct Entry {
    pub node: u32,
    pub room: Room,
    ways: Vec<Option<&'static Crossing>>,
}

impl Entry {
    fn new((index, node): (u32, &'static Node)) -> Self {
        Self {
            node: index,
            room: Room::parse(&node.rows).unwrap_or_default(),
            ways: Way::all().map(|way| node.ways.get(&way.to_string())).collect(),
        }
    }

    /// Whether all the slot's doors reach each other, or in a dead end the key can be fetched.
    pub fn fits(&self, slot: &Slot) -> bool {
        let ways = slot.doors().flat_map(|from| slot.doors().map(move |to| Way { from, to }));
        let mut needed = ways.filter(|way| way.from != way.to || slot.is_dead_end());
        needed.all(|way| self.ways[way.index()].is_some())
    }

    /// The hearts that it would take from an average bot in `slot`.
    pub fn danger(&self, slot: &Slot) -> f64 {
        let Some((from, _)) = slot.back else { return 0.0 };
        let trip = |to: Direction| {
            self.ways[Way { from, to }.index()].map_or(0.0, |it| f64::from(HEARTS) * it.1)
        };
        if slot.is_dead_end() {
            return trip(from);
        }
        // Each trip there and back is two crossings, but a fork needs only one more than its exits.
        let exits = slot.onward.len() as f64;
        slot.onward.iter().map(|(to, _)| trip(*to)).sum::<f64>() * (exits + 1.0) / (2.0 * exits)
    }

    pub fn moves(&self, way: Way) -> impl Iterator<Item = Action> {
        let letters = self.ways[way.index()].into_iter().flat_map(|crossing| crossing.0.chars());
        letters.filter_map(Action::from_letter)
    }
}

/// A room for each slot after the hall. Each makes up for how far the earlier ones strayed.
pub fn pick(plan: &Plan, layout: &Layout, stream: &mut Stream) -> Vec<&'static Entry> {
    let slots = &layout.slots()[1..];
    let (mut picked, mut left) = (Vec::<&Entry>::new(), plan.danger);
    for (place, slot) in slots.iter().enumerate() {
        let named = plan.rooms.get(place).and_then(|node| CATALOGUE.get(*node as usize));
        let entry = named.filter(|entry| entry.fits(slot)).unwrap_or_else(|| {
            let to_come = (slots.len() - place) as f64;
            let stray = UNEVENNESS * (1.0 - 1.0 / to_come);
            let wanted = left / to_come * (1.0 + stream.between(-stray, stray));
            let is_new = |entry: &Entry| picked.iter().all(|other| other.node != entry.node);
            let options = CATALOGUE.iter().filter(|entry| entry.fits(slot) && is_new(entry));
            let mut gaps: Vec<_> =
                options.map(|it| ((it.danger(slot) - wanted).abs(), it)).collect();
            gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
            gaps.truncate(CHOICES);
            stream.pick(&gaps).expect("the shipped graph has rooms for every slot").1
        });
        left -= entry.danger(slot);
        picked.push(entry);
    }
    picked
}
