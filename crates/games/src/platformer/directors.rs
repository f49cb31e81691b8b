//! Wires the graph's four directors to the platformer.

use tightrope_adapt::mdp::{Assembler, Map, State};
use tightrope_determinism::Seed;

use super::{Measures, Plan, Platformer, library::MAP, tuning::SEGMENTS};
use crate::assembly::{Assembled, Assembly};

impl Assembled for Platformer {
    const PIECES: &str = "platformer-pieces";

    fn map() -> &'static Map {
        &MAP
    }

    fn assemble(mut assembler: Assembler, _wins: u32, seed: Seed) -> Assembly<Plan> {
        let states = assembler.plan_varied(SEGMENTS, &mut seed.stream("assembler", 0));
        let plan = Plan::of_walk(states.iter().copied().filter_map(Self::node).collect());
        Assembly { states, difficulty: plan.difficulty, plan }
    }

    fn completion(planned: &[State], measures: &Measures) -> Vec<(State, f64)> {
        planned.iter().copied().zip(measures.completed.iter().copied()).collect()
    }
}
