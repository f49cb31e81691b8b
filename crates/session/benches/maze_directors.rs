//! The maze paper's Table 8 with bots, where `fla` takes them, and how often bots win along the difficulty scale.

use std::error::Error;

use tightrope_adapt::Skill;
use tightrope_analysis::statistics::Summary;
use tightrope_determinism::Seed;
use tightrope_log::{Log, Setup};
use tightrope_session::simulate;

/// As in the paper. Skills are spread evenly from 0 to 1, and each bot plays every director.
const PLAYERS: u32 = 40;
const STAGES: u32 = 10;
const TARGET_WIN_RATE: f64 = 0.7;

fn main() -> Result<(), Box<dyn Error>> {
    table_8()?;
    peaks()?;
    win_rates()
}

fn table_8() -> Result<(), Box<dyn Error>> {
    println!("\nTable 8, simulated: {PLAYERS} bots, {STAGES} stages (mean ± 95% interval)");
    let row = |name: &str, cells: &[String]| {
        println!("{name:<16}{}", cells.iter().map(|it| format!("{it:>18}")).collect::<String>());
    };
    row(
        "director",
        &["peak level", "deviation after", "stages to peak", "won, %", "points from 70%"]
            .map(String::from),
    );
    for director in ["traditional", "chosen", "lla", "fla", "fla-cognitive", "fla-motivation"] {
        let mut players = Vec::new();
        for player in 0..PLAYERS {
            let skill = Skill::new(f64::from(player) / f64::from(PLAYERS - 1))?;
            players.push(achievement(&simulate(setup(director, player)?, skill, |_| ())?));
        }
        row(
            director,
            &[0, 1, 2, 3, 4].map(|column| {
                let mean = Summary::of(players.iter().map(|it| it[column])).estimate();
                mean.map_or_else(str::to_owned, |it| {
                    format!("{:.1} ± {:.1}", it.value, it.high - it.value)
                })
            }),
        );
    }
    row("paper's LLA", &["28.70", "0.22", "9.60"].map(String::from));
    row("paper's FLA", &["73.90", "10.47", "6.45"].map(String::from));
    Ok(())
}

/// Five bands of skill, with as many bots in each as the paper had people.
fn peaks() -> Result<(), Box<dyn Error>> {
    const BANDS: u32 = 5;
    const WIDTHS: [f64; 6] = [13.0, 21.0, 35.0, 55.0, 89.0, 117.0];
    println!("\nPeak widths under `fla`, simulated: {PLAYERS} bots in each band of skill");
    println!("skill from{}  minutes: median, most", WIDTHS.map(|it| format!("{it:>6}")).concat());
    let mut moves = Vec::new();
    for band in 0..BANDS {
        let (mut peaks, mut minutes) = (Vec::new(), Vec::new());
        for player in band * PLAYERS..(band + 1) * PLAYERS {
            let skill = Skill::new((f64::from(player) + 0.5) / f64::from(BANDS * PLAYERS))?;
            let log = simulate(setup("fla", player)?, skill, |_| ())?;
            let levels = levels(&log);
            let steps = log.rounds.iter().zip(levels.windows(2));
            moves.extend(steps.map(|(round, pair)| (round.won, pair[0], pair[1])));
            peaks.push(achievement(&log)[0]);
            minutes.push(log.ticks() / 3600);
        }
        minutes.sort_unstable();
        let count = |width| format!("{:>6}", peaks.iter().filter(|it| **it == width).count());
        let (from, counts) = (f64::from(band) / f64::from(BANDS), WIDTHS.map(count).concat());
        println!(
            "{from:<10}{counts}  {}, {}",
            minutes[minutes.len() / 2],
            minutes[minutes.len() - 1]
        );
    }
    let (wins, losses): (Vec<_>, Vec<_>) = moves.iter().partition(|(won, ..)| *won);
    for (name, moves) in [("wins", wins), ("losses", losses)] {
        let narrowed = moves.iter().filter(|(_, from, to)| to < from).count();
        println!("The maze narrowed after {narrowed} of {} {name}", moves.len());
    }
    Ok(())
}

fn win_rates() -> Result<(), Box<dyn Error>> {
    const SKILLS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
    println!("\nRounds won of 100 under `fixed`, and their mean length, simulated");
    println!(
        "difficulty  grid{}",
        SKILLS.map(|it| format!("{:>14}", format!("skill {it}"))).concat()
    );
    for difficulty in [0.0, 0.3, 0.45, 0.6, 0.75, 1.0] {
        let (mut cells, mut grid) = (String::new(), 0.0);
        for skill in SKILLS {
            let (mut won, mut ticks) = (0, 0);
            for player in 0..100 / STAGES {
                let mut setup = setup("fixed", player)?;
                setup.settings.set("difficulty", difficulty);
                let log = simulate(setup, Skill::new(skill)?, |round| won += u32::from(round.won))?;
                (ticks, grid) = (ticks + log.ticks(), levels(&log)[0]);
            }
            cells += &format!("{:>14}", format!("{won} ({} s)", ticks / 6000));
        }
        println!("{difficulty:<10}{grid:>6}{cells}");
    }
    Ok(())
}

fn setup(director: &str, player: u32) -> Result<Setup, Box<dyn Error>> {
    let mut setup = Setup::new("maze", director, Seed::new(8).derive("player", player));
    setup.rounds = Some(STAGES.try_into()?);
    Ok(setup)
}

fn levels(log: &Log) -> Vec<f64> {
    log.rounds.iter().filter_map(|round| round.plan["grid"].as_f64()).collect()
}

/// One player's row.
fn achievement(log: &Log) -> [f64; 5] {
    let levels = levels(log);
    let peak = levels.iter().copied().fold(0.0, f64::max);
    let before_peak = levels.iter().take_while(|level| **level < peak).count();
    let won = log.rounds.iter().filter(|round| round.won).count() as f64 / f64::from(STAGES);
    let deviation = Summary::of(levels[before_peak..].iter().copied()).deviation();
    [peak, deviation, (before_peak + 1) as f64, 100.0 * won, 100.0 * (won - TARGET_WIN_RATE).abs()]
}
