//! Writes the platformer's and the roguelike's `hazards.txt` again:
//! `cargo run --release -p tightrope-research --example hazards`. An argument names one game.

use std::{env, fs, io, path::Path};

use tightrope_determinism::Seed;
use tightrope_research::hazards::{GAMES, measure};

fn main() -> io::Result<()> {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("../games/src");
    let wanted = env::args().nth(1);
    for (game, survey, effort) in
        GAMES.into_iter().filter(|it| wanted.as_ref().is_none_or(|name| name == it.0))
    {
        fs::write(games.join(game).join("hazards.txt"), measure(survey, effort, Seed::new(1)))?;
    }
    Ok(())
}
