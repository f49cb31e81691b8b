//! Each move is explained until the player has made it, and each mistake when it is made.

use tightrope_games::fighter::{Event, Move, Side, Sight};

use super::{FIRE, KICK, PUNCH};
use crate::input::Device;

const REMARK_TICKS: u32 = 150;
/// A lesson that is ignored gives way to the next after this long.
const PATIENCE: u32 = 600;
/// How often each piece of advice is given.
const REMINDERS: u8 = 3;
const ADVICE: [&str; 5] = [
    "The same move three times running does little. Mix them up.",
    "Too little mana. It comes back with time.",
    "Sweeps go under a standing guard. Hold down and back.",
    "Flying kicks go over a low guard. Block standing, or uppercut.",
    "Blocked! A sweep gets under a standing guard, a flying kick over a low one.",
];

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
    given: [u8; ADVICE.len()],
    /// The advice on screen, and its ticks left.
    remark: (usize, u32),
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
            let is_quiet = self.remark.1 == 0;
            if let Some(advice) =
                advice(*event).filter(|it| is_quiet && self.given[*it] < REMINDERS)
            {
                self.given[advice] += 1;
                self.remark = (advice, REMARK_TICKS);
            }
        }
        if let Some(lesson) = current.filter(|it| self.is_done[*it] || self.shown_for > PATIENCE) {
            (self.is_done[lesson], self.shown_for) = (true, 0);
        }
    }

    pub fn hint(&self, device: Device) -> Option<String> {
        let [punch, kick, fire] = [PUNCH, KICK, FIRE].map(|control| device.pressing(&control));
        Some(match self.current().filter(|_| self.remark().is_none())? {
            Lesson::Punch => format!("{} to get close. {punch} to jab.", device.steering()),
            Lesson::Kick => format!("{kick} for a kick, which reaches farther."),
            Lesson::Block => "Hold back, away from your rival, to block.".into(),
            Lesson::Fire => format!("{fire} to throw a fireball."),
            Lesson::Strong => "Hold down as you punch or kick, for an uppercut or a sweep.".into(),
            Lesson::Jump => "Up jumps. Kick on the way down.".into(),
        })
    }

    pub fn remark(&self) -> Option<&'static str> {
        (self.remark.1 > 0).then_some(ADVICE[self.remark.0])
    }

    fn current(&self) -> Option<Lesson> {
        Lesson::ALL.into_iter().find(|lesson| !self.is_done[*lesson as usize])
    }
}

/// The place in [`ADVICE`] of what there is to say about `event`.
fn advice(event: Event) -> Option<usize> {
    let Event::Struck(blow) = event else {
        return (event == Event::Fizzled(Side::Player)).then_some(1);
    };
    match (blow.by, blow.with, blow.is_blocked) {
        (Side::Player, ..) if blow.is_stale => Some(0),
        (Side::Opponent, Move::Sweep, false) => Some(2),
        (Side::Opponent, Move::FlyingKick, false) => Some(3),
        (Side::Player, Move::Jab | Move::Kick, true) => Some(4),
        _ => None,
    }
}
