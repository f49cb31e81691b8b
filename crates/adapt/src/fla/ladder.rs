use serde::{Deserialize, Serialize};

const MAX_RUNGS: usize = 1000;

/// How the terms of a ladder grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// 1, 2, 3, 5, 8, 13 and so on.
    Fibonacci,
    /// By [`Rungs::linear_step`] each time.
    Linear,
}

/// The shape of one attribute's ladder. A rung's value is `min(cap, base + scale × term)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rungs {
    /// The term to start on.
    pub start: u32,
    /// No term is smaller than this.
    pub least: u32,
    /// Added to every value.
    pub base: f64,
    /// What one unit of a term is worth.
    pub scale: f64,
    /// The top rung's value.
    pub cap: f64,
    /// The gap between terms under linear growth.
    pub linear_step: u32,
    /// Whether steps go the opposite way.
    pub flip: bool,
}

impl Default for Rungs {
    fn default() -> Self {
        Self { start: 1, least: 1, base: 0.0, scale: 1.0, cap: 144.0, linear_step: 1, flip: false }
    }
}

/// Why some [`Rungs`] make no ladder.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LadderError {
    /// The values never get to the cap.
    #[error("{MAX_RUNGS} rungs do not reach the cap; raise `scale` or `linear_step`")]
    Endless,
    /// The start is not a term of this ladder.
    #[error("`start` is not on the ladder; use one of {0:?}, or change `least` or `cap`")]
    Start(Vec<u32>),
}

/// An attribute's place on its ladder.
///
/// Steps move an index. The index is never worked back from the value, which the cap distorts.
#[derive(Clone, Debug, PartialEq)]
pub struct Ladder {
    rungs: Rungs,
    terms: Vec<u32>,
    index: usize,
}

impl Ladder {
    /// A ladder standing on its starting rung.
    pub fn new(rungs: Rungs, growth: Growth) -> Result<Self, LadderError> {
        let Rungs { start, least, linear_step, .. } = rungs;
        let (mut term, mut gap) = match growth {
            Growth::Fibonacci => (1, 1),
            Growth::Linear => {
                let offset = start.saturating_sub(least).checked_rem(linear_step);
                (least + offset.ok_or(LadderError::Endless)?, linear_step)
            }
        };
        let mut terms = Vec::new();
        loop {
            if term >= least {
                terms.push(term);
                if rungs.value_of(term) >= rungs.cap {
                    break;
                }
            }
            let next = term.checked_add(gap).filter(|_| terms.len() < MAX_RUNGS);
            if growth == Growth::Fibonacci {
                gap = term;
            }
            term = next.ok_or(LadderError::Endless)?;
        }
        match terms.iter().position(|term| *term == start) {
            Some(index) => Ok(Self { rungs, terms, index }),
            None => Err(LadderError::Start(terms.into_iter().take(16).collect())),
        }
    }

    /// Moves `steps` rungs up, or down if negative, and stops at either end.
    pub fn climb(&mut self, steps: i32) {
        let steps = if self.rungs.flip { steps.saturating_neg() } else { steps };
        self.index = self.index.saturating_add_signed(steps as isize).min(self.terms.len() - 1);
    }

    /// The current rung, counted from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The current rung's value.
    pub fn value(&self) -> f64 {
        self.rungs.value_of(self.terms[self.index])
    }
}

impl Rungs {
    /// The value of the rung with this term.
    pub fn value_of(&self, term: u32) -> f64 {
        (self.base + self.scale * f64::from(term)).min(self.cap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid() -> Rungs {
        Rungs { start: 13, least: 5, cap: 117.0, linear_step: 2, ..Rungs::default() }
    }

    fn values<const N: usize>(rungs: Rungs, growth: Growth, steps: [i32; N]) -> [f64; N] {
        let mut ladder = Ladder::new(rungs, growth).unwrap();
        steps.map(|step| {
            ladder.climb(step);
            ladder.value()
        })
    }

    #[test]
    fn steps_past_the_cap_are_not_banked() {
        let climbed = values(grid(), Growth::Fibonacci, [2, 2, 2, 2, -1, -99, 1]);
        assert_eq!(climbed, [34.0, 89.0, 117.0, 117.0, 89.0, 5.0, 8.0]);
    }

    #[test]
    fn nine_best_linear_moves_reach_49() {
        assert_eq!(values(grid(), Growth::Linear, [2; 9])[8], 49.0);
    }

    #[test]
    fn the_sequence_has_a_single_one() {
        assert_eq!(values(Rungs::default(), Growth::Fibonacci, [0, 1, 1, 1]), [1.0, 2.0, 3.0, 5.0]);
    }

    #[test]
    fn a_flipped_ladder_goes_the_other_way() {
        assert_eq!(values(Rungs { flip: true, ..grid() }, Growth::Fibonacci, [1]), [8.0]);
    }

    #[test]
    fn unusable_rungs_are_refused() {
        let off_ladder = Ladder::new(Rungs { start: 14, ..grid() }, Growth::Fibonacci);
        assert_eq!(off_ladder, Err(LadderError::Start(vec![5, 8, 13, 21, 34, 55, 89, 144])));
        for growth in [Growth::Fibonacci, Growth::Linear] {
            let flat = Ladder::new(Rungs { scale: 0.0, ..grid() }, growth);
            assert_eq!(flat, Err(LadderError::Endless));
        }
        assert!(Ladder::new(Rungs { linear_step: 0, ..grid() }, Growth::Linear).is_err());
    }
}
