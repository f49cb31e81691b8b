//! Wires the graph's directors to the dungeon: the layout says where rooms go, and they pick rooms
//! that fit.

use tightrope_adapt::{
    Difficulty,
    mdp::{Assembler, Map, Matched, Offer, Order, State},
};
use tightrope_determinism::{Seed, maths::round_to};

use super::{
    Measures, Plan, RoguelikeGame,
    dungeon::{Brief, CATALOGUE, Entry, Gauge, MAP, Stock},
    plan,
    tuning::{HEARTS, LARGEST},
};
use crate::{
    EndingOf,
    assembly::{Assembled, Assembly, PickOne, node},
    own_levels::LevelSet,
};

/// What a room's reward loses for each heart by which it is out of place in a zone.
const MISFIT_COST: f64 = 4.0;

impl Assembled for RoguelikeGame {
    const PIECES: &str = "roguelike-pieces";

    type Stock = Stock;

    fn stock(levels: &LevelSet) -> Option<Stock> {
        Stock::own(levels)
    }

    fn map(own: Option<&Stock>) -> Map {
        own.map_or_else(|| &*MAP, |stock| &stock.map).clone()
    }

    fn assemble(
        mut assembler: Assembler,
        lead: u32,
        seed: Seed,
        own: Option<&Stock>,
    ) -> Assembly<Plan> {
        let size = (1 + lead).min(LARGEST);
        let layout = plan::tree(size, seed);
        // The hall is not the director's to pick.
        let slots = &layout.slots()[1..];
        let fits = |place: usize, node: u32| rooms_of(own)[node as usize].fits(&slots[place]);
        let states = assembler.plan_fitting(slots.len(), fits, &mut seed.stream("director", 0));
        let rooms = states.iter().filter_map(|it| node(assembler.map(), *it)).collect();
        let plan = plan_of(rooms, size, seed, own);
        Assembly { states, difficulty: plan.difficulty(), plan }
    }

    fn alone(seed: Seed, own: Option<&Stock>, pick: &mut PickOne) -> (Plan, Difficulty) {
        let (layout, grown) = (plan::tree(0, seed), rooms_of(own));
        let room = pick(grown.len(), &|node| grown[node as usize].fits(&layout.slots()[1]));
        let plan = plan_of(vec![room], 0, seed, own);
        let difficulty = plan.difficulty();
        (plan, difficulty)
    }

    /// A room is as complete as the share of a hero's hearts that it left. A loss falls on the room
    /// that the player was last in.
    fn completion(map: &Map, planned: &[State], measures: &Measures) -> Vec<(State, f64)> {
        let reached = |state: &State| {
            let visit = measures.rooms.iter().find(|visit| Some(visit.node) == node(map, *state));
            let lost = match measures.lost_in == node(map, *state) {
                true => HEARTS.into(),
                false => visit?.hearts_lost.min(HEARTS.into()),
            };
            Some((*state, 1.0 - f64::from(lost) / f64::from(HEARTS)))
        };
        planned.iter().filter_map(reached).collect()
    }

    fn furnish(
        plan: &mut Plan,
        chance: f64,
        seed: Seed,
        own: Option<&Stock>,
        pick: &dyn Fn(&Order) -> Vec<Matched>,
    ) -> Vec<Matched> {
        let layout = plan.layout(seed);
        let brief = Brief::new(plan, &layout, own.map(|stock| &stock.rooms[..]));
        let map = own.map_or_else(|| &*MAP, |stock| &stock.map);
        let offer = &|place: usize, node: u32| {
            let (entry, slot) = (&brief.grown[node as usize], &brief.open[place]);
            let bonus = -MISFIT_COST * brief.misfit(entry);
            entry.fits(slot).then(|| Offer { hazard: brief.gauge.danger(entry, slot), bonus })
        };
        let pacing = &vec![1.0; brief.open.len()];
        let walk = pick(&Order { map, hazard: brief.danger.max(0.0), chance, pacing, offer });
        let lessons = brief.lessons.iter().map(|it| it.node);
        plan.rooms = lessons.chain(walk.iter().map(|it| it.segment)).collect();
        if let Some(stock) = own {
            stock.furnish(plan, seed);
        }
        walk
    }

    fn was_reached(node: u32, ending: &EndingOf<Self>) -> bool {
        ending.measures.rooms.iter().any(|visit| visit.node == node)
    }
}

fn rooms_of(own: Option<&Stock>) -> &[Entry] {
    own.map_or_else(|| &CATALOGUE.grown[..], |stock| &stock.rooms)
}

/// A floor of this `size`, whose slots after the hall have these `rooms`.
fn plan_of(rooms: Vec<u32>, size: u32, seed: Seed, own: Option<&Stock>) -> Plan {
    let (gauge, layout) = (
        Gauge::of(own.map(|stock| &stock.rooms[..]), Difficulty::nearest(0.5)),
        plan::tree(size, seed),
    );
    let dangers = rooms
        .iter()
        .zip(&layout.slots()[1..])
        .map(|(it, slot)| gauge.danger(&rooms_of(own)[*it as usize], slot));
    let mut plan =
        Plan { size, danger: round_to(dangers.sum(), 3), rooms, descent: None, own: None };
    if let Some(stock) = own {
        stock.furnish(&mut plan, seed);
    }
    plan
}
