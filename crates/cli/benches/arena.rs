//! The arena's tables. Arguments name the games to run, in place of all of them.

use std::{process::Command, time::Instant};

use anyhow::{Result, ensure};

/// Tuning used seeds below 1,000.
const SEED: u32 = 9000;
const GRAPH: &str = "mdp-adaptive,mdp,greedy,random";
const PAPERS: [(&str, &str); 3] = [
    ("maze", "fla,lla,fla-cognitive,fla-motivation,traditional"),
    ("platformer", GRAPH),
    ("roguelike", GRAPH),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for (game, papers) in PAPERS {
        if wanted.is_empty() || wanted.iter().any(|it| it == game) {
            arena(game, "--directors flow --players 40 --samples 2")?;
            arena(game, "--directors flow,elo,staircase,metrics")?;
            arena(game, &format!("--directors {papers}"))?;
            arena(game, "--directors flow --family learning")?;
            arena(game, "--directors flow --family erratic")?;
        }
    }
    Ok(())
}

fn arena(game: &str, options: &str) -> Result<()> {
    let (line, start) = (format!("arena --game {game} --seed {SEED} {options}"), Instant::now());
    println!("\n$ tightrope {line}");
    let status = Command::new(env!("CARGO_BIN_EXE_tightrope")).args(line.split(' ')).status()?;
    ensure!(status.success(), "the arena failed");
    println!("It took {:.0?}", start.elapsed());
    Ok(())
}
