//! The fighter's constants. Lengths are in sixteenths of an inch, and times in ticks.
//! Each move's own figures are in `rules/moves.rs`.

use crate::TICKS_PER_SECOND;

pub const INCH: i32 = 16;
/// How far the ring reaches to either side of its middle.
pub const RING: i32 = 150 * INCH;
pub const OPENING_GAP: i32 = 112 * INCH;
/// Both fighters fit on the narrowest screen.
pub const WIDEST_GAP: i32 = 156 * INCH;
pub const NARROWEST_GAP: i32 = 26 * INCH;

pub const LIFE: i32 = 100;
pub const FIGHT_TICKS: u32 = 90 * TICKS_PER_SECOND;
/// The loser falls for this long before the fight ends.
pub const KNOCKOUT_TICKS: u32 = 44;

pub const HALF_WIDTH: i32 = 12 * INCH;
pub const STANDING_HEIGHT: i32 = 60 * INCH;
pub const CROUCHING_HEIGHT: i32 = 38 * INCH;
/// A jumper's legs are drawn up this far.
pub const TUCK: i32 = 10 * INCH;
/// A limb that has struck can be hit, up to this far from its tip.
pub const LIMB_TIP: i32 = 16 * INCH;

pub const ADVANCE_SPEED: i32 = 24;
pub const RETREAT_SPEED: i32 = 17;
pub const JUMP_SPEED: [i32; 2] = [28, 84];
pub const FALL_SPEED: [i32; 2] = [22, 48];
pub const GRAVITY: i32 = 4;
pub const FRICTION: i32 = 4;
/// The speed at which a hit or a block pushes its target back.
pub const PUSH_SPEED: i32 = 38;
pub const BLOCK_STOP: u32 = 4;
pub const LANDING_TICKS: u32 = 4;
pub const DOWN_TICKS: u32 = 32;

pub const BUFFER_TICKS: u32 = 8;
/// After this many of one move in a row, it does a third of its damage.
pub const FRESH_REPEATS: u32 = 2;
/// The evaluator's damage, in percent.
pub const EVALUATOR_POWER: i32 = 130;

/// One point of mana comes back each tick.
pub const MANA: i32 = 600;
pub const FIREBALL_COST: i32 = 300;
pub const FIREBALL_SPEED: i32 = 44;
pub const FIREBALL_RADIUS: i32 = 6 * INCH;

/// How late opponents and bots see their rival, at best and at worst.
pub const REACTION: (u32, u32) = (12, 30);
/// That of the opponents that are not on the scale.
pub const USUAL_REACTION: u32 = 12;
/// The opponent's strength at even steps along the scale. Few players are as weak as the first.
pub const STRENGTH: [f64; 11] = [0.0, 0.15, 0.25, 0.35, 0.46, 0.57, 0.67, 0.76, 0.845, 0.925, 1.0];
/// At even steps of strength, in thousandths: the share of its ranks that it draws from, and its
/// chance of hesitating.
pub const RANKS: [f64; 6] = [1000.0, 950.0, 800.0, 600.0, 330.0, 130.0];
pub const HESITATION: [f64; 6] = [850.0, 690.0, 520.0, 340.0, 170.0, 0.0];

/// How an opponent on the scale changes a tactic's value within a fight, in points of life.
pub mod hunches {
    pub const PER_LIFE_LOST: f32 = 0.5;
    pub const PER_LIFE_TAKEN: f32 = 0.25;
    /// A blow counts for so many choices before it, each by this share of the next.
    pub const BLAMED: usize = 4;
    pub const FADING: f32 = 0.6;
    /// For each time that it is chosen.
    pub const BOREDOM: f32 = 0.03;
}

/// Hits with a longer lull between them belong to different exchanges.
pub const LULL_TICKS: u32 = 45;
/// The margin is `tanh(this * atanh(life difference / 101))`, which keeps routs apart.
pub const MARGIN_STRETCH: f64 = 1.25;
pub const POINTS_PER_DAMAGE: u32 = 5;
pub const POINTS_PER_LIFE_KEPT: u32 = 3;
pub const POINTS_PER_SPARE_SECOND: u32 = 2;
pub const WIN_POINTS_BY_DIFFICULTY: f64 = 600.0;

/// The opponents that think ahead.
pub mod search {
    /// A budget is the playouts for so many choices, which makes the weak end of the scale fine enough.
    pub const CHOICES_A_BUDGET: u32 = 10;
    pub const LARGEST_BUDGET: u32 = 1000;
    /// One choice's playouts are spread over so many ticks.
    pub const THINKING_TICKS: u32 = 8;
    pub const PLAYOUT_TICKS: u32 = 40;
    /// The gain in life that scores 1.
    pub const FULL_GAIN: f64 = 12.0;
    pub const BELIEVABLE_SCALE: f64 = 10.0;
}

/// An opponent that throws the fight gives up once either side is down to this life, or at this tick.
pub const THROW_AT_LIFE: i32 = 40;
pub const THROW_AT_TICK: u32 = 60 * TICKS_PER_SECOND;
