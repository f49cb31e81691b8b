//! Each move is explained until the player has made it, and each mistake when it is made.

use std::collections::BTreeMap;

use tightrope_games::fighter::{Event, Move, Side, Sight};

use super::{FIRE, KICK, PUNCH};
use crate::{input::Device, messages::Message};

const REMARK_TICKS: u32 = 150;
/// A lesson that is ignored gives way to the next after this long.
const PATIENCE: u32 = 600;
/// How often each piece of advice is given.
const REMINDERS: u8 = 3;

#[derive(Clone, Copy)]
enum Lesson {
    Punch,
    Kick,
    Block,
    Fire,
    Strong,
    Jump,
}

#[derive(Default)]
pub struct Lessons {
    is_done: [bool; Lesson::ALL.len()],
    shown_for: u32,
    given: BTreeMap<&'static str, u8>,
    /// The id of the advice on screen, and its ticks left.
    remark: (&'static str, u32),
}

impl Lesson {
    const ALL: [Self; 6] =
        [Self::Punch, Self::Kick, Self::Block, Self::Fire, Self::Strong, Self::Jump];

    fn shown_by(event: Event) -> Option<Self> {
        Some(match event {
            Event::Began(Side::Player, Move::Jab) => Self::Punch,
            Event::Began(Side::Player, Move::Kick) => Self::Kick,
            Event::Began(Side::Player, Move::Fireball) => Self::Fire,
            Event::Began(Side::Player, Move::Uppercut | Move::Sweep) => Self::Strong,
            Event::Began(Side::Player, Move::FlyingKick) => Self::Jump,
            Event::Struck(blow) if blow.by == Side::Opponent && blow.is_blocked => Self::Block,
            _ => return None,
        })
    }
}

impl Lessons {
    pub fn observe(&mut self, sight: &Sight, events: &[Event]) {
        let current = self.current().map(|lesson| lesson as usize);
        self.shown_for += u32::from(sight.clock() > 0 && current.is_some());
        self.remark.1 = self.remark.1.saturating_sub(1);
        for event in events {
            if let Some(lesson) = Lesson::shown_by(*event) {
                self.is_done[lesson as usize] = true;
            }
            if let Some(advice) = advice(*event).filter(|_| self.remark.1 == 0)
                && let given @ ..REMINDERS = self.given.entry(advice).or_default()
            {
                *given += 1;
                self.remark = (advice, REMARK_TICKS);
            }
        }
        if let Some(lesson) = current.filter(|it| self.is_done[*it] || self.shown_for > PATIENCE) {
            (self.is_done[lesson], self.shown_for) = (true, 0);
        }
    }

    pub fn hint(&self, device: Device) -> Option<Message> {
        Some(match self.current().filter(|_| self.remark().is_none())? {
            Lesson::Punch => {
                device.pressing("fighter-hint-punch", &PUNCH).with("steer", device.how_to_steer())
            }
            Lesson::Kick => device.pressing("fighter-hint-kick", &KICK),
            Lesson::Block => "fighter-hint-block".into(),
            Lesson::Fire => device.pressing("fighter-hint-fire", &FIRE),
            Lesson::Strong => "fighter-hint-strong".into(),
            Lesson::Jump => "fighter-hint-jump".into(),
        })
    }

    pub fn remark(&self) -> Option<&'static str> {
        (self.remark.1 > 0).then_some(self.remark.0)
    }

    fn current(&self) -> Option<Lesson> {
        Lesson::ALL.into_iter().find(|lesson| !self.is_done[*lesson as usize])
    }
}

fn advice(event: Event) -> Option<&'static str> {
    let Event::Struck(blow) = event else {
        let is_spent = event == Event::Fizzled(Side::Player);
        return is_spent.then_some("fighter-advice-mana");
    };
    Some(match (blow.by, blow.with, blow.is_blocked) {
        (Side::Player, ..) if blow.is_stale => "fighter-advice-stale",
        (Side::Player, Move::Jab | Move::Kick, true) => "fighter-advice-blocked",
        (Side::Opponent, Move::Sweep, false) => "fighter-advice-sweep",
        (Side::Opponent, Move::FlyingKick, false) => "fighter-advice-flying-kick",
        _ => return None,
    })
}
