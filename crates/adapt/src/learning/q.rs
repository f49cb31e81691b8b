//! Tabular Q-learning: `Q(s, a) += rate * (reward + discount * max Q(s', a') - Q(s, a))`.
//!
//! ```
//! use tightrope_adapt::learning::q::{Learning, Step, Table};
//!
//! // One state, in which action 1 pays and action 2 costs.
//! let mut table = Table::new(1, 3);
//! for (action, reward) in [(1, 5.0), (2, -5.0)] {
//!     table.learn(Step { state: 0, action, reward }, None, Learning::default());
//! }
//! assert_eq!(table.ranked(0, &[0, 1, 2], 0), Some(1));
//! assert_eq!(table.ranked(0, &[0, 1, 2], 9), Some(2));
//! ```

use serde::{Deserialize, Serialize};

use crate::Share;

/// The worth of each action in each state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    actions: usize,
    values: Vec<f32>,
}

/// How a [`Table`] learns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Learning {
    /// How far a value moves towards each new estimate: 0.5 by default.
    pub rate: Share,
    /// What the next state's worth counts for: 0.9 by default.
    pub discount: Share,
}

/// An action that was taken, and what it brought.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// Where it was taken.
    pub state: usize,
    /// Which it was.
    pub action: usize,
    /// What was gained before the next choice.
    pub reward: f32,
}

impl Default for Learning {
    fn default() -> Self {
        Self { rate: Share::nearest(0.5), discount: Share::nearest(0.9) }
    }
}

impl Table {
    /// A table in which everything is worth 0.
    pub fn new(states: usize, actions: usize) -> Self {
        Self::from_fn(states, actions, |_, _| 0.0)
    }

    /// A table with `value(state, action)` in each cell.
    pub fn from_fn(states: usize, actions: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let values = (0..states * actions).map(|at| value(at / actions, at % actions));
        Self { actions, values: values.collect() }
    }

    /// The worth of an action. Outside the table it is 0.
    pub fn value(&self, state: usize, action: usize) -> f32 {
        self.cell(state, action).map_or(0.0, |cell| self.values[cell])
    }

    /// How many of `legal` come before `action`: those worth more, and equals of a lower number.
    pub fn rank_of(&self, state: usize, legal: &[usize], action: usize) -> usize {
        let worth = self.value(state, action);
        let is_before = |other: usize| {
            let value = self.value(state, other);
            value > worth || value == worth && other < action
        };
        legal.iter().filter(|other| is_before(**other)).count()
    }

    /// The action at `rank` among the `legal` ones, where 0 is the best. Past the end, the worst.
    pub fn ranked(&self, state: usize, legal: &[usize], rank: usize) -> Option<usize> {
        let distance = |action: &usize| self.rank_of(state, legal, *action).abs_diff(rank);
        legal.iter().copied().min_by_key(distance)
    }

    /// Learns from `step`, which led to the `next` state and its legal actions, or to the end.
    /// A step outside the table, or with a reward that is not finite, changes nothing.
    pub fn learn(&mut self, step: Step, next: Option<(usize, &[usize])>, learning: Learning) {
        let best = |(state, legal): (usize, &[usize])| {
            legal.iter().map(|action| self.value(state, *action)).reduce(f32::max)
        };
        let future = learning.discount.get() as f32 * next.and_then(best).unwrap_or_default();
        if let Some(cell) = self.cell(step.state, step.action).filter(|_| step.reward.is_finite()) {
            let value = &mut self.values[cell];
            *value += learning.rate.get() as f32 * (step.reward + future - *value);
        }
    }

    fn cell(&self, state: usize, action: usize) -> Option<usize> {
        let cell = state.checked_mul(self.actions)?.checked_add(action)?;
        (action < self.actions && cell < self.values.len()).then_some(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_reward_reaches_earlier_states_discounted() {
        let mut table = Table::new(3, 1);
        for state in (0..3).cycle().take(300) {
            let next = (state < 2).then_some((state + 1, &[0][..]));
            let reward = if state == 2 { 10.0 } else { 0.0 };
            table.learn(Step { state, action: 0, reward }, next, Learning::default());
        }
        assert!((table.value(0, 0) - 8.1).abs() < 1e-4);
    }

    #[test]
    fn ranks_skip_illegal_actions_and_ties_go_by_number() {
        let table = Table::from_fn(1, 4, |_, action| [1.0, 9.0, 1.0, 2.0][action]);
        let order = [0, 1, 2].map(|rank| table.ranked(0, &[2, 0, 3], rank));
        assert_eq!(order, [3, 0, 2].map(Some));
        assert_eq!(table.ranked(0, &[], 0), None);
    }

    #[test]
    fn a_bad_step_changes_nothing() {
        let mut table = Table::new(2, 2);
        for (state, action, reward) in [(0, 2, 1.0), (usize::MAX, 0, 1.0), (0, 0, f32::NAN)] {
            table.learn(Step { state, action, reward }, None, Learning::default());
        }
        assert_eq!(table, Table::new(2, 2));
    }
}
