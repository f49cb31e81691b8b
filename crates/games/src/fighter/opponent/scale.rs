//! The difficulty scale: one trained opponent, held back by degrees.

use serde::Serialize;
use tightrope_adapt::{Difficulty, learning::q::Table};
use tightrope_determinism::{Stream, maths::lerp};

use crate::fighter::{
    situation::{Situation, Tactic},
    tuning::{REACTION, SCALE},
};

/// Both figures are in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Handicap {
    /// Each action's rank is drawn evenly from this share of the ranks, from the best down.
    /// One fixed rank would be a strategy of its own, no weaker for certain than the rank above.
    ranks: u32,
    /// The chance that it hesitates instead.
    hesitation: u32,
}

pub fn reaction(difficulty: Difficulty) -> u32 {
    lerp(REACTION.1.into(), REACTION.0.into(), difficulty.get()).round() as u32
}

impl Handicap {
    pub fn at(difficulty: Difficulty) -> Self {
        let place = difficulty.get() * (SCALE.len() - 1) as f64;
        let below = (place as usize).min(SCALE.len() - 2);
        let [ranks, hesitation] = [0, 1].map(|figure| {
            let [from, to] = [below, below + 1].map(|knot| f64::from(SCALE[knot][figure]));
            lerp(from, to, place - below as f64).round() as u32
        });
        Self { ranks, hesitation }
    }

    pub fn choose(self, table: &Table, situation: &Situation, stream: &mut Stream) -> Tactic {
        if stream.below(1000) < self.hesitation {
            return Tactic::Wait;
        }
        let options = situation.options();
        let rank = stream.below(self.ranks * options.len() as u32) as usize / 1000;
        Tactic::ALL[table.ranked(situation.state(), &options, rank).unwrap_or_default()]
    }
}
