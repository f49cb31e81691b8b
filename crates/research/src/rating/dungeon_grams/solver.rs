//! A* over whole states, so a solution is a shortest win under the real rules.

use anyhow::{Result, ensure};
use pathfinding::directed::astar::astar;

use super::{
    distances::Distances,
    level::Level,
    rules::{FOOD_STAMINA, Move, State},
};

const MAX_STATES: u32 = 500_000;

#[derive(Default)]
pub struct Solution {
    /// From the start to the win.
    pub states: Vec<State>,
    /// How many states the search looked at.
    pub searched: u32,
}

/// `None` if there is no way to win. The order of `moves` picks among equally short wins.
pub fn solve(
    level: &Level,
    distances: &Distances,
    start: State,
    moves: [Move; 5],
) -> Result<Option<Solution>> {
    let can_last = |state: &State| {
        let food = (state.items_left & !level.switch_bits()).count_ones();
        distances.to_win(level, state) <= u32::from(state.stamina) + food * u32::from(FOOD_STAMINA)
    };
    let mut searched = 0;
    let successors = |state: &State| {
        searched += 1;
        let (moves, state) = (if searched > MAX_STATES { &[][..] } else { &moves }, *state);
        let outcomes = moves.iter().filter_map(move |chosen| state.after(level, *chosen));
        outcomes.filter(can_last).map(|next| (next, 1))
    };
    let found = astar(&start, successors, |it| distances.to_win(level, it), |it| it.has_won(level));
    ensure!(
        searched <= MAX_STATES,
        "the solver found no win within its limit of {MAX_STATES} positions; simplify the level or \
         remove it"
    );
    Ok(found.map(|(states, _)| Solution { states, searched }))
}
