//! `flow` with no profile, over a newcomer's first rounds.

#[path = "../tests/strangers/mod.rs"]
mod strangers;

use std::ops::Range;

use rayon::prelude::*;
use tightrope_determinism::Seed;

use self::strangers::{KINDS, STEADY, tenth_level};

/// None of these played a part in tuning.
const PLAYERS: Range<u64> = 100_000..102_000;
const FEWER_PLAYERS: Range<u64> = 100_000..100_500;

fn main() {
    println!("\nError in points over simulated strangers' first twelve rounds");
    println!("{:<22}  elo   flow  flow with margins", "Players who");
    for (name, kind) in KINDS {
        let [elo, bare, graded] = [("elo", false), ("flow", false), ("flow", true)]
            .map(|(director, margins)| mean(PLAYERS, |seed| kind.error(director, margins, seed)));
        println!("  {name:<20}{elo:5.1}{bare:7.1}{graded:7.1}");
    }
    println!("The level of 101 in round 10: flawless, then with a loss in round 1, 2 or 3");
    for margin in [0.0, 0.5, 0.8, 1.0] {
        let levels = [None, Some(1), Some(2), Some(3)].map(|lost| tenth_level(margin, lost));
        println!("  wins by {margin:.1}  {levels:?}");
    }
    println!("Percent of rounds 1 to 5 won, in arms of 50, 70 and 90%");
    for (name, warm_up, starts) in [
        ("no warm-up", 0, [None; 3]),
        ("starts of .55, .35, .1", 0, [0.55, 0.35, 0.1].map(Some)),
        ("a warm-up of 3", 3, [None; 3]),
        ("a warm-up of 5", 5, [None; 3]),
        ("a warm-up of 8", 8, [None; 3]),
    ] {
        let rates = [0, 1, 2].map(|arm| {
            let chance =
                |seed| STEADY.early_chance([0.5, 0.7, 0.9][arm], warm_up, starts[arm], seed);
            100.0 * mean(FEWER_PLAYERS, chance)
        });
        println!("  {name:<24}{rates:.0?}");
    }
}

fn mean(players: Range<u64>, value: impl Fn(Seed) -> f64 + Sync) -> f64 {
    let all: Vec<f64> = players.into_par_iter().map(|it| value(Seed::new(it))).collect();
    all.iter().sum::<f64>() / all.len() as f64
}
