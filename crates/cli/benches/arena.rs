//! The arena's tables. Arguments name the games to run, in place of all of them.

use std::{process::Command, time::Instant};

use anyhow::{Result, ensure};
use tightrope_games::registry;

const SEED: u32 = 9000;
const GRAPH: &str = "--directors mdp-adaptive,mdp,greedy,random";
const GENERAL: [&str; 4] = [
    "--directors flow --players 40 --samples 2",
    "--directors flow,elo,staircase,metrics",
    "--directors flow --family learning",
    "--directors flow --family erratic",
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for game in registry::NAMES {
        if wanted.is_empty() || wanted.iter().any(|it| it == game) {
            let (seed, runs) = tables(game);
            runs.iter().try_for_each(|options| arena(game, seed, options))?;
        }
    }
    Ok(())
}

/// A seed that played no part in tuning the game, and the options of each table in its docs.
/// A game that is not named here gets the general tables.
fn tables(game: &str) -> (u32, Vec<&'static str>) {
    let with_general = |own: &'static str| (SEED, [&GENERAL[..], &[own]].concat());
    match game {
        "maze" => with_general("--directors fla,lla,fla-cognitive,fla-motivation,traditional"),
        "platformer" | "roguelike" => with_general(GRAPH),
        "shooter" => (
            21,
            vec![
                "--directors flow --players 60 --samples 3",
                "--directors hamlet,metrics,anfis,ann",
            ],
        ),
        "fighter" => (
            9,
            vec![
                "--directors flow --players 100 --samples 3",
                "--directors elo,challenge-sensitive,dynamic-scripting --players 20 --samples 2",
            ],
        ),
        _ => (SEED, GENERAL.into()),
    }
}

fn arena(game: &str, seed: u32, options: &str) -> Result<()> {
    let (line, start) = (format!("arena --game {game} --seed {seed} {options}"), Instant::now());
    println!("\n$ tightrope {line}");
    let status = Command::new(env!("CARGO_BIN_EXE_tightrope")).args(line.split(' ')).status()?;
    ensure!(status.success(), "the arena failed");
    println!("It took {:.0?}", start.elapsed());
    Ok(())
}
