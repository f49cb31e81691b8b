//! Makes the shipped classifiers, graphs and model again, and checks that they come out the same.

use std::{fs, path::Path, process::Command, time::Instant};

use anyhow::{Result, ensure};

const GRAPHS: [(&str, &str); 2] = [
    ("platformer", "--iterations 2500 --reward bots"),
    ("roguelike", "--iterations 7000 --reward difficulty-model.json"),
];

fn main() -> Result<()> {
    println!("\nRebuilding what is shipped");
    rebuild("maze", "directors/classifiers.json", &["train"])?;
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
    Ok(())
}

fn rebuild(game: &str, file: &str, arguments: &[&str]) -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../games/src").join(game);
    let (fresh, start) = (tempfile::NamedTempFile::new()?, Instant::now());
    let mut command = Command::new(env!("CARGO_BIN_EXE_tightrope"));
    let output =
        command.args(arguments).arg("--out").arg(fresh.path()).current_dir(&folder).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    ensure!(fs::read(fresh.path())? == fs::read(folder.join(file))?, "the {game}'s {file} differs");
    println!("  The {game}'s {file} came out the same, in {:.0?}", start.elapsed());
    Ok(())
}
