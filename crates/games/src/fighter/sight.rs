use tightrope_adapt::Difficulty;

use super::{Body, Character, Fireball, Side, rules::World, tuning::*};
use crate::TICKS_PER_SECOND;

/// The fight as it looks from outside. Nobody's buttons are in it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub(super) world: &'a World,
    pub(super) character: Character,
    pub(super) difficulty: Difficulty,
}

/// What the score is made of. All but the first are 0 until the fight is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    /// For the life taken from the opponent.
    pub damage: u32,
    /// For the life kept.
    pub life: u32,
    /// For the time to spare.
    pub time: u32,
    /// For the opponent's strength.
    pub prize: u32,
}

impl<'a> Sight<'a> {
    /// The units of place in one inch.
    pub const INCH: i32 = INCH;
    /// How far from the ring's middle a fighter can go.
    pub const RING: i32 = RING;
    /// A fighter's life at the start.
    pub const LIFE: i32 = LIFE;

    /// A fight outside any round, as in training.
    pub(super) fn of(world: &'a World) -> Self {
        Self { world, character: Character::Wolf, difficulty: Difficulty::nearest(0.0) }
    }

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

    /// Whether the fight has ended with the player ahead.
    pub fn is_won(&self) -> bool {
        self.is_over() && self.lead(Side::Player) > 0
    }

    /// The points so far, by what they are for.
    pub fn points(&self) -> Points {
        let if_won = |points: u32| if self.is_won() { points } else { 0 };
        Points {
            damage: (LIFE - self.body(Side::Opponent).life) as u32 * POINTS_PER_DAMAGE,
            life: if_won(self.body(Side::Player).life as u32 * POINTS_PER_LIFE_KEPT),
            time: if_won(self.seconds_left() * POINTS_PER_SPARE_SECOND),
            prize: if_won((WIN_POINTS_BY_DIFFICULTY * self.difficulty.get()) as u32),
        }
    }

    /// All the points so far.
    pub fn score(&self) -> u32 {
        let Points { damage, life, time, prize } = self.points();
        damage + life + time + prize
    }
}
