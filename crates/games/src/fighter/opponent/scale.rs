//! The difficulty scale: one trained opponent, held back by degrees.

use serde::Serialize;
use tightrope_adapt::{Difficulty, learning::q::Table};
use tightrope_determinism::{Stream, maths::lerp};

use crate::{
    curve::through,
    fighter::{
        situation::{Situation, Tactic},
        tuning::{HESITATION, RANKS, REACTION, STRENGTH},
    },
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
    lerp(REACTION.1.into(), REACTION.0.into(), strength(difficulty)).round() as u32
}

fn strength(difficulty: Difficulty) -> f64 {
    through(&STRENGTH, difficulty.get())
}

impl Handicap {
    pub fn at(difficulty: Difficulty) -> Self {
        Self::of_strength(strength(difficulty))
    }

    pub fn of_strength(strength: f64) -> Self {
        let [ranks, hesitation] =
            [RANKS, HESITATION].map(|it| through(&it, strength).round() as u32);
        Self { ranks, hesitation }
    }

    /// One of the tactics that make sense, by its value in this `row` of the table.
    pub fn choose(
        self,
        table: &Table,
        row: usize,
        situation: &Situation,
        stream: &mut Stream,
    ) -> Tactic {
        if stream.below(1000) < self.hesitation {
            return Tactic::Wait;
        }
        let options = situation.options();
        let rank = stream.below(self.ranks * options.len() as u32) as usize / 1000;
        Tactic::ALL[table.ranked(row, &options, rank).unwrap_or_default()]
    }
}
