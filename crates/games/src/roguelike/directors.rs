//! Wires Biemer's directors to the dungeon: the layout says where rooms go, and they pick rooms
//! that fit.

use tightrope_adapt::mdp::{Assembler, Map, State};
use tightrope_determinism::{Seed, maths::round_to};

use super::{
    Measures, Plan, RoguelikeGame,
    dungeon::{CATALOGUE, MAP},
    plan,
    tuning::{HEARTS, LARGEST},
};
use crate::assembly::{Assembled, Assembly};

impl Assembled for RoguelikeGame {
    const PIECES: &str = "roguelike-pieces";

    fn map() -> &'static Map {
        &MAP
    }

    fn assemble(mut assembler: Assembler, wins: u32, seed: Seed) -> Assembly<Plan> {
        let size = wins.saturating_add(1).min(LARGEST);
        let layout = plan::tree(size, seed);
        // The hall is not the director's to pick.
        let slots = &layout.slots()[1..];
        let fits = |place: usize, node: u32| CATALOGUE.grown[node as usize].fits(&slots[place]);
        let states = assembler.plan_fitting(slots.len(), fits, &mut seed.stream("director", 0));
        let rooms: Vec<u32> = states.iter().copied().filter_map(Self::node).collect();
        let danger = rooms
            .iter()
            .zip(slots)
            .map(|(it, slot)| CATALOGUE.grown[*it as usize].danger(slot))
            .sum();
        let plan = Plan { size, danger: round_to(danger, 3), rooms, descent: None };
        Assembly { states, difficulty: plan.difficulty(), plan }
    }

    /// A loss falls on the room that the player was last in, the more so the more it hurt them.
    fn completion(planned: &[State], measures: &Measures) -> Vec<(State, f64)> {
        let reached = |state: &State| {
            let visit = measures.rooms.iter().find(|visit| Some(visit.node) == Self::node(*state));
            let lost = match visit {
                _ if measures.lost_in != Self::node(*state) => 0,
                Some(visit) => visit.hearts_lost.clamp(1, HEARTS.into()),
                None => HEARTS.into(),
            };
            let share = 1.0 - f64::from(lost) / f64::from(HEARTS);
            (visit.is_some() || lost > 0).then_some((*state, share))
        };
        planned.iter().filter_map(reached).collect()
    }
}
