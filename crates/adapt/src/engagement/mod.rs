//! Maximising engagement, after Xue, Wu, Kolen, Aghdaie and Zaman, "Dynamic Difficulty Adjustment for
//! Maximized Engagement in Digital Games" (2017). It follows their idea, and is no reproduction.
//!
//! Play is a graph of states. After each round the player may stop, which is called *churn*. With
//! `w` the chance of winning, the rounds still to be played from a state are
//!
//! `V = 1 + max over w of [w (1 - churn after a win) V(next) + (1 - w) (1 - churn after a loss) V(retry)]`
//!
//! That is linear in `w`, so one of its bounds is always best.
//!
//! Their state is a level and a trial, which sees frustration but not boredom. [`Churn`] counts wins
//! in a row too, and its graph has no end. The director is [`Engagement`](crate::directors::Engagement).
//!
//! ```
//! use tightrope_adapt::engagement::{Exit, State, solve};
//!
//! // One level that is played for ever, and that people leave sooner after a loss.
//! let state = State::new(Exit::new(0.05, Some(0)), Exit::new(0.2, Some(0)));
//! let best = solve(&[state], [0.3, 0.9])[0];
//! assert_eq!((best.chance, best.rounds.round()), (0.9, 15.0));
//! ```

mod churn;

pub use self::churn::{Churn, Progress, Sitting};

const MOST_SWEEPS: u32 = 20_000;
const TOLERANCE: f64 = 1e-9;

/// What follows a win or a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit {
    churn: f64,
    next: Option<usize>,
}

/// One round of a progression graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    after_win: Exit,
    after_loss: Exit,
}

/// The best that can be done in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Best {
    /// The chance of winning to give the player.
    pub chance: f64,
    /// How many rounds they will then play on average, with this one.
    pub rounds: f64,
}

impl Exit {
    /// The player stops with the chance `churn`, or else goes to the `next` state, if there is one.
    pub fn new(churn: f64, next: Option<usize>) -> Self {
        Self { churn, next }
    }
}

impl State {
    /// From what follows each result.
    pub fn new(after_win: Exit, after_loss: Exit) -> Self {
        Self { after_win, after_loss }
    }
}

/// The best of each state, where a chance of winning may be from the `lowest` to the `highest`.
/// If no exit leads backwards, one sweep from the last state is exact.
pub fn solve(states: &[State], [lowest, highest]: [f64; 2]) -> Vec<Best> {
    let mut best = vec![Best { chance: highest, rounds: 0.0 }; states.len()];
    for _ in 0..MOST_SWEEPS {
        let mut is_settled = true;
        for (at, state) in states.iter().enumerate().rev() {
            let [won, lost] = [state.after_win, state.after_loss].map(|exit| {
                (1.0 - exit.churn)
                    * exit.next.and_then(|it| best.get(it)).map_or(0.0, |it| it.rounds)
            });
            let chance = if won >= lost { highest } else { lowest };
            let rounds = 1.0 + chance * won + (1.0 - chance) * lost;
            is_settled &= (rounds - best[at].rounds).abs() < TOLERANCE;
            best[at] = Best { chance, rounds };
        }
        if is_settled {
            break;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;

    /// Adds up the chances of reaching each round, which owes nothing to the solver's recursion.
    fn expected_rounds(states: &[State], chance: impl Fn(usize) -> f64) -> f64 {
        let mut reach = vec![0.0; states.len()];
        reach[0] = 1.0;
        for (at, state) in states.iter().enumerate() {
            for (exit, share) in
                [(state.after_win, chance(at)), (state.after_loss, 1.0 - chance(at))]
            {
                if let Some(next) = exit.next {
                    reach[next] += reach[at] * share * (1.0 - exit.churn);
                }
            }
        }
        reach.iter().sum()
    }

    #[test]
    fn three_levels_of_three_trials_equal_the_best_of_all_512_policies() {
        let bounds = [0.15, 0.75];
        for seed in 0..50 {
            let mut stream = Seed::new(seed).stream("churn", 0);
            let states = Vec::from_iter((0..9).map(|at: usize| {
                let next = [(at < 6).then_some(at / 3 * 3 + 3), (at % 3 < 2).then_some(at + 1)];
                let [win, loss] = next.map(|it| Exit::new(stream.between(0.0, 0.5), it));
                State::new(win, loss)
            }));
            let policies =
                (0..512).map(|bits| expected_rounds(&states, |at| bounds[bits >> at & 1]));
            let (most, best) = (policies.fold(0.0, f64::max), solve(&states, bounds));
            assert!((best[0].rounds - most).abs() < 1e-12);
            assert!((expected_rounds(&states, |at| best[at].chance) - most).abs() < 1e-12);
        }
    }
}
