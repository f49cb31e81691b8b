//! Carries a tactic out with the buttons.

use super::{Action, Body, situation::Tactic, tuning::*};
use crate::Buttons;

const STEP_TICKS: u32 = 8;
const GUARD_TICKS: u32 = 12;
/// A flying kick is thrown on the way down, from this height and within this gap.
const DIVE: [i32; 2] = [52 * INCH, 54 * INCH];

#[derive(Clone, Copy)]
pub struct Hands {
    tactic: Tactic,
    left: u32,
}

impl Hands {
    pub const IDLE: Self = Self { tactic: Tactic::Wait, left: 0 };

    pub fn begin(tactic: Tactic, own: &Body) -> Self {
        let tactic = match tactic {
            Tactic::Fireball if own.mana < FIREBALL_COST => Tactic::Advance,
            tactic => tactic,
        };
        let is_still = matches!(tactic, Tactic::GuardLow | Tactic::Wait);
        Self { tactic, left: if is_still { GUARD_TICKS } else { STEP_TICKS } }
    }

    /// Whether the fighter is free, and has nothing to finish.
    pub fn is_due(self, own: &Body) -> bool {
        own.is_free() && self.left == 0
    }

    /// After a press, how many more there will be before the next choice, if that can be told yet.
    pub fn presses_to_choice(self, own: &Body) -> Option<u32> {
        use Tactic::*;
        match own.action {
            _ if own.is_free() => {
                matches!(self.tactic, Advance | Retreat | GuardLow | Wait).then_some(self.left)
            }
            Action::Jump => Some(own.airtime() + LANDING_TICKS),
            _ if own.at[1] > 0 => None,
            _ => own.left.checked_sub(1),
        }
    }

    /// The buttons for the next tick, with the rival `offset` to the right.
    pub fn press(&mut self, own: &Body, offset: i32) -> Buttons {
        self.left = if own.is_free() { self.left.saturating_sub(1) } else { 0 };
        let (towards, away) = match offset < 0 {
            true => (Buttons::LEFT, Buttons::RIGHT),
            false => (Buttons::RIGHT, Buttons::LEFT),
        };
        let dives = own.speed[1] < 0
            && own.at[1] < DIVE[0]
            && (0..DIVE[1]).contains(&(offset * own.facing));
        match self.tactic {
            Tactic::Retreat => away,
            Tactic::GuardLow => away | Buttons::DOWN,
            _ if own.action == Action::Jump && dives => Buttons::B,
            _ if !own.is_free() => Buttons::NONE,
            Tactic::Advance => towards,
            Tactic::Jab => Buttons::A,
            Tactic::Kick => Buttons::B,
            Tactic::Uppercut => Buttons::DOWN | Buttons::A,
            Tactic::Sweep => Buttons::DOWN | Buttons::B,
            Tactic::Fireball => Buttons::C,
            Tactic::JumpIn => Buttons::UP | towards,
            Tactic::JumpUp => Buttons::UP,
            Tactic::JumpBack => Buttons::UP | away,
            Tactic::Wait => Buttons::NONE,
        }
    }
}
