//! DungeonGrams, the game whose levels Biemer and Cooper's participants rated.

mod bots;
mod distances;
mod level;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

use anyhow::Result;
use tightrope_determinism::Seed;
use tightrope_levelgen::{
    grid::Tile,
    heuristics::{Findings, Heuristics, average},
};

pub use self::level::Level;
use self::{
    distances::Distances,
    rules::{FULL_STAMINA, MOVES, Move, State},
    solver::{Solution, solve},
};

/// A level's heuristics, or `None` if it cannot be won.
///
/// A grid has many equally short wins, and one that hugs a wall says little about the rest. So each
/// heuristic is a mean over several ways of breaking ties.
pub fn measure(level: &Level, seed: Seed) -> Result<Option<Heuristics>> {
    let (distances, peaceful) = (Distances::new(level), level.without_enemies());
    let start = State::new(level);
    let mut unlocked = start;
    unlocked.items_left &= !level.switch_bits();

    let (mut all, mut trials) = (Vec::new(), None);
    for moves in move_orders() {
        let Some(solution) = solve(level, &distances, start, moves)? else { return Ok(None) };
        let without_enemies = solve(&peaceful, &distances, start, moves)?.unwrap_or_default();
        let bare = solve(&peaceful, &distances, unlocked, moves)?.unwrap_or_default();
        let trials =
            trials.get_or_insert_with(|| bots::try_out(level, &distances, &solution.states, seed));
        let stamina = solution.states.iter().map(|it| it.stamina).fold(FULL_STAMINA, u8::min);
        let heuristics = Findings::new(&tiles(&solution))
            .without_enemies(&tiles(&without_enemies))
            .without_enemies_or_keys(&tiles(&bare))
            .enemies(&level.posts)
            .hazards(&level.spikes)
            .keys(level.switches())
            .density(level.density)
            .spare_stamina(f64::from(stamina) / f64::from(FULL_STAMINA))
            .searched(solution.searched)
            .bot_failure(trials.noisy_failure)
            .reckless_failure(trials.reckless_failure)
            .close_calls(trials.close_calls)
            .heuristics();
        all.push(heuristics);
    }
    Ok(average(all))
}

/// Each direction gets one turn at the front.
fn move_orders() -> [[Move; 5]; 4] {
    [0, 1, 2, 3].map(|turn| {
        let mut moves = MOVES;
        moves[..4].rotate_left(turn);
        moves
    })
}

fn tiles(solution: &Solution) -> Vec<Tile> {
    solution.states.iter().map(|state| state.player).collect()
}
