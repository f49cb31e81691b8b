//! Every number that sets how the platformer feels. Lengths are in units, times in ticks.

use super::Point;

pub const PIXEL: i32 = 24;
pub const TILE: i32 = 16 * PIXEL;
pub const ROWS: usize = 14;

pub const HALF_WIDTH: i32 = 5 * PIXEL;
pub const HEIGHT: i32 = 14 * PIXEL;
/// The hurtbox is smaller than the body, so that a graze is forgiven.
pub const HURT_HALF_WIDTH: i32 = 3 * PIXEL;
pub const HURT_HEIGHT: i32 = 11 * PIXEL;

/// Every sideways speed and distance is a multiple of this, so a tap can reach any standing place.
pub const ACCELERATION: i32 = 8;
pub const BRAKING: i32 = 16;
pub const RUN_SPEED: i32 = 56;

pub const GRAVITY: i32 = 12;
pub const MAX_FALL: i32 = 124;
/// Gravity is halved at less than this speed while the button is held.
pub const APEX_SPEED: i32 = 32;
pub const COYOTE_TIME: u8 = 6;
pub const JUMP_BUFFER: u8 = 5;
pub const CORNER_CORRECTION: i32 = TILE / 2;

/// A launch keeps its speed for `least` ticks, and for up to `most` while the button is held.
pub struct Launch {
    pub speed: i32,
    pub least: u8,
    pub most: u8,
}

pub const JUMP: Launch = Launch { speed: 84, least: 2, most: 12 };
pub const STOMP: Launch = Launch { speed: 84, least: 6, most: 12 };
pub const SPRING: Launch = Launch { speed: 150, least: 11, most: 11 };

pub const SPIKE_HEIGHT: i32 = 6 * PIXEL;
/// How far the runner's middle must be from a tile of spikes.
pub const SPIKE_REACH: i32 = PIXEL;
pub const SPRING_HEIGHT: i32 = 8 * PIXEL;

/// Every enemy's motion repeats after this long, so waiting brings any timing round again.
pub const PERIOD: i32 = 240;
/// Each column runs this far ahead of the one before, so that neighbours move as a wave.
pub const PHASE_PER_COLUMN: i32 = 17;
pub const ENEMY_HALF_WIDTH: i32 = 6 * PIXEL;
pub const ENEMY_HEIGHT: i32 = 10 * PIXEL;
/// In tiles from an enemy's post.
pub const WALK_RANGE: i32 = 3;
pub const HOVER_RANGE: i32 = 1;
pub const SHOT_RANGE: i32 = 6;
pub const SHOT_SPEED: i32 = 36;
pub const LEAP_TIME: i32 = 76;

pub const SEGMENTS: usize = 5;
pub const SEGMENT_COLUMNS: usize = 28;
/// Under the graph's own directors. The scale gives more at its easy end, and fewer at the other.
pub const HEARTS: u8 = 3;
pub const TIME_LIMIT_SECONDS: u32 = 120;
/// From losing a heart to standing at the last pennant again.
pub const DOWN_TIME: u8 = 32;
/// B must be held this long to go back to it, so that a slip of the thumb costs nothing.
pub const GIVE_UP_HOLD: u8 = 40;
/// In tiles. Every screen shows at least this far ahead, and bots plan no farther.
pub const SIGHT: i32 = 12;

pub const COIN_POINTS: u32 = 10;
pub const STOMP_POINTS: u32 = 50;
pub const GUARDIAN_POINTS: u32 = 150;
pub const PRIZE_POINTS: u32 = 500;
pub const HEART_POINTS: u32 = 100;
pub const POINTS_PER_SPARE_SECOND: u32 = 2;
/// The flag pays this much more at the top of the scale than at the bottom.
pub const FLAG_POINTS_BY_DIFFICULTY: f64 = 600.0;

/// A proof must survive any one press or release coming this many ticks early or late.
pub const PROOF_SLACK: i32 = 2;

/// A level's *strain* at each tenth of the scale: the mean odds that bots fail its segments, over
/// what its hearts can bear.
pub const STRAIN: [f64; 11] =
    [0.008, 0.046, 0.08, 0.117, 0.162, 0.232, 0.342, 0.517, 0.78, 1.22, 2.0];
/// With one to five hearts, the mean number of mishaps that leaves one 70% of the time.
pub const MATCHED_MISHAPS: [f64; 5] = [0.36, 1.1, 1.91, 2.76, 3.63];
/// What they can bear. Only experts get one heart, and the odds overstate their risk.
pub const BEARABLE: [f64; 5] = {
    let [_, two, three, four, five] = MATCHED_MISHAPS;
    [0.66, two, three, four, five]
};
/// The scale takes a heart away at each of these points.
pub const HEART_STEPS: [f64; 4] = [0.12, 0.41, 0.76, 0.91];
pub const SCENERY_STEPS: [f64; 3] = [0.22, 0.45, 0.7];
/// Each segment's share of that mean: a warm-up, a peak, a rest and a finale.
pub const PACING: [f64; SEGMENTS] = [0.8, 1.0, 1.2, 0.8, 1.2];

