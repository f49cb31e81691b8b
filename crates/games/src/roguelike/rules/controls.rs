//! Turns buttons into turns. A press acts at once, and a held direction walks on while it is safe.

use serde::Serialize;
use tightrope_levelgen::grid::Direction;

use super::Item;
use crate::{
    Buttons,
    roguelike::tuning::{FIRST_REPEAT_TICKS, REPEAT_TICKS},
};

/// What the hero does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Steps, or strikes the monster that is in the way.
    Move(Direction),
    /// Stands still.
    Wait,
    /// Uses an item.
    Use(Item),
}

impl Action {
    /// Every action that needs no item.
    pub const MOVES: [Self; 5] = [
        Self::Move(Direction::Up),
        Self::Move(Direction::Down),
        Self::Move(Direction::Left),
        Self::Move(Direction::Right),
        Self::Wait,
    ];
    /// How a graph spells each of [`Self::MOVES`].
    const LETTERS: [char; 5] = ['n', 's', 'w', 'e', '.'];

    /// The button that does it. It must be let go before it acts again.
    pub fn button(self) -> Buttons {
        match self {
            Self::Move(direction) => direction.into(),
            Self::Wait => Buttons::A,
            Self::Use(item) => item.button(),
        }
    }

    /// The move that a graph spells with `letter`: a point of the compass, or `.` to wait.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::LETTERS.iter().position(|it| *it == letter).map(|index| Self::MOVES[index])
    }

    pub(in crate::roguelike) fn letter(self) -> Option<char> {
        Self::MOVES.iter().position(|it| *it == self).map(|index| Self::LETTERS[index])
    }
}

#[derive(Default, Serialize)]
pub struct Controls {
    held: Buttons,
    /// The direction being held, and the ticks until it steps again.
    walking: Option<(Direction, u8)>,
    /// Ticks since the last press.
    pub idle_ticks: u32,
}

impl Controls {
    /// Takes in a tick's buttons. Returns those that have just gone down.
    pub fn feel(&mut self, buttons: Buttons) -> Buttons {
        let pressed = buttons.without(std::mem::replace(&mut self.held, buttons));
        self.idle_ticks = if pressed == Buttons::NONE { self.idle_ticks + 1 } else { 0 };
        pressed
    }

    pub fn read(
        &mut self,
        pressed: Buttons,
        may_repeat: impl FnOnce(Direction) -> bool,
    ) -> Option<Action> {
        if pressed != Buttons::NONE {
            let mut actions = Action::MOVES.into_iter().chain(Item::ALL.map(Action::Use));
            let action = actions.find(|action| pressed.has(action.button()));
            self.walking = match action {
                Some(Action::Move(direction)) => Some((direction, FIRST_REPEAT_TICKS)),
                _ => None,
            };
            return action;
        }
        let (direction, ticks) =
            self.walking.take().filter(|(it, _)| self.held.has((*it).into()))?;
        if ticks > 1 {
            self.walking = Some((direction, ticks - 1));
            return None;
        }
        self.walking = may_repeat(direction).then_some((direction, REPEAT_TICKS));
        self.walking.map(|_| Action::Move(direction))
    }
}
