//! Challenge-sensitive action selection, from Andrade, Ramalho, Gomes and Corruble, "Dynamic Game
//! Balancing: an Evaluation of User Satisfaction" (2006).
//!
//! An agent learns as well as it can, but plays the action at some [rank](super::q::Table::ranked)
//! in its own ordering. The *challenge function* is its lead over the player.
//!
//! ```
//! use tightrope_adapt::learning::challenge::{Balance, Pace};
//!
//! let mut balance = Balance::new(11, Pace::default());
//! assert_eq!(balance.rank(), 5);
//! (0..100).for_each(|_| balance.cycle(25));
//! assert_eq!(balance.rank(), 6);
//! (0..300).for_each(|_| balance.cycle(-1));
//! assert_eq!(balance.rank(), 3);
//! ```

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

/// When the rank moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    /// Cycles between moves of one rank: 100 by default.
    pub period: NonZeroU32,
    /// With this lead or more the agent plays worse: 10 by default. Behind, it plays better.
    pub lead: u16,
}

/// The rank to play at, where 0 is the best action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Balance {
    pace: Pace,
    rank: u16,
    worst: u16,
    cycles: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { period: const { NonZeroU32::new(100).expect("it is not 0") }, lead: 10 }
    }
}

impl Balance {
    /// Starts in the middle of this many `actions`.
    pub fn new(actions: u16, pace: Pace) -> Self {
        let worst = actions.saturating_sub(1);
        Self { pace, rank: worst / 2, worst, cycles: 0 }
    }

    /// The rank to play at now.
    pub fn rank(&self) -> usize {
        self.rank.into()
    }

    /// One cycle of the game has passed, with the agent this far ahead.
    pub fn cycle(&mut self, lead: i32) {
        self.cycles = self.cycles.saturating_add(1) % self.pace.period;
        if self.cycles == 0 && lead < 0 {
            self.rank = self.rank.saturating_sub(1);
        } else if self.cycles == 0 && lead >= self.pace.lead.into() {
            self.rank = self.rank.saturating_add(1).min(self.worst);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rank_rests_in_an_even_game_and_stops_at_either_end() {
        for (lead, rank) in [(-1, 0), (0, 2), (9, 2), (10, 4)] {
            let mut balance = Balance::new(5, Pace::default());
            (0..2000).for_each(|_| balance.cycle(lead));
            assert_eq!(balance.rank(), rank, "with a lead of {lead}");
        }
    }
}
