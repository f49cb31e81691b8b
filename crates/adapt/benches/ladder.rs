//! The general directors on the ladder benchmark, and on populations that `flow` was not made for.

#[path = "../tests/ladder/mod.rs"]
mod ladder;

use std::{f64::consts::TAU, ops::Range};

use rayon::prelude::*;
use tightrope_adapt::Settings;
use tightrope_determinism::{Seed, maths::sin};

use self::ladder::{Population, USUAL};

/// Seeds below 100,000 are for tuning.
const PLAYERS: Range<u64> = 100_000..104_000;
const FEWER_PLAYERS: Range<u64> = 100_000..101_000;
const TUNING: Range<u64> = 0..300;

const OTHERS: [(&str, Population); 11] = [
    ("steep, slopes 0.7 to 2", Population { slopes: (0.7, 2.0), ..USUAL }),
    ("shallow, slopes 5 to 12", Population { slopes: (5.0, 12.0), ..USUAL }),
    ("thin tails", Population { curve: |gap| gap + gap * gap * gap / 15.0, ..USUAL }),
    ("a cliff above", Population { curve: |gap| gap * if gap < 0.0 { 2.0 } else { 0.7 }, ..USUAL }),
    ("8% lapses", Population { lapse: 0.08, ..USUAL }),
    ("uneven scale", Population { scale: |it| it + 0.04 * sin(3.0 * TAU * it), ..USUAL }),
    ("fatigue", Population { fatigue: 0.2, ..USUAL }),
    ("10 levels", Population { levels: 10, ..USUAL }),
    ("200 levels", Population { levels: 200, ..USUAL }),
    ("margins twice as wide", Population { spread: 2.0, ..USUAL }),
    ("margins half as wide", Population { spread: 8.0, ..USUAL }),
];

fn main() {
    let usual = Settings::default();
    println!("\nThe ladder: error in points for steady, learning and switched simulated players");
    for (name, margins) in [("staircase", false), ("elo", false), ("flow", false), ("flow", true)] {
        let errors = errors(&USUAL, name, &usual, margins, PLAYERS);
        println!("  {name:<10}{:<14}{}", if margins { "with margins" } else { "" }, show(errors));
    }
    println!(
        "{:<26}{:<21}{:<21}flow with margins",
        "Other populations", "Elo tuned to each", "flow"
    );
    for (name, population) in OTHERS {
        let elo = errors(&population, "elo", &tuned_elo(&population), false, FEWER_PLAYERS);
        let flow = [false, true].map(|it| errors(&population, "flow", &usual, it, FEWER_PLAYERS));
        let share = |ours: [f64; 3]| 100.0 * ours.iter().sum::<f64>() / elo.iter().sum::<f64>();
        let [bare, graded] = flow.map(|it| format!("{} ({:.0}%)", show(it), share(it)));
        println!("  {name:<24}{}   {bare}   {graded}", show(elo));
    }
}

fn errors(
    population: &Population,
    name: &str,
    settings: &Settings,
    margins: bool,
    seeds: Range<u64>,
) -> [f64; 3] {
    let each = |seed: u64| population.errors(name, settings, margins, Seed::new(seed));
    let all: Vec<[f64; 3]> = seeds.into_par_iter().map(each).collect();
    [0, 1, 2].map(|at| all.iter().map(|it| it[at]).sum::<f64>() / all.len() as f64)
}

/// The settings, out of a grid, with the least sum of the three errors.
fn tuned_elo(population: &Population) -> Settings {
    let mut best = (f64::INFINITY, Settings::default());
    for (start, first_k) in
        [0.3, 0.4, 0.5].into_iter().flat_map(|a| [0.2, 0.3, 0.45].map(|b| (a, b)))
    {
        for (least_k, halving) in
            [0.05, 0.08, 0.11, 0.15].into_iter().flat_map(|a| [3, 8].map(|b| (a, b)))
        {
            let mut settings = Settings::default();
            for (name, value) in [("difficulty", start), ("first_k", first_k), ("least_k", least_k)]
            {
                settings.set(name, value);
            }
            settings.set("halving", halving);
            let sum = errors(population, "elo", &settings, false, TUNING).iter().sum();
            if sum < best.0 {
                best = (sum, settings);
            }
        }
    }
    best.1
}

fn show(errors: [f64; 3]) -> String {
    errors.map(|it| format!("{it:5.2}")).join(" ")
}
