//! Simulated players for the maze's classifiers. Their six habits are drawn independently, and so
//! are known. Expertise and effort, which set the maze's width, are also labelled by how they fared.

use std::collections::BTreeMap;

use rayon::prelude::*;
use tightrope_adapt::fla::{self, Class, Example, Factor, PerFactor, Profile, Trained};
use tightrope_determinism::Seed;
use tightrope_games::maze::{Explorer, Habits, MazeGame, plan_after};
use tightrope_session::Round;

use crate::Progress;

/// A win by the first margin shows high expertise for its maze, and by the second can show high effort.
const CLEAR_WIN: f64 = 0.55;
const EASY_WIN: f64 = 0.72;

/// Each player plays one round. Returns their examples, and the width of each one's maze.
pub fn simulate(count: u32, seed: Seed, progress: &dyn Progress) -> (Vec<Example>, Vec<u16>) {
    progress.begin("Simulating players", count as usize);
    let played = (0..count).into_par_iter().map(|player| play(player, seed));
    played.inspect(|_| progress.advance(1)).unzip()
}

/// `grids` runs parallel to `examples`, or is empty if the mazes are not known.
pub fn accuracy_by_grid(
    trained: &Trained,
    examples: &[Example],
    grids: &[u16],
) -> BTreeMap<u16, PerFactor<f64>> {
    let grid_of: BTreeMap<&String, &u16> =
        examples.iter().map(|it| &it.player).zip(grids).collect();
    let mut groups: BTreeMap<u16, Vec<&Example>> = BTreeMap::new();
    for example in &trained.held_out {
        if let Some(grid) = grid_of.get(&example.player) {
            groups.entry(**grid).or_default().push(example);
        }
    }
    groups.iter().map(|(grid, group)| (*grid, fla::accuracy(&trained.classifiers, group))).collect()
}

fn play(player: u32, seed: Seed) -> (Example, u16) {
    let mut stream = seed.stream("player", player);
    let habits = Profile::from_fn(|_| Class::ALL[stream.index(Class::ALL.len())]);
    // These ranges cover the ladders evenly: for the grid, two steps down to five up.
    let steps =
        [(-2, 8), (-4, 9), (-4, 9)].map(|(lowest, rungs)| lowest + stream.below(rungs) as i32);
    let plan = plan_after(|table| steps[table as usize]);
    let bot = Explorer::with_habits(Habits::of_classes(&habits, &mut stream), stream);
    let ending = Round::<MazeGame>::new(&plan, seed.derive("maze", player)).play_out(bot);
    let behaviour = ending.measures.behaviour;
    let labels = Profile::from_fn(|factor| shown(factor, habits[factor], behaviour.margin));
    (Example { player: player.to_string(), behaviour, labels }, plan.grid)
}

/// The class that a habit came to in a round with this margin. By the paper's Table 5, a loss then
/// always narrows the maze, and a win never does.
fn shown(factor: Factor, habit: Class, margin: f64) -> Class {
    match (factor, habit, margin > 0.0) {
        (Factor::Expertise, _, false) => Class::Low,
        (Factor::Expertise, _, true) if margin >= CLEAR_WIN => Class::High,
        (Factor::Effort, Class::High, true) if margin >= EASY_WIN => Class::High,
        (Factor::Expertise | Factor::Effort, _, true) | (Factor::Effort, Class::High, false) => {
            Class::Intermediate
        }
        _ => habit,
    }
}
