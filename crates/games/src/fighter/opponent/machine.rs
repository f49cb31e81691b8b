//! The state machine: it closes in, throws a fixed string of blows, backs off, and starts again.

use serde::Serialize;

use crate::fighter::situation::{Felt, Range, Rival, Situation, Tactic, Threat};

const STRING: [Tactic; 4] = [Tactic::Kick, Tactic::Jab, Tactic::Kick, Tactic::Sweep];
/// Choices spent guarding after a hit, and backing off after a string.
const GUARDS: u8 = 2;
const BACK_STEPS: u8 = 4;

/// Each state counts its choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Machine {
    Approach,
    Attack(u8),
    Defend(u8),
    Withdraw(u8),
}

impl Machine {
    pub fn choose(&mut self, situation: &Situation) -> Tactic {
        *self = self.next(situation);
        let is_near = situation.range <= Range::Step;
        match *self {
            _ if situation.threat != Threat::None => Tactic::Retreat,
            _ if situation.rival == Rival::Airborne && is_near => Tactic::Uppercut,
            Self::Approach => Tactic::Advance,
            Self::Attack(blow) => match STRING[usize::from(blow)] {
                blow if situation.makes_sense_of(blow) => blow,
                _ => Tactic::Advance,
            },
            Self::Defend(_) if situation.rival == Rival::Sweeping => Tactic::GuardLow,
            Self::Withdraw(BACK_STEPS) if situation.has_mana => Tactic::Fireball,
            Self::Defend(_) | Self::Withdraw(_) => Tactic::Retreat,
        }
    }

    fn next(self, situation: &Situation) -> Self {
        match self {
            _ if situation.felt == Felt::Hurt => Self::Defend(1),
            Self::Defend(_) if situation.felt == Felt::Blocked => Self::Attack(0),
            Self::Defend(count) if count < GUARDS => Self::Defend(count + 1),
            Self::Attack(blow) if usize::from(blow) + 1 < STRING.len() => Self::Attack(blow + 1),
            Self::Attack(_) => Self::Withdraw(1),
            Self::Withdraw(count) if count < BACK_STEPS => Self::Withdraw(count + 1),
            _ if situation.range <= Range::Kick => Self::Attack(0),
            _ => Self::Approach,
        }
    }
}
