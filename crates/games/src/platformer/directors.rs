//! Wires the graph's directors to the platformer.

use tightrope_adapt::{
    Difficulty,
    mdp::{Assembler, Map, Matched, Offer, Order, State},
};
use tightrope_determinism::Seed;

use super::{
    Measures, Plan, Platformer,
    stock::{SINGLE_ROUNDS, Stock, WORLDS},
    tuning::SEGMENTS,
};
use crate::{
    EndingOf,
    assembly::{Assembled, Assembly, PickOne, node},
    own_levels::LevelSet,
};

impl Assembled for Platformer {
    const PIECES: &str = "platformer-pieces";

    type Stock = Stock;

    fn stock(levels: &LevelSet) -> Option<Stock> {
        Stock::own(levels)
    }

    fn map(own: Option<&Stock>) -> Map {
        own.unwrap_or_else(|| &SINGLE_ROUNDS).gentle_map()
    }

    fn assemble(
        mut assembler: Assembler,
        _lead: u32,
        seed: Seed,
        own: Option<&Stock>,
    ) -> Assembly<Plan> {
        let states = assembler.plan_varied(SEGMENTS, &mut seed.stream("assembler", 0));
        let nodes = states.iter().filter_map(|state| node(assembler.map(), *state));
        let plan = Plan::of_walk(nodes.collect(), own);
        Assembly { states, difficulty: plan.difficulty, plan }
    }

    /// The share of a piece that was crossed is spread over the tries that it took.
    fn completion(_map: &Map, planned: &[State], measures: &Measures) -> Vec<(State, f64)> {
        let shares = (measures.completed.iter().zip(&measures.mishaps))
            .map(|(share, mishaps)| share / f64::from(1 + mishaps));
        planned.iter().copied().zip(shares).collect()
    }

    /// A set piece keeps its layouts, which have all been proved.
    fn furnish(
        plan: &mut Plan,
        chance: f64,
        _seed: Seed,
        own: Option<&Stock>,
        pick: &dyn Fn(&Order) -> Vec<Matched>,
    ) -> Vec<Matched> {
        let Stock { odds, map, .. } = match plan.stage {
            None => own.unwrap_or_else(|| &SINGLE_ROUNDS),
            Some(stage) if stage.has_prize() => &WORLDS[stage.world()],
            Some(_) => return Vec::new(),
        };
        let pacing = plan.targets();
        let offer = &|_, segment: u32| Some(Offer { hazard: odds[segment as usize], bonus: 0.0 });
        let walk =
            pick(&Order { map, hazard: pacing.iter().sum(), chance, pacing: &pacing, offer });
        if walk.len() < SEGMENTS {
            return Vec::new();
        }
        plan.take(walk.iter().map(|it| it.segment).collect(), own);
        walk
    }

    fn alone(_seed: Seed, own: Option<&Stock>, pick: &mut PickOne) -> (Plan, Difficulty) {
        let count = own.unwrap_or_else(|| &SINGLE_ROUNDS).odds.len();
        let plan = Plan::of_walk(vec![pick(count, &|_| true)], own);
        let difficulty = plan.difficulty;
        (plan, difficulty)
    }

    fn was_reached(node: u32, ending: &EndingOf<Self>) -> bool {
        let nodes = ending.measures.segments.iter().chain(&ending.measures.world_segments);
        nodes.take(ending.outcome.challenges.len()).any(|it| *it == node)
    }
}
