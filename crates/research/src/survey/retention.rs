//! How long bots that can quit go on playing.

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::{Value, json};
use tightrope_adapt::{
    Skill,
    engagement::{Churn, Sitting},
};
use tightrope_determinism::Seed;
use tightrope_games::Game;
use tightrope_session::{Session, SimulatedPlayer, quitting};

use super::{setup, spread};

/// Hardly any bot plays so long.
const CAP: usize = 200;

/// The chance of stopping after rounds with these results.
pub type Rule = fn(&[bool]) -> f64;

/// The pilot's, and two that the shipped churn knows nothing of.
pub const RULES: [(&str, Rule); 3] = [
    ("streaks", quitting::chance),
    ("any loss", |wins| if wins.last() == Some(&true) { 0.02 } else { 0.15 }),
    ("far from 70%", |wins| {
        let recent = &wins[wins.len().saturating_sub(10)..];
        let share = recent.iter().filter(|it| **it).count() as f64 / recent.len() as f64;
        0.02 + 0.2 * (share - 0.7).abs()
    }),
];

/// Bots of evenly spread skill each play until the `rule` stops them.
pub fn sittings<G: Game>(
    director: &str,
    settings: &Value,
    rule: Rule,
    bots: u32,
    seed: Seed,
) -> Result<Vec<Sitting>> {
    let sit = |bot: u32| {
        let seed = seed.derive("bot", bot);
        let mut session = Session::<G>::new(setup(G::NAME, director, settings, seed))?;
        let (mut sitting, mut whims) =
            (Sitting { wins: Vec::new(), required: 1, stopped: false }, seed.stream("whims", 0));
        while !sitting.stopped && sitting.wins.len() < CAP {
            SimulatedPlayer::new(Skill::nearest(0.1 + 0.8 * spread(bot, bots)))
                .play_round(&mut session);
            sitting.wins.extend(session.finished_rounds().last().map(|it| it.won));
            sitting.stopped = whims.chance(rule(&sitting.wins));
        }
        Ok(sitting)
    };
    (0..bots).into_par_iter().map(sit).collect()
}

/// Fitted to `bots` under `flow` at each of three targets, as in the ready-made retention study.
pub fn churn<G: Game>(rule: Rule, bots: u32, seed: Seed) -> Result<Churn> {
    let mut all = Vec::new();
    for (at, target) in (0..).zip([0.5, 0.7, 0.9]) {
        all.extend(sittings::<G>(
            "flow",
            &json!({ "target": target }),
            rule,
            bots,
            seed.derive("target", at),
        )?);
    }
    Churn::fit(&all).context("no bot stopped")
}
