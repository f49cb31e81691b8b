//! Biemer and Cooper's experiment: simulated players against the directors of a graph.

mod players;

use rayon::prelude::*;
use serde::Serialize;
use tightrope_adapt::mdp::{Map, Strategy};
use tightrope_analysis::statistics::mean;
use tightrope_determinism::Seed;

pub use self::players::SEGMENTS;
use self::players::{Level, Persona, SWITCH_AT};
use crate::Progress;

const DIRECTORS: [(&str, Strategy); 4] = [
    ("mdp-adaptive", Strategy::Adaptive),
    ("mdp", Strategy::Optimal),
    ("greedy", Strategy::Greedy),
    ("random", Strategy::Random),
];

#[derive(Default)]
pub struct PersonaResults {
    pub rows: Vec<Row>,
    pub switches: Vec<Switch>,
}

/// One persona's means under one director.
#[derive(Serialize)]
pub struct Row {
    pub director: &'static str,
    pub persona: &'static str,
    pub reward: f64,
    pub completion: f64,
}

/// How a director copes when a bad player takes over from a good one.
#[derive(Serialize)]
pub struct Switch {
    pub director: &'static str,
    pub reward_before: f64,
    pub reward_after: f64,
    pub levels_lost: f64,
}

/// Plays `runs` for each director and persona.
pub fn compare(map: &Map, runs: u32, seed: Seed, progress: &dyn Progress) -> PersonaResults {
    progress.begin("Playing", DIRECTORS.len() * (players::ALL.len() + 1));
    let mut results = PersonaResults::default();
    for (director, strategy) in DIRECTORS {
        let play = |personas: [&Persona; 2]| -> Vec<Vec<Level>> {
            progress.advance(1);
            let run = |run| players::run(map, strategy, personas, seed.derive("run", run));
            (0..runs).into_par_iter().map(run).collect()
        };
        for persona in &players::ALL {
            let runs = play([persona; 2]);
            results.rows.push(Row {
                director,
                persona: persona.name,
                reward: mean(runs.iter().flatten().map(|level| level.reward)),
                completion: mean(runs.iter().flatten().map(|level| level.completion)),
            });
        }
        results.switches.push(Switch::new(director, &play(players::SWITCH)));
    }
    results
}

impl Switch {
    fn new(director: &'static str, runs: &[Vec<Level>]) -> Self {
        let before = runs.iter().flat_map(|run| &run[..SWITCH_AT]);
        let after = runs.iter().flat_map(|run| &run[SWITCH_AT..]);
        let lost = |run: &Vec<Level>| {
            run[SWITCH_AT..].iter().take_while(|level| level.completion < 1.0).count() as f64
        };
        Self {
            director,
            reward_before: mean(before.map(|level| level.reward)),
            reward_after: mean(after.map(|level| level.reward)),
            levels_lost: mean(runs.iter().map(lost)),
        }
    }
}
