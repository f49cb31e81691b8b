//! What a budget of playouts is worth in the fighter.

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};
use tightrope_adapt::{Skill, uct::Curve};
use tightrope_determinism::Seed;
use tightrope_games::{
    Game,
    fighter::{Fighter, TAUGHT_BUDGETS, teach},
};
use tightrope_log::RoundRecord;
use tightrope_session::simulate;

use super::{setup, spread};

/// The curve and the networks, from so many `fights` at each budget.
pub fn train(fights: u32, seed: Seed) -> Value {
    let lesson = |budget: u32| {
        let (share, network) = teach(budget, fights, seed);
        ((budget, share), network)
    };
    let (shares, networks): (Vec<_>, Vec<_>) =
        TAUGHT_BUDGETS.into_par_iter().with_max_len(1).map(lesson).unzip();
    json!({"curve": Curve::fit(&shares), "networks": networks})
}

/// Each bot's `rounds` fights. Their skills are spread evenly from 0 to 1.
pub fn fights(
    director: &str,
    settings: &Value,
    bots: u32,
    rounds: u32,
    seed: Seed,
) -> Result<Vec<Vec<RoundRecord>>> {
    let play = |bot: u32| {
        let mut setup = setup(Fighter::NAME, director, settings, seed.derive("bot", bot));
        setup.rounds = rounds.try_into().ok();
        Ok(simulate(setup, Skill::nearest(spread(bot, bots)), |_| {})?.rounds)
    };
    (0..bots).into_par_iter().map(play).collect()
}
