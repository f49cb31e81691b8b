//! Every number that sets how the maze feels. Lengths are in units, times in ticks.

/// Units a tile. One unit a tick is 0.05 tiles a second, the paper's step of speed.
pub const TILE: i32 = 1200;

pub const MIN_GRID: u16 = 5;
pub const MAX_GRID: u16 = 117;
/// Enough branching that looking ahead pays, with corridors long enough to fight in.
pub const WINDING: f64 = 0.5;
pub const CELLS_PER_PIG: u32 = 6;
pub const CELLS_PER_DIAMOND: u32 = 3;
/// Pigs are posted at least this many steps from the start.
pub const SAFE_STEPS: u32 = 8;
/// An even maze is picked from this many.
pub const EVEN_CANDIDATES: u32 = 24;
/// Its blows have one of these forces, in hundredths of the plan's damage.
pub const FORCES: [u32; 8] = [30, 40, 50, 70, 90, 120, 180, 220];

/// In tiles. The lit circle fits the smallest screen, so everyone sees as far as everyone else.
pub const LIGHT_RADIUS: i32 = 7;
pub const TORCH_BASE_TICKS: u32 = 45 * 60;
pub const TORCH_TICKS_PER_CELL: u32 = 36;
/// So the paper's ten stages never take over 35 minutes. An even maze always has this long, since
/// its Pigs supply the danger, and a slow collector should not lose to the clock.
pub const LONGEST_TORCH_TICKS: u32 = 210 * 60;
/// In an even maze, a win with this share of the torch left is as safe as its health makes it. The
/// paper counts time against a player, so in its mazes all of it counts.
pub const AMPLE_TORCH: f64 = 0.2;

pub const TURN_BUFFER: u8 = 10;
pub const SLIDE_AHEAD: i32 = TILE * 5 / 4;
pub const SLIDE_BACK: i32 = TILE * 3 / 4;
pub const PICK_UP_RANGE: i32 = TILE * 2 / 3;
pub const BODY_GAP: i32 = TILE * 3 / 4;

/// Health is counted in 600ths of a point, so that 0.1 points a second is 1 a tick.
pub const HEALTH_POINT: u32 = 600;
pub const FULL_HEALTH: u32 = 100 * HEALTH_POINT;
pub const REGENERATION_DELAY: u32 = 120;
pub const SAFETY_AFTER_HIT: u8 = 45;
pub const SAFETY_AFTER_FALL: u8 = 120;

pub const SWING_BUFFER: u8 = 8;
pub const SWING_WIND_UP: u8 = 4;
pub const SWING_RECOVERY_ON_HIT: u8 = 8;
/// Longer than on a hit, so that hammering blindly leaves the King open.
pub const SWING_RECOVERY_ON_MISS: u8 = 22;
/// After this many misses in a row the King is winded, until he has rested since the last.
pub const MISSES_TO_WIND: u8 = 2;
pub const REST: u8 = 80;
/// Under two tiles, so that no blow reaches through a wall.
pub const HAMMER_REACH: i32 = TILE * 7 / 4;
pub const HIT_STOP: u8 = 4;

pub const PIG_TOUGHNESS: u8 = 2;
pub const PIG_PATROL_RANGE: i32 = TILE * 2;
/// The paper's "three pixels", read as steps along the corridors.
pub const PIG_NOTICE_STEPS: u32 = 3;
pub const PIG_GIVE_UP_STEPS: u32 = 6;
/// In an even maze it gives up when the King is this far from its post, too. Otherwise one that he
/// ran past would harry him to the door, and a maze's chances would hang on all its forks.
pub const PIG_POST_STEPS: u32 = 6;
pub const PIG_ALERT: u8 = 14;
pub const PIG_ATTACK_RANGE: i32 = TILE * 9 / 8;
pub const PIG_REACH: i32 = TILE * 3 / 2;
/// A Pig winds up for as long as it would take to run this far, so fast Pigs strike sooner.
pub const PIG_WIND_UP_LENGTH: i32 = TILE;
pub const PIG_RECOVERY: u8 = 34;
pub const PIG_STUN: u8 = 16;
/// Units a tick for each tick of stun that is left.
pub const PIG_KNOCK_BACK: i32 = 11;
/// Pigs this many tiles from the King, across or down, are out of his light and stand still.
pub const PIG_SLEEP_TILES: i32 = 12;

pub const DIAMOND_POINTS: u32 = 100;
pub const PIG_POINTS: u32 = 50;
pub const TARGET_POINTS_PER_GRID: u32 = 20;
pub const POINTS_PER_SPARE_SECOND: u32 = 5;

/// A diamond this many steps from the King's trail counts as passed close by.
pub const NEARBY_STEPS: usize = 10;
/// Turning back twice within this many steps is one retreat.
pub const WAVER_STEPS: u32 = 3;

/// What counts against an even maze, in proportion to the wins that it costs bots.
pub mod exposure {
    pub const FORK: i32 = 4;
    pub const CORNER: i32 = 1;
    /// The weights of the cell before a post, its own, and the two after it.
    pub const REACH: [i32; 4] = [2, 4, 3, 2];
    /// For each cell by which the route is longer or shorter than is usual for the maze's width.
    pub const PER_ODD_CELL: i32 = 6;

    pub fn usual_cells(grid: u16) -> i32 {
        2 * i32::from(grid) - 12
    }
}

/// The general difficulty scale, from its easy to its hard end. The maze stays small enough to
/// cross in about a minute, and the Pigs supply the danger.
pub mod scale {
    /// How far everything has moved at each tenth of the scale. It lingers where novices start to
    /// lose, since their chances fall fastest.
    pub const WARP: [f64; 11] = [0.05, 0.3, 0.365, 0.43, 0.51, 0.6, 0.69, 0.78, 0.86, 0.93, 1.0];
    pub const WIDTH: (f64, f64) = (9.0, 29.0);
    pub const KING_SPEED: (f64, f64) = (6.0, 7.3);
    pub const PIGS: (f64, f64) = (2.0, 10.8);
    pub const DIAMONDS_PER_GRID: (f64, f64) = (0.4, 0.56);
    pub const REGENERATION: (f64, f64) = (1.5, 0.4);
    pub const PIG_SPEED: (f64, f64) = (2.0, 6.85);
    /// How many blows all his lives can take, for each Pig. It falls geometrically.
    pub const BLOWS_A_PIG: (f64, f64) = (7.0, 0.25);
    /// One more Pig is worth more than its share of the blows. Where their number is rounded up or
    /// down, the blows follow by this power, which keeps steps out of the scale.
    pub const FOR_ROUNDING: f64 = 0.8;
    /// He has one more life for each of these that the blows exceed.
    pub const BLOWS_FOR_A_LIFE: [f64; 2] = [5.0, 11.0];
}

/// The paper's scale of levels, from width 5 to width 117.
pub mod levels {
    pub const KING_SPEED: (f64, f64) = (6.0, 7.5);
    pub const PIGS_PER_GRID: (f64, f64) = (0.15, 0.65);
    pub const DIAMONDS_PER_GRID: (f64, f64) = (0.4, 0.9);
    pub const REGENERATION: (f64, f64) = (4.0, 1.2);
    pub const PIG_DAMAGE: (f64, f64) = (10.0, 38.0);
    pub const EXTRA_LIVES: (f64, f64) = (2.0, 0.6);
    pub const PIG_SPEED: (f64, f64) = (1.8, 5.8);
}
