//! Evolves tricks. What it picks has been lucky on its seeds, so measure it on others.

use rayon::prelude::*;
use tightrope_determinism::Seed;
use tightrope_games::Game;

use super::{Trick, family, play};

/// Each generation keeps this share of the last, and gives each survivor one child.
const SURVIVORS: usize = 4;
/// Two rounds for each trick at first, and twice as many in each generation.
const FIRST_ROUNDS: u32 = 2;
/// The margin guides the search while nothing wins.
const MARGIN_WEIGHT: f64 = 0.25;

/// What a trick is picked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// Winning at this difficulty.
    Wins(f64),
    /// Winning more at the second difficulty than at the first.
    Gains(f64, f64),
}

/// The best of the plain tricks, so many random `loops`, and their offspring.
pub fn blind<G: Game>(aim: Aim, loops: u32, seed: Seed) -> Trick {
    let (mut tricks, mut stream) = (family::plain(), seed.stream("loops", 0));
    tricks.extend((0..loops).map(|_| family::any_loop(&mut stream)));
    fittest::<G>(tricks, aim, seed)
}

/// The best button for the game's own bot at this skill to hold or mash, and the best rate.
pub fn habit<G: Game>(aim: Aim, skill: f64, seed: Seed) -> Trick {
    fittest::<G>(family::habits(skill), aim, seed)
}

fn fittest<G: Game>(mut tricks: Vec<Trick>, aim: Aim, seed: Seed) -> Trick {
    let (mut stream, mut rounds) = (seed.stream("offspring", 0), FIRST_ROUNDS);
    // A small field can afford more rounds from the start.
    rounds *= if tricks.len() < 32 { 4 } else { 1 };
    loop {
        let seed = seed.derive("generation", tricks.len() as u32);
        let total = |trick: &Trick| -> f64 {
            (0..rounds).map(|round| merit::<G>(trick, aim, seed.derive("round", round))).sum()
        };
        let mut ranked: Vec<_> = tricks.into_par_iter().map(|it| (total(&it), it)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        if ranked.len() < 2 * SURVIVORS {
            return ranked.swap_remove(0).1;
        }
        ranked.truncate(ranked.len() / SURVIVORS);
        let with_child = |(_, trick)| [family::varied(&trick, &mut stream), trick];
        tricks = ranked.into_iter().flat_map(with_child).collect();
        rounds = (2 * rounds).min(64);
    }
}

fn merit<G: Game>(trick: &Trick, aim: Aim, seed: Seed) -> f64 {
    let at = |difficulty| {
        let outcome = play::<G>(trick, difficulty, seed);
        outcome.map_or(-MARGIN_WEIGHT, |it| f64::from(it.won) + MARGIN_WEIGHT * it.margin.get())
    };
    match aim {
        Aim::Wins(difficulty) => at(difficulty),
        Aim::Gains(easier, harder) => at(harder) - at(easier),
    }
}
