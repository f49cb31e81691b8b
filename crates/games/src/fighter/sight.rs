use super::{
    Body, Character, Fireball, Side,
    rules::World,
    tuning::{FIGHT_TICKS, INCH, LIFE, RING},
};
use crate::TICKS_PER_SECOND;

/// The fight as it looks from outside. Nobody's buttons are in it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub(super) world: &'a World,
    pub(super) character: Character,
}

impl Sight<'_> {
    /// The units of place in one inch.
    pub const INCH: i32 = INCH;
    /// How far from the ring's middle a fighter can go.
    pub const RING: i32 = RING;
    /// A fighter's life at the start.
    pub const LIFE: i32 = LIFE;

    /// One of the fighters.
    pub fn body(&self, side: Side) -> &Body {
        &self.world.bodies[side as usize]
    }

    /// The fireball that `side` has in flight.
    pub fn fireball(&self, side: Side) -> Option<Fireball> {
        self.world.fireballs[side as usize]
    }

    /// How much more life `side` has than its rival.
    pub fn lead(&self, side: Side) -> i32 {
        self.world.lead(side)
    }

    /// Who the opponent is.
    pub fn character(&self) -> Character {
        self.character
    }

    /// Ticks of fighting so far, which leaves out hit-stop.
    pub fn clock(&self) -> u32 {
        self.world.clock
    }

    /// The time on the clock.
    pub fn seconds_left(&self) -> u32 {
        (FIGHT_TICKS - self.world.clock).div_ceil(TICKS_PER_SECOND)
    }

    /// Whether a blow has stopped the fight for a moment.
    pub fn is_frozen(&self) -> bool {
        self.world.hit_stop > 0
    }

    /// Whether the fight has ended.
    pub fn is_over(&self) -> bool {
        self.world.is_over()
    }

    /// The points for the damage dealt so far.
    pub fn score(&self) -> u32 {
        (LIFE - self.body(Side::Opponent).life) as u32 * super::tuning::POINTS_PER_DAMAGE
    }
}
