//! Wires the graph's four directors to the platformer.

use tightrope_adapt::mdp::{Assembler, Map, Piece, State};
use tightrope_determinism::Seed;

use super::{Measures, Plan, Platformer, library::MAP, tuning::SEGMENTS};
use crate::assembly::{Assembled, Assembly};

impl Assembled for Platformer {
    const PIECES: &str = "stretches";

    fn map() -> &'static Map {
        &MAP
    }

    fn assemble(mut assembler: Assembler, _wins: u32, seed: Seed) -> Assembly<Plan> {
        let states = assembler.plan_varied(SEGMENTS, &mut seed.stream("assembler", 0));
        let segment = |state: &State| match MAP.piece(*state) {
            Piece::Segment(segment) => Some(segment),
            Piece::Link(_) => None,
        };
        let plan = Plan::of_walk(states.iter().filter_map(segment).collect());
        Assembly { states, difficulty: plan.difficulty, plan }
    }

    fn completion(planned: &[State], measures: &Measures) -> Vec<(State, f64)> {
        planned.iter().copied().zip(measures.completed.iter().copied()).collect()
    }
}
