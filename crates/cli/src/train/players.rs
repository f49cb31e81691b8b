//! Simulated players, whose six classes are drawn independently and so are known.

use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use tightrope_adapt::fla::{Class, Example, Profile};
use tightrope_determinism::Seed;
use tightrope_games::maze::{Explorer, Habits, MazeGame, plan_after};
use tightrope_session::Round;

use crate::output::progress;

/// Each player plays one round. Returns their examples, and the width of each one's maze.
pub fn simulate(count: u32, seed: Seed) -> (Vec<Example>, Vec<u16>) {
    let bar = progress("Simulating players", count as usize);
    (0..count).into_par_iter().progress_with(bar).map(|player| play(player, seed)).unzip()
}

fn play(player: u32, seed: Seed) -> (Example, u16) {
    let mut stream = seed.stream("player", player);
    let labels = Profile::from_fn(|_| Class::ALL[stream.index(Class::ALL.len())]);
    // These ranges cover the ladders evenly: for the grid, two steps down to five up.
    let steps =
        [(-2, 8), (-4, 9), (-4, 9)].map(|(lowest, rungs)| lowest + stream.below(rungs) as i32);
    let plan = plan_after(|table| steps[table as usize]);
    let bot = Explorer::with_habits(Habits::of_classes(&labels, &mut stream), stream);
    let ending = Round::<MazeGame>::new(&plan, seed.derive("maze", player)).play_out(bot);
    (
        Example { player: player.to_string(), behaviour: ending.measures.behaviour, labels },
        plan.grid,
    )
}
