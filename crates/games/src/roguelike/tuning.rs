//! Every number that sets how the roguelike feels. Lengths are in tiles, and times in turns unless
//! they are named as ticks.

/// Only so that every round ends: nobody who is playing comes near it.
pub const FLOOR_TICKS: u32 = 20 * 60 * 60;
pub const FIRST_REPEAT_TICKS: u8 = 15;
pub const REPEAT_TICKS: u8 = 7;
/// A held key stops walking when a marked tile is this close.
pub const ALARM_RANGE: u32 = 2;

/// The lit circle fits the smallest screen, so everyone sees as far as everyone else.
pub const LIGHT_RADIUS: i32 = 7;
pub const HALLWAY: i32 = 3;

pub const HEARTS: u8 = 5;
pub const STAMINA: u32 = 80;
pub const FOOD: u32 = 30;
pub const TURNS_PER_HUNGER_PANG: u32 = 6;
/// Food is laid out for a walk this long, in hundredths of the route, as people fight and stray.
pub const PROVISION: u32 = 150;
/// That walk, and the route itself, never have less stamina than this.
pub const RESERVE: u32 = 8;

pub const MAX_MONSTERS: usize = 8;
pub const GOBLIN_HEARING: u32 = 3;
pub const OGRE_HEARING: u32 = 2;
pub const OGRE_DAMAGE: u8 = 2;
pub const OGRE_RECOVERY: u8 = 2;
pub const WITCH_RANGE: u32 = 5;
pub const WITCH_RECOVERY: u8 = 3;
pub const SPIKE_PERIOD: u8 = 3;

pub const POTION_HEARTS: u8 = 2;
pub const FROST_TURNS: u8 = 7;
pub const BOMB_RANGE: u32 = 3;

/// A key lies near the tile this far in from its room's door, and at least the second as far.
pub const KEY_DEPTH: i32 = 8;
pub const LEAST_KEY_DEPTH: u32 = 5;
/// The fewest turns that a route spends between leaving a room and coming back to it.
pub const LEAST_ABSENCE: u32 = 2 * (HALLWAY as u32 + LEAST_KEY_DEPTH);
/// The solver gives up on a way that is longer than this, or after this many positions.
pub const LONGEST_WAY: u32 = 40;
pub const SOLVER_POSITIONS: u32 = 1500;
/// How often bots try each way, and the turns after which they have failed.
pub const TRIPS: u32 = 100;
pub const LONGEST_TRIP: u32 = 300;

pub const COIN_POINTS: u32 = 25;
pub const KEY_POINTS: u32 = 100;
pub const POINTS_PER_TOUGHNESS: u32 = 20;
pub const POINTS_PER_MONSTER_EVADED: u32 = 30;
pub const POINTS_PER_DEPTH: u32 = 50;
pub const POINTS_PER_HEART: u32 = 40;

/// The rooms and keys of a floor at each depth. Deeper floors are like the last.
pub const SIZES: [(u8, u8); 9] =
    [(2, 1), (3, 2), (3, 2), (4, 2), (4, 2), (5, 3), (5, 3), (6, 3), (6, 3)];

/// The general difficulty scale.
pub mod scale {
    /// A floor's danger at even steps along the scale.
    pub const DANGER: [f64; 9] = [1.0, 3.2, 4.6, 5.8, 7.1, 8.8, 10.8, 13.0, 15.5];
    /// Each room is drawn from this many that are nearest to the danger wanted.
    pub const CHOICES: usize = 8;
    /// How far a room's danger may stray from an even share of what is left, as a share of it.
    pub const UNEVENNESS: f64 = 0.35;
}
