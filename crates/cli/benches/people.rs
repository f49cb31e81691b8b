//! How well `flow` predicts real people's next attempts, with a profile and without.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result};
use tightrope_adapt::{
    Adaptive, Margin, Options, Profile, Report,
    calibration::{Attempt, Attempts, Calibration, Played, calibrate},
};
use tightrope_determinism::{Seed, maths::ln};
use tightrope_study::table::Sheet;

const FOLDS: usize = 5;
/// Each set's file, the fewest attempts that a player must have, and the most that are used.
const SETS: [(&str, usize, usize); 2] = [("rushhour", 10, 150), ("sokoban", 7, 150)];

struct Row {
    level: String,
    won: bool,
    margin: f64,
}

fn main() -> Result<()> {
    let Some(folder) = std::env::var_os("TIGHTROPE_REFERENCE") else {
        println!("\nThe figures on people's play were skipped: TIGHTROPE_REFERENCE is not set");
        return Ok(());
    };
    println!("\nLog loss on held-out people. A pair is without margins, then with them");
    println!(
        "Set       People  Level's mean  Fitted Elo  With a profile  With only the levels' order"
    );
    for (name, fewest, most) in SETS {
        let mut people = read(&Path::new(&folder).join(format!("people/{name}.csv")))?;
        people.retain(|rows| rows.len() >= fewest);
        people.iter_mut().for_each(|rows| rows.truncate(most));
        let mut losses = [0.0; 4];
        for fold in 0..FOLDS {
            let known = people.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
            let profile = fit(known.map(|(_, rows)| rows))?.profile;
            for rows in people.iter().skip(fold).step_by(FOLDS) {
                for (at, sum) in losses.iter_mut().enumerate() {
                    *sum += loss(rows, &profile, at < 2, at % 2 == 1)?;
                }
            }
        }
        let count = people.iter().map(Vec::len).sum::<usize>() as f64;
        let [bare, told, stranger, told_stranger] = losses.map(|sum| sum / count);
        let simple = fit(people.iter())?.held_out.context("there are many players")?;
        println!(
            "{name:<10}{:>6}{:>14.3}{:>12.3}{bare:>10.3}{told:>6.3}{stranger:>23.3}{told_stranger:>6.3}",
            people.len(),
            simple.level_mean,
            simple.elo
        );
    }
    Ok(())
}

/// Each person's attempts, which the files have in order.
fn read(path: &Path) -> Result<Vec<Vec<Row>>> {
    let sheet = Sheet::read(&fs::read(path)?, &["player"], Attempts::MAX)?;
    let (player, level) = (sheet.column(&["player"])?, sheet.column(&["level"])?);
    let (won, margin) = (sheet.column(&["won"])?, sheet.column(&["margin"])?);
    let mut people = BTreeMap::<u32, Vec<Row>>::new();
    for row in sheet.rows() {
        people.entry(row.text(&player).parse()?).or_default().push(Row {
            level: row.text(&level).to_owned(),
            won: row.text(&won) == "1",
            margin: row.read_if_filled(Some(&margin), |it| Ok(it.parse()?))?.unwrap_or(0.0),
        });
    }
    Ok(people.into_values().collect())
}

fn fit<'a>(people: impl Iterator<Item = &'a Vec<Row>>) -> Result<Calibration> {
    let mut attempts = Attempts::default();
    for (number, rows) in people.enumerate() {
        let player = &number.to_string();
        for &Row { ref level, won, margin } in rows {
            let (level, margin) = (Played::Level(level), Margin::new(margin)?);
            attempts.add(Attempt {
                player,
                order: 0.0,
                level,
                won,
                margin,
                challenges: (0, 0),
                readings: &[],
            })?;
        }
    }
    Ok(calibrate(attempts, Seed::new(1))?)
}

fn loss(rows: &[Row], profile: &Profile, has_profile: bool, has_margins: bool) -> Result<f64> {
    let mut flow = Adaptive::with(match has_profile {
        true => Options::from_profile(profile.clone()),
        false => Options::new(profile.levels().len() as u32),
    })?;
    let mut sum = 0.0;
    for row in rows {
        let level = profile.levels().iter().position(|it| it.id == row.level);
        let level = level.context("a level was played in one fold only")? as u32;
        let chance = flow.chance(level)?;
        sum -= ln(if row.won { chance } else { 1.0 - chance });
        let margin = if has_margins { row.margin } else { 0.0 };
        flow.report(Report::new(row.won).level(level).margin(margin))?;
    }
    Ok(sum)
}
