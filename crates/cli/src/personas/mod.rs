mod players;

use std::{
    hint::black_box,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::json;
use tightrope_adapt::mdp::{Assembler, Map, Strategy};
use tightrope_analysis::statistics::mean;
use tightrope_determinism::Seed;
use tightrope_games::assembly;
use tightrope_levelgen::segments::Graph;

use self::players::{Level, Persona, SEGMENTS, SWITCH_AT};
use crate::{
    files,
    output::{Output, Verdict, progress},
};

const MAX_GRAPH_BYTES: usize = 64 << 20;
const TIMED_SOLVES: usize = 21;
const DIRECTORS: [(&str, Strategy); 4] = [
    ("mdp-adaptive", Strategy::Adaptive),
    ("mdp", Strategy::Optimal),
    ("greedy", Strategy::Greedy),
    ("random", Strategy::Random),
];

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
    let bar = progress("Playing", DIRECTORS.len() * (players::ALL.len() + 1));
    let play = |strategy: Strategy, personas: [&Persona; 2]| -> Vec<Vec<Level>> {
        bar.inc(1);
        (0..runs)
            .into_par_iter()
            .map(|run| players::run(&map, strategy, personas, seed.derive("run", run)))
            .collect()
    };

    let (mut results, mut switch) = (Vec::new(), Vec::new());
    let mut table = format!(
        "Simulated players\n{:<14}{:<12}{:>8}{:>12}\n",
        "director", "persona", "reward", "completion"
    );
    let mut switch_table = format!(
        "After a switch of player\n{:<14}{:>14}{:>14}{:>14}\n",
        "director", "reward before", "reward after", "levels lost"
    );
    for (director, strategy) in DIRECTORS {
        for persona in &players::ALL {
            let runs = play(strategy, [persona; 2]);
            let reward = mean(runs.iter().flatten().map(|level| level.reward));
            let completion = mean(runs.iter().flatten().map(|level| level.completion));
            table +=
                &format!("{director:<14}{:<12}{reward:>8.3}{completion:>12.3}\n", persona.name);
            results.push(json!({"director": director, "persona": persona.name, "reward": reward, "completion": completion}));
        }
        let runs = play(strategy, players::SWITCH);
        let before = mean(runs.iter().flat_map(|run| &run[..SWITCH_AT]).map(|level| level.reward));
        let after = mean(runs.iter().flat_map(|run| &run[SWITCH_AT..]).map(|level| level.reward));
        let lost = mean(runs.iter().map(|run| {
            run[SWITCH_AT..].iter().take_while(|it| it.completion < 1.0).count() as f64
        }));
        switch_table += &format!("{director:<14}{before:>14.3}{after:>14.3}{lost:>14.1}\n");
        switch.push(json!({"director": director, "reward_before": before, "reward_after": after, "levels_lost": lost}));
    }
    drop(bar);

    let (states, moves) = map.size();
    output.print(
        &format!("{table}\n{switch_table}\nA cold solve of {states} states and {moves} moves takes {solve_ms:.2} ms"),
        &json!({"simulated": true, "results": results, "switch": switch, "states": states, "moves": moves, "solve_ms": solve_ms}),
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
