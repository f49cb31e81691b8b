//! The frame data.

use serde::Serialize;

use crate::fighter::tuning::INCH;

/// An attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Move {
    /// The fast punch. It passes over a crouch.
    Jab,
    /// The fast kick.
    Kick,
    /// The strong punch. It stops jumps, and gets under a low guard.
    Uppercut,
    /// The strong kick. It gets under a high guard.
    Sweep,
    /// Either attack, in the air. It gets over a low guard.
    FlyingKick,
    /// It costs mana, and crosses the ring.
    Fireball,
}

/// Where a move is in its course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Winding up.
    StartUp,
    /// Able to hit.
    Active,
    /// Open to an answer.
    Recovery,
}

/// Which guards stop a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    Either,
    High,
    Low,
}

pub struct Frames {
    pub start_up: u32,
    pub active: u32,
    pub recovery: u32,
    pub damage: i32,
    /// The damage that gets through a guard.
    pub chip: i32,
    /// How long the target reels. With none, it is knocked down.
    pub hit_stun: Option<u32>,
    pub block_stun: u32,
    pub hit_stop: u32,
    /// The hit box runs from the fighter's middle to here, and between these heights.
    pub reach: i32,
    pub heights: [i32; 2],
    pub guard: Guard,
}

const fn frames(
    [start_up, active, recovery]: [u32; 3],
    [damage, chip]: [i32; 2],
    (hit_stun, block_stun, hit_stop): (Option<u32>, u32, u32),
    [reach, low, high]: [i32; 3],
    guard: Guard,
) -> Frames {
    let (reach, heights) = (reach * INCH, [low * INCH, high * INCH]);
    Frames {
        start_up,
        active,
        recovery,
        damage,
        chip,
        hit_stun,
        block_stun,
        hit_stop,
        reach,
        heights,
        guard,
    }
}

#[rustfmt::skip]
const TABLE: [Frames; 6] = [
    //      frames       damage   stuns and stop     box, in inches
    frames([ 7,  3, 13], [3, 0], (Some(16),  9,  4), [35, 41, 50], Guard::Either), // Jab
    frames([12,  4, 20], [5, 0], (Some(21),  9,  6), [43, 24, 38], Guard::Either), // Kick
    frames([14,  6, 28], [9, 1], (None,     12, 10), [28, 26, 80], Guard::High),   // Uppercut
    frames([20,  4, 26], [7, 1], (None,     12,  8), [44,  0,  9], Guard::Low),    // Sweep
    frames([ 6, 14,  8], [6, 0], (Some(17),  9,  7), [31,  2, 22], Guard::High),   // Flying kick
    frames([20,  2, 24], [6, 1], (Some(18), 12,  6), [28, 29, 41], Guard::Either), // Fireball
];

impl Move {
    pub(in crate::fighter) const COUNT: usize = TABLE.len();

    pub(in crate::fighter) const fn frames(self) -> &'static Frames {
        &TABLE[self as usize]
    }

    /// Where the move is after `elapsed` ticks, and the share of that phase that has passed.
    pub fn phase(self, elapsed: u32) -> (Phase, f32) {
        let Frames { start_up, active, recovery, .. } = *self.frames();
        let (phase, start, length) = match elapsed {
            _ if elapsed < start_up => (Phase::StartUp, 0, start_up),
            _ if elapsed < start_up + active => (Phase::Active, start_up, active),
            _ => (Phase::Recovery, start_up + active, recovery),
        };
        (phase, (elapsed - start) as f32 / length as f32)
    }
}

impl Frames {
    pub const fn total(&self) -> u32 {
        self.start_up + self.active + self.recovery
    }
}
