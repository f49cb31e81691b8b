//! How deadly a maze's Pigs have become.

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::Value;
use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::{
    Bot, Game,
    maze::{Explorer, MazeGame},
};
use tightrope_session::{Round, simulate};

use super::setup;

const ROUNDS: u32 = 30;
/// A bot of this skill tries the last round's Pigs, in so many fresh mazes.
const PROBE: (f64, u32) = (0.5, 8);

/// What one bot's session came to.
pub struct Bred {
    /// The blows that one of its last Pigs lands on a middling bot.
    pub deadliness: f64,
    /// The share of its last twenty rounds that it won.
    pub wins: f64,
}

/// Each of `bots` plays 30 rounds under `self-organising`.
pub fn breed(skill: f64, settings: &Value, bots: u32, seed: Seed) -> Result<Vec<Bred>> {
    let play = |bot: u32| {
        let mut setup = setup(MazeGame::NAME, "self-organising", settings, seed.derive("bot", bot));
        setup.rounds = ROUNDS.try_into().ok();
        let rounds = simulate(setup, Skill::nearest(skill), |_| {})?.rounds;
        let plan = rounds
            .last()
            .and_then(|it| MazeGame::read_plan(&it.plan))
            .context("there is no plan")?;
        let (mut blows, mut met) = (0, 0);
        for seed in (0..PROBE.1).map(|it| seed.derive("probe", bot * PROBE.1 + it)) {
            let probe = Explorer::new(Skill::nearest(PROBE.0), seed, 1);
            let seen = Round::<MazeGame>::new(&plan, seed).play_out(probe).measures.behaviour;
            (blows, met) = (blows + seen.hits, met + seen.foes_met);
        }
        let wins = rounds[10..].iter().filter(|it| it.won).count() as f64 / f64::from(ROUNDS - 10);
        Ok(Bred { deadliness: f64::from(blows) / f64::from(met.max(1)), wins })
    };
    (0..bots).into_par_iter().map(play).collect()
}
