//! Turns presses into moves, and remembers one that comes a little early.

use serde::Serialize;

use super::moves::Move;
use crate::{Buttons, fighter::tuning::BUFFER_TICKS};

#[derive(Clone, Copy, Default, Serialize)]
pub struct Controls {
    pub held: Buttons,
    /// The last move asked for, and the ticks for which it still counts.
    buffered: Option<(Move, u32)>,
}

impl Controls {
    pub fn read(&mut self, buttons: Buttons) {
        let pressed = buttons.without(std::mem::replace(&mut self.held, buttons));
        let is_strong = buttons.has(Buttons::DOWN);
        let wanted = match () {
            () if pressed.has(Buttons::C) => Move::Fireball,
            () if pressed.has(Buttons::A) && is_strong => Move::Uppercut,
            () if pressed.has(Buttons::A) => Move::Jab,
            () if pressed.has(Buttons::B) && is_strong => Move::Sweep,
            () if pressed.has(Buttons::B) => Move::Kick,
            () => return,
        };
        self.buffered = Some((wanted, BUFFER_TICKS));
    }

    pub fn take(&mut self) -> Option<Move> {
        self.buffered.take().map(|(wanted, _)| wanted)
    }

    pub fn age(&mut self) {
        self.buffered =
            self.buffered.and_then(|(wanted, left)| Some((wanted, left.checked_sub(1)?)));
    }
}
