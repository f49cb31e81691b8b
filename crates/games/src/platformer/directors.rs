//! Wires the graph's directors to the platformer.

use std::sync::LazyLock;

use tightrope_adapt::mdp::{Assembler, Map, Matched, Offer, Order, State};
use tightrope_determinism::Seed;
use tightrope_levelgen::segments::Edge;

use super::{
    Measures, Plan, Platformer,
    library::{GRAPH, ODDS, WORLD_GRAPHS, forged_odds},
    tuning::{GENTLE_RISE, SEGMENTS},
};
use crate::{
    EndingOf,
    assembly::{Assembled, Assembly, map_along, map_of},
};

/// Biemer's directors take any segment that they have not seen to be safe, so their map has only
/// the edges that rise gently.
static GENTLE_MAP: LazyLock<Map> = LazyLock::new(|| {
    let failure = |segment: &u32| ODDS[*segment as usize] / (1.0 + ODDS[*segment as usize]);
    let is_gentle = |Edge(from, to, _): &Edge| {
        failure(to) - failure(from) <= GENTLE_RISE.0 + GENTLE_RISE.1 * failure(from)
    };
    map_along(&GRAPH, &is_gentle).expect("the shipped graph is linked")
});

impl Assembled for Platformer {
    const PIECES: &str = "platformer-pieces";

    fn map() -> &'static Map {
        &GENTLE_MAP
    }

    fn assemble(mut assembler: Assembler, _lead: u32, seed: Seed) -> Assembly<Plan> {
        let states = assembler.plan_varied(SEGMENTS, &mut seed.stream("assembler", 0));
        let plan = Plan::of_walk(states.iter().copied().filter_map(Self::node).collect());
        Assembly { states, difficulty: plan.difficulty, plan }
    }

    /// The share of a piece that was crossed is spread over the tries that it took.
    fn completion(planned: &[State], measures: &Measures) -> Vec<(State, f64)> {
        let shares = (measures.completed.iter().zip(&measures.mishaps))
            .map(|(share, mishaps)| share / f64::from(1 + mishaps));
        planned.iter().copied().zip(shares).collect()
    }

    /// A set piece keeps its layouts, which have all been proved.
    fn furnish(
        plan: &mut Plan,
        chance: f64,
        _seed: Seed,
        pick: &dyn Fn(&Order) -> Vec<Matched>,
    ) -> Vec<Matched> {
        let (graph, odds) = match plan.stage {
            None => (&*GRAPH, ODDS.clone()),
            Some(stage) if stage.has_prize() => {
                let graph = &*WORLD_GRAPHS[stage.world()];
                (graph, forged_odds(graph))
            }
            Some(_) => return Vec::new(),
        };
        let (map, pacing) =
            (&map_of(graph).expect("the shipped graphs are linked"), plan.targets());
        let offer = &|_, segment: u32| Some(Offer { hazard: odds[segment as usize], bonus: 0.0 });
        let walk =
            pick(&Order { map, hazard: pacing.iter().sum(), chance, pacing: &pacing, offer });
        if walk.len() < SEGMENTS {
            return Vec::new();
        }
        plan.segments = Some(walk.iter().map(|it| it.segment).collect());
        walk
    }

    fn was_reached(node: u32, ending: &EndingOf<Self>) -> bool {
        let nodes = ending.measures.segments.iter().chain(&ending.measures.world_segments);
        nodes.take(ending.outcome.challenges.len()).any(|it| *it == node)
    }
}
