//! How many times faster than real time a log replays, on one core, from its JSON text.

use std::{error::Error, time::Instant};

use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::TICKS_PER_SECOND;
use tightrope_log::{Setup, read_logs};
use tightrope_session::{replay, simulate};

const RUNS: usize = 9;

fn main() -> Result<(), Box<dyn Error>> {
    println!("\nReplay (median of {RUNS} runs; the baseline is the time that play took)");
    println!(
        "{:<14}{:>8}{:>12}{:>12}{:>18}",
        "log", "rounds", "played", "replayed", "times real time"
    );
    for (name, director, difficulty, rounds) in [
        ("easiest maze", "fixed", Some(0.0), 1000),
        ("fla", "fla", None, 10),
        ("hardest maze", "fixed", Some(1.0), 10),
    ] {
        let mut setup = Setup::new("maze", director, Seed::new(1));
        setup.rounds = Some(rounds.try_into()?);
        difficulty.inspect(|difficulty| setup.settings.set("difficulty", difficulty));
        let log = simulate(setup, Skill::new(0.9)?, |_| ())?;
        let json = log.to_json();

        let mut seconds = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            read_logs(&json)?.iter().try_for_each(replay)?;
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
