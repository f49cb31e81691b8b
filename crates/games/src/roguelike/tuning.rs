//! Every number that sets how the roguelike feels. Lengths are in tiles, and times in turns unless
//! they are named as ticks.

/// Only so that every round ends. The page stops a floor's clock long before it is left alone for
/// the first, and the second is the most that a log holds.
pub const IDLE_TICKS: u32 = 20 * 60 * 60;
pub const FLOOR_TICKS: u32 = 60 * 60 * 60 - 60;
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
pub const RESERVE: u32 = 5;

pub const MAX_MONSTERS: usize = 8;
pub const GOBLIN_HEARING: u32 = 3;
pub const OGRE_HEARING: u32 = 2;
pub const OGRE_DAMAGE: u8 = 2;
pub const OGRE_RECOVERY: u8 = 2;
pub const WITCH_RANGE: u32 = 5;
pub const WITCH_RECOVERY: u8 = 3;
pub const BOAR_HEARING: u32 = 4;
pub const WEBS: usize = 3;
pub const WRAITH_RECOVERY: u8 = 2;
pub const FLAMES: u8 = 3;
pub const SPIKE_PERIOD: u8 = 3;

pub const POTION_HEARTS: u8 = 2;
pub const FROST_TURNS: u8 = 7;
pub const BOMB_RANGE: u32 = 3;

/// The turns for which monsters mark nothing.
pub const CLOAK_TURNS: u8 = 3;
pub const SMOKE_TURNS: u8 = 1;
pub const COSH_TURNS: u8 = 2;
pub const HOOK_REACH: u32 = 2;

pub const MOST_OF_AN_ITEM: u8 = 2;
pub const MOST_COINS: u32 = 99;
/// In the order of `Item::ALL`.
pub const PRICES: [u32; 4] = [8, 10, 7, 7];
pub const SNEAKING_COINS: u32 = 1;
pub const STAIRS_COINS: u32 = 3;
pub const DAILY_COINS: u32 = 15;

/// A key lies near the tile this far in from its room's door, and at least the second as far.
pub const KEY_DEPTH: i32 = 8;
pub const LEAST_KEY_DEPTH: u32 = 5;
/// The fewest turns that a route spends between leaving a room and coming back to it.
pub const LEAST_ABSENCE: u32 = 2 * (HALLWAY as u32 + LEAST_KEY_DEPTH);
/// The solver gives up on a way that is longer than this, or after this many positions.
pub const LONGEST_WAY: u32 = 40;
pub const SOLVER_POSITIONS: u32 = 1500;
pub const LONGEST_LAIR_WAY: u32 = 90;
pub const LAIR_POSITIONS: u32 = 200_000;
/// How often bots of every skill try each way, and how often one that overlooks nothing does.
pub const TRIPS: u32 = 18;
pub const CAREFUL_TRIPS: u32 = 18;
/// The turns after which they have failed.
pub const LONGEST_TRIP: u32 = 200;
/// A room needs planning if thinking the second many turns ahead saves hearts over the first.
pub const SHORT_FORESIGHT: u32 = 2;
pub const LONG_FORESIGHT: u32 = 5;

pub const COIN_POINTS: u32 = 25;
pub const KEY_POINTS: u32 = 100;
pub const POINTS_PER_TOUGHNESS: u32 = 20;
pub const POINTS_PER_MONSTER_EVADED: u32 = 30;
pub const POINTS_PER_ROOM: u32 = 50;
pub const WARDEN_POINTS: u32 = 1000;
pub const POINTS_PER_HEART: u32 = 40;

/// The rooms and keys of a floor of each size.
pub const SIZES: [(u8, u8); 12] = [
    (2, 1),
    (3, 2),
    (3, 2),
    (4, 2),
    (4, 2),
    (5, 3),
    (5, 3),
    (6, 3),
    (6, 3),
    (7, 3),
    (8, 3),
    (9, 3),
];
/// The size of a floor that stands alone, at most.
pub const LARGEST: u32 = 9;
/// The size of the floor at each depth of a descent, at difficulty 0 and at 1.
pub const DESCENT_SIZES: [(u32, u32); 9] =
    [(2, 8), (6, 10), (8, 10), (9, 11), (10, 11), (10, 12), (11, 12), (11, 12), (10, 12)];

/// The general difficulty scale.
pub mod scale {
    /// A floor's danger at even steps along the scale.
    pub const DANGER: [f64; 9] = [0.3, 1.3, 2.3, 3.3, 4.4, 5.7, 7.4, 10.2, 14.5];
    /// Each room is drawn from this many that are nearest to the danger wanted.
    pub const CHOICES: usize = 8;
    /// How far a room's danger may stray from an even share of what is left, as a share of it.
    pub const UNEVENNESS: f64 = 0.35;
    /// On a descent, a room seems this much farther from the danger wanted if it has a monster from
    /// a deeper zone, or none that is new in its own.
    pub const TOO_EARLY: f64 = 0.8;
    pub const NOTHING_NEW: f64 = 0.2;
    /// For each heart of danger, each relic asks this share more of the rooms, so that a difficulty
    /// stays about as hard. Relics help most where monsters are thickest.
    pub const PER_RELIC: f64 = 0.018;
    /// A descent's floor has fewer finds than one that stands alone, which is worth this much danger.
    pub const FOR_FEWER_FINDS: f64 = 0.45;
    /// No room is quite harmless, so each that a descent adds takes this much of the danger.
    pub const PER_EXTRA_ROOM: f64 = 0.1;
    /// The share of the last floor's danger that is the lair's.
    pub const LAIR_SHARE: f64 = 0.4;
}
