//! Makes the shipped classifiers, graphs, dangers, profiles and model again, and checks that they come out the same.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Result, ensure};
use tightrope_determinism::Seed;
use tightrope_games::registry;
use tightrope_research::{hazards, survey};

const GRAPHS: [(&str, &str); 2] = [
    ("platformer", "--iterations 2500 --reward bots"),
    ("roguelike", "--iterations 7000 --reward difficulty-model.json"),
];

fn main() -> Result<()> {
    println!("\nRebuilding what is shipped");
    rebuild("maze", "directors/classifiers.json", &["train"])?;
    rebuild("platformer", "preferences.json", &["prefer", "--bots", "120"])?;
    for (file, fresh) in survey::SHIPPED {
        let shipped =
            fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file))?;
        ensure!(format!("{}\n", fresh()?) == shipped, "{file} differs");
        println!("  {file} came out the same");
    }
    if let Some(reference) = std::env::var_os("TIGHTROPE_REFERENCE") {
        let ratings = Path::new(&reference).join("dungeongrams_human_ratings.json");
        rebuild("roguelike", "difficulty-model.json", &["rate", &ratings.to_string_lossy()])?;
    }
    for (game, options) in GRAPHS {
        let line = format!("forge --rules {game} --corpus corpus {options}");
        rebuild(game, "graph.json", &Vec::from_iter(line.split(' ')))?;
    }
    for world in ["meadow", "canyon", "snowfield", "volcano"] {
        let line = format!(
            "forge --rules platformer-world --corpus worlds/{world}/corpus --iterations 500 --reward bots"
        );
        rebuild(
            "platformer",
            &format!("worlds/{world}/graph.json"),
            &Vec::from_iter(line.split(' ')),
        )?;
    }
    for (game, survey, effort) in hazards::GAMES {
        let shipped = fs::read_to_string(folder(game).join("hazards.txt"))?;
        let fresh = hazards::measure(survey, effort, Seed::new(1));
        ensure!(fresh == shipped, "the {game}'s hazards.txt differs");
        println!("  The {game}'s hazards.txt came out the same");
    }
    for game in registry::NAMES {
        rebuild(game, "profile.json", &["calibrate", "--bots", "1500", "--game", game])?;
    }
    let descent = ["calibrate", "--bots", "3000", "--game", "roguelike", "--journey"];
    rebuild("roguelike", "descent-profile.json", &descent)
}

fn folder(game: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../games/src").join(game)
}

fn rebuild(game: &str, file: &str, arguments: &[&str]) -> Result<()> {
    let (folder, scratch, start) = (folder(game), tempfile::tempdir()?, Instant::now());
    let fresh = scratch.path().join("fresh.json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_tightrope"));
    let output = command.args(arguments).arg("--out").arg(&fresh).current_dir(&folder).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    ensure!(fs::read(fresh)? == fs::read(folder.join(file))?, "the {game}'s {file} differs");
    println!("  The {game}'s {file} came out the same, in {:.0?}", start.elapsed());
    Ok(())
}
