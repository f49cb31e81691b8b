//! Has the search fight bots, and trains a network on what it chose. No game calls this.

use tightrope_adapt::{
    Difficulty, Skill,
    network::Network,
    uct::{imitate, sharpened},
};
use tightrope_determinism::Seed;

use super::{
    Brawler, Character, Fighter, Plan,
    opponent::{Mind, search::Scoring},
    situation::Tactic,
};
use crate::{Bot, Game};

/// Those that `uct-ann` has a network for.
pub const TAUGHT_BUDGETS: [u32; 10] = [1, 3, 6, 10, 15, 22, 35, 70, 200, 1000];

/// Of these, a network keeps the one at which it is nearest to its teacher in strength.
const SHARPNESS: [f64; 5] = [1.0, 1.15, 1.3, 1.5, 1.8];

/// What a search saw at each choice, and what it picked.
type Examples = Vec<(Vec<f64>, usize)>;

/// The share of `fights` that bots of every skill win against this `budget`, and the network that
/// learnt from them, if there was a fight.
pub fn teach(budget: u32, fights: u32, seed: Seed) -> (f64, Option<Network>) {
    let mut examples = Some(Vec::new());
    let share = bots_share(Mind::Search(budget, Scoring::Strongest), fights, seed, &mut examples);
    let tried = imitate(&examples.unwrap_or_default(), Tactic::ALL.len(), seed).map(|network| {
        SHARPNESS.map(|factor| {
            let network = sharpened(&network, factor);
            (
                (bots_share(Mind::Imitation(network.clone()), fights, seed, &mut None) - share)
                    .abs(),
                network,
            )
        })
    });
    (share, tried.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1))
}

fn bots_share(mind: Mind, fights: u32, seed: Seed, examples: &mut Option<Examples>) -> f64 {
    let plan = Plan::placed(Difficulty::nearest(0.0), Character::Wolf, mind);
    let won = |number: u32| {
        let (seed, skill) =
            (seed.derive("fight", number), (f64::from(number) + 0.5) / f64::from(fights));
        let (mut fight, mut bot) =
            (Fighter::start(&plan, seed), Brawler::new(Skill::nearest(skill), seed, 1));
        fight.opponent.examples = examples.take();
        while !fight.world.is_over() {
            fight.step(bot.press(&fight.sight()), &mut Vec::new());
        }
        *examples = fight.opponent.examples.take();
        f64::from(fight.sight().is_won())
    };
    (0..fights).map(won).sum::<f64>() / f64::from(fights)
}
