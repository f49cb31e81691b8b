//! The arena's tables. Arguments name the games to run, in place of all of them.

use std::{process::Command, time::Instant};

use anyhow::{Result, ensure};
use tightrope_games::registry;

/// It played no part in tuning.
const SEED: u32 = 9000;
const GENERAL: [&str; 7] = [
    "--directors flow --players 20 --samples 4",
    "--directors elo,staircase,metrics --players 10 --samples 3",
    "--directors engagement --players 4",
    "--directors flow --players 10 --family learning",
    "--directors flow --players 10 --family fumbler",
    "--directors flow --players 10 --family collector",
    "--directors flow --players 10 --family one-weakness",
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for game in registry::NAMES {
        if wanted.is_empty() || wanted.iter().any(|it| it == game) {
            GENERAL.iter().chain(own(game)).try_for_each(|options| arena(game, options))?;
        }
    }
    Ok(())
}

/// The options for a game's own directors.
fn own(game: &str) -> &'static [&'static str] {
    match game {
        "maze" => &["--directors fla,lla,traditional,self-organising --players 4"],
        // This larger run of `flow` is the one that the docs give.
        "roguelike" => &[
            "--directors flow,mdp-flow --players 40 --samples 4",
            "--directors mdp-adaptive,mdp,greedy,random --players 4",
        ],
        "platformer" => &[
            "--directors mdp-flow --players 20 --samples 4",
            "--directors mdp-adaptive,mdp,greedy,random,preference --players 4",
        ],
        "shooter" => &["--directors hamlet,anfis,ann,signal --players 4"],
        "fighter" => &["--directors challenge-sensitive,dynamic-scripting,uct,uct-ann --players 4"],
        _ => &[],
    }
}

fn arena(game: &str, options: &str) -> Result<()> {
    let (line, start) = (format!("arena --game {game} --seed {SEED} {options}"), Instant::now());
    println!("\n$ tightrope {line}");
    let status = Command::new(env!("CARGO_BIN_EXE_tightrope")).args(line.split(' ')).status()?;
    ensure!(status.success(), "the arena failed");
    println!("It took {:.0?}", start.elapsed());
    Ok(())
}
