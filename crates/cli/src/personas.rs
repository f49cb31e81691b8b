use std::{
    hint::black_box,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result};
use serde_json::json;
use tightrope_adapt::mdp::{Assembler, Map, Strategy};
use tightrope_determinism::Seed;
use tightrope_games::assembly;
use tightrope_levelgen::segments::Graph;
use tightrope_research::personas::{self, PersonaResults, Row, SEGMENTS, Switch};

use crate::{
    files,
    output::{Bar, Output, Verdict},
};

const MAX_GRAPH_BYTES: usize = 64 << 20;
const TIMED_SOLVES: usize = 21;

#[derive(clap::Args)]
pub struct Options {
    /// A graph from `forge`, or one of Biemer's
    #[arg(long)]
    graph: PathBuf,
    /// Runs of 50 levels for each director and persona
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    runs: u32,
    /// The same seed gives the same results
    #[arg(long, default_value = "1")]
    seed: Seed,
}

pub fn run(Options { graph, runs, seed }: Options, output: Output) -> Result<Verdict> {
    let map = read_map(&graph).with_context(|| graph.display().to_string())?;
    let solve_ms = time_cold_solve(&map, seed);
    let PersonaResults { rows, switches } = personas::compare(&map, runs, seed, &Bar::new());

    let mut table = format!(
        "Simulated players\n{:<14}{:<12}{:>8}{:>12}\n",
        "director", "persona", "reward", "completion"
    );
    let mut switch_table = format!(
        "After a switch of player\n{:<14}{:>14}{:>14}{:>14}\n",
        "director", "reward before", "reward after", "levels lost"
    );
    for Row { director, persona, reward, completion } in &rows {
        table += &format!("{director:<14}{persona:<12}{reward:>8.3}{completion:>12.3}\n");
    }
    for Switch { director, reward_before, reward_after, levels_lost } in &switches {
        switch_table += &format!(
            "{director:<14}{reward_before:>14.3}{reward_after:>14.3}{levels_lost:>14.1}\n"
        );
    }

    let (states, moves) = map.size();
    output.print(
        &format!("{table}\n{switch_table}\nA cold solve of {states} states and {moves} moves takes {solve_ms:.2} ms"),
        &json!({"simulated": true, "results": rows, "switch": switches, "states": states, "moves": moves, "solve_ms": solve_ms}),
    )?;
    Ok(Verdict::Passed)
}

fn read_map(path: &Path) -> Result<Map> {
    let text = files::read_text(path, MAX_GRAPH_BYTES)?;
    let graph: Graph =
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text))
            .context("this is not a whole graph; make one with `tightrope forge --out`")?;
    graph.check()?;
    Ok(assembly::map_of(&graph)?)
}

/// The median time for a new assembler to plan its first level.
fn time_cold_solve(map: &Map, seed: Seed) -> f64 {
    let mut times = [(); TIMED_SOLVES].map(|()| {
        let start = Instant::now();
        black_box(
            Assembler::new(map, Strategy::Optimal).plan(SEGMENTS, &mut seed.stream("assembler", 0)),
        );
        start.elapsed()
    });
    times.sort();
    1000.0 * times[TIMED_SOLVES / 2].as_secs_f64()
}