/// Half its width, and its height.
pub const PRIZE_SIZE: Point = Point { x: 8 * PIXEL, y: TILE };

pub mod raft {
    use super::{PIXEL, TILE};

    pub const HALF_WIDTH: i32 = 3 * TILE / 2;
    /// At each end of its path.
    pub const PAUSE: i32 = 20;
    /// In tiles.
    pub const LIFT_RANGE: i32 = 3;
    /// Feet this far below its top still get on.
    pub const STEP_UP: i32 = 3 * PIXEL;
}

pub mod wind {
    pub const LIFT: i32 = 22;
    /// How fast it carries the runner up: by itself, and while jump is held.
    pub const SPEED: i32 = 48;
    pub const HELD_SPEED: i32 = 104;
}

pub mod ice {
    pub const SPEED: i32 = 80;
    /// The ticks between changes of speed: with a direction held, and with none.
    pub const PUSHING_TICKS: u8 = 2;
    pub const COASTING_TICKS: u8 = 5;
}

/// From when it is first stood on.
pub mod ledge {
    pub const FALLS_AFTER: i32 = 28;
    pub const RETURNS_AFTER: i32 = 150;
}

pub mod chase {
    /// A pursuer never falls farther behind.
    pub const LONGEST_LEAD: i32 = 8 * super::TILE;
    pub const HEAD_START: u8 = 70;
    /// It is this many times slower while the runner is on a climb.
    pub const CLIMB_SLOWING: i32 = 4;
}

/// Times here are in a guardian's beats.
pub mod duel {
    use super::{PIXEL, Point, TILE};

    /// An upright phone shows a whole lair.
    pub const LAIR_COLUMNS: i32 = 14;
    /// How far from the middle an attack begins.
    pub const REACH: i32 = 9 * TILE / 2;
    pub const SIXTEENTHS: i32 = 16;

    #[derive(Clone, Copy)]
    pub struct Turn {
        pub warning: i32,
        pub attack: i32,
        pub rest: i32,
    }

    impl Turn {
        pub fn beats(self) -> i32 {
            self.warning + self.attack + self.rest
        }
    }

    pub const DOZER: Turn = Turn { warning: 0, attack: 0, rest: 240 };
    pub const BEETLE_KING: Turn = Turn { warning: 70, attack: 90, rest: 95 };
    pub const CONDOR: Turn = Turn { warning: 60, attack: 100, rest: 150 };
    pub const DRAKE: Turn = Turn { warning: 70, attack: 70, rest: 90 };
    pub const CONDOR_HEIGHT: i32 = 9 * TILE / 2;
    pub const DRAKE_HEIGHT: i32 = 6 * TILE;

    /// Half its width, and its height.
    pub const MISSILE_SIZE: Point = Point { x: 3 * PIXEL, y: 7 * PIXEL };
    pub const MISSILE_FLIGHT: i32 = 80;
    pub const MISSILE_GAP: i32 = 14;
    /// A guardian throws one more from each of these tempos on.
    pub const VOLLEY_TEMPOS: [i32; 2] = [16, 21];
}

/// A journey's level opens on the map, which a press closes.
pub const MAP_TIME: u8 = 120;
pub const MAP_CLOSING: u8 = 24;
pub const JOURNEY_TIME_LIMIT_SECONDS: u32 = 180;

/// Pairs are for the bottom and the top of the scale.
pub mod set_piece {
    /// The scale has this many steps, and each step this many layouts, so that all can be proved.
    pub const STEPS: u32 = 20;
    pub const LAYOUTS: u32 = 3;
    pub const TEMPO: (i32, i32) = (10, 26);
    pub const AVALANCHE_PACE: (i32, i32) = (14, 46);
    pub const LAVA_PACE: (i32, i32) = (14, 42);
    /// Each world's segments' odds of failure, over those in its levels. They allow for the rest.
    pub const SEGMENT_SHARES: [f64; 4] = [1.4, 0.8, 0.8, 0.7];
}

/// Meeting a wall this fast is a bump.
pub const BUMPING_SPEED: i32 = 40;
pub const LONGEST_FLIGHT: usize = 150;

/// Biemer's directors may step from a segment to one whose share of failures is higher by this
/// much, plus this share of its own.
pub const GENTLE_RISE: (f64, f64) = (0.03, 0.1);
