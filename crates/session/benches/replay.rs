//! How many times faster than real time a log replays, on one core, from its JSON text.

use std::{error::Error, time::Instant};

use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::{TICKS_PER_SECOND, registry};
use tightrope_log::{Setup, read_logs};
use tightrope_session::{replay, simulate};

const RUNS: usize = 9;

struct Case {
    name: &'static str,
    game: &'static str,
    director: &'static str,
    difficulty: Option<f64>,
    rounds: u32,
}

impl Case {
    fn of(game: &'static str) -> Self {
        Self { name: game, game, director: "flow", difficulty: None, rounds: 10 }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("\nReplay (median of {RUNS} runs; the baseline is the time that play took)");
    println!(
        "{:<14}{:>8}{:>12}{:>12}{:>18}",
        "log", "rounds", "played", "replayed", "times real time"
    );
    let mazes = [
        Case {
            name: "easiest maze",
            director: "fixed",
            difficulty: Some(0.0),
            rounds: 1000,
            ..Case::of("maze")
        },
        Case { name: "fla", director: "fla", ..Case::of("maze") },
        Case { name: "hardest maze", director: "fixed", difficulty: Some(1.0), ..Case::of("maze") },
    ];
    let games = registry::NAMES.iter().map(|game| Case::of(game));
    for Case { name, game, director, difficulty, rounds } in mazes.into_iter().chain(games) {
        let mut setup = Setup::new(game, director, Seed::new(1));
        setup.rounds = Some(rounds.try_into()?);
        if let Some(difficulty) = difficulty {
            setup.settings.set("difficulty", difficulty);
        }
        let log = simulate(setup, Skill::new(0.9)?, |_| ())?;
        let json = log.to_json();

        let mut seconds = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            read_logs(&json)?.iter().try_for_each(|log| replay(log).map(drop))?;
            seconds.push(start.elapsed().as_secs_f64());
        }
        seconds.sort_by(f64::total_cmp);
        let (played, took) = (log.ticks() as f64 / f64::from(TICKS_PER_SECOND), seconds[RUNS / 2]);
        println!(
            "{name:<14}{rounds:>8}{played:>10.0} s{:>9.1} ms{:>18.0}",
            1000.0 * took,
            played / took
        );
    }
    Ok(())
}
