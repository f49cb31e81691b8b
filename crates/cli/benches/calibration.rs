//! Time and memory of `calibrate`, on a million simulated attempts.

#[path = "../../adapt/tests/crowd/mod.rs"]
mod crowd;
mod timing;

use std::{fmt::Write, fs};

use anyhow::Result;
use tightrope_adapt::Profile;
use tightrope_determinism::Seed;

use self::crowd::Crowd;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    println!("\nCalibrating from a million simulated attempts; error is of a level's log odds");
    println!(" players  levels  adaptive   seconds   peak MB  median error");
    for (players, levels, is_adaptive) in
        [(20_000, 200, false), (20_000, 200, true), (200_000, 10_000, false), (100, 50, true)]
    {
        let attempts = 1_000_000 / players;
        let crowd = Crowd { players, attempts, levels, is_adaptive, shows_style: false };
        let mut table = "player,order,level,won,margin,difficulty\n".to_owned();
        for (order, row) in crowd.rows(Seed::new(1)).enumerate() {
            let (won, place) = (u8::from(row.margin > 0.0), crowd.place(row.level));
            let (player, level, margin) = (row.player, row.level, row.margin);
            writeln!(table, "p{player},{order},{level},{won},{margin:.4},{place:.4}")?;
        }
        fs::write(folder.join("attempts.csv"), table)?;
        let (seconds, peak) = timing::run(folder, "calibrate attempts.csv --out profile.json")?;
        let profile = Profile::from_json(&fs::read_to_string(folder.join("profile.json"))?)?;
        let mut errors = Vec::new();
        for level in profile.levels() {
            errors.push((level.difficulty - crowd.difficulty(level.id.parse()?)).abs());
        }
        errors.sort_by(f64::total_cmp);
        let error = errors[errors.len() / 2];
        println!("{players:>8}{levels:>8}{is_adaptive:>10}{seconds:>10.1}{peak:>10}{error:>14.2}");
    }
    Ok(())
}
