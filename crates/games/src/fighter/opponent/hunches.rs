//! What an opponent on the scale picks up within one fight.
//!
//! Its table gives the same answer to the same sight, so a loop of moves that beat it once would
//! beat it for ever. It therefore shuns what has cost it life, favours what has paid, and tires of
//! what leads nowhere. It goes by the life bars and by what it has seen, and nothing else.

use serde::Serialize;
use tightrope_adapt::learning::q::Table;

use crate::fighter::{
    situation::{Situation, Tactic},
    tuning::hunches::*,
};

const TACTICS: usize = Tactic::ALL.len();

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hunches {
    /// For each posture, what is added to each tactic's trained value.
    worth: Vec<[f32; TACTICS]>,
    /// The latest postures and tactics, newest first, and the lead at the newest.
    recent: [Option<(u8, u8)>; BLAMED],
    lead: i32,
}

impl Default for Hunches {
    fn default() -> Self {
        Self { worth: vec![[0.0; TACTICS]; Situation::POSTURES], recent: [None; BLAMED], lead: 0 }
    }
}

impl Hunches {
    /// Has `pick` choose from a table of one row: the `trained` values for now, with the hunches.
    pub fn choose(
        &mut self,
        trained: &Table,
        situation: &Situation,
        pick: impl FnOnce(&Table) -> Tactic,
    ) -> Tactic {
        self.learn(situation.lead);
        let (state, worth) = (situation.state(), &mut self.worth[situation.posture()]);
        let tactic =
            pick(&Table::from_fn(1, TACTICS, |_, it| trained.value(state, it) + worth[it]));
        worth[tactic as usize] -= BOREDOM;
        self.recent.rotate_right(1);
        self.recent[0] = Some((situation.posture() as u8, tactic as u8));
        tactic
    }

    fn learn(&mut self, lead: i32) {
        let gain = (lead - std::mem::replace(&mut self.lead, lead)) as f32;
        let mut change = gain * if gain > 0.0 { PER_LIFE_TAKEN } else { PER_LIFE_LOST };
        for (posture, tactic) in self.recent.into_iter().flatten() {
            self.worth[usize::from(posture)][usize::from(tactic)] += change;
            change *= FADING;
        }
    }
}
