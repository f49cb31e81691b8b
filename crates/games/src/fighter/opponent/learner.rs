//! A Q-learner. Its reward is the damage dealt less the damage taken between two choices.

use serde::Serialize;
use tightrope_adapt::learning::{
    challenge::Balance,
    q::{Learning, Step, Table},
};

use crate::fighter::situation::{Situation, Tactic};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Learner {
    pub table: Table,
    /// Without one, it always plays its best action.
    pub balance: Option<Balance>,
    learning: Learning,
    /// The last state and action, and the lead at the time.
    last: Option<(u32, u32, i32)>,
}

impl Learner {
    pub fn new(table: Table, learning: Learning, balance: Option<Balance>) -> Self {
        Self { table, balance, learning, last: None }
    }

    pub fn cycle(&mut self, lead: i32) {
        self.balance.iter_mut().for_each(|balance| balance.cycle(lead));
    }

    pub fn choose(&mut self, situation: &Situation) -> Tactic {
        let (state, options) = (situation.state(), situation.options());
        self.learn(situation.lead, Some((state, &options)));
        let rank = self.balance.map_or(0, |balance| balance.rank());
        let action = self.table.ranked(state, &options, rank).unwrap_or_default();
        self.last = Some((state as u32, action as u32, situation.lead));
        Tactic::ALL[action]
    }

    pub fn finish(&mut self, lead: i32) {
        self.learn(lead, None);
    }

    fn learn(&mut self, lead: i32, next: Option<(usize, &[usize])>) {
        if let Some((state, action, before)) = self.last.take() {
            let reward = (lead - before) as f32;
            let step = Step { state: state as usize, action: action as usize, reward };
            self.table.learn(step, next, self.learning);
        }
    }
}
