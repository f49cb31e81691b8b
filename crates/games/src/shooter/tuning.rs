//! Every number that sets the feel. Times are in ticks, and lengths in 64ths of a pixel.

use super::Knobs;

pub const PIXEL: i32 = 64;
/// The field is square, and the smallest screen shows all of it.
pub const FIELD: i32 = 240 * PIXEL;

pub const HEALTH: i32 = 80;
pub const SPEED: i32 = 2 * PIXEL;
pub const GLIDE_SPEED: i32 = PIXEL;
pub const OWL_RADIUS: i32 = 2 * PIXEL;
/// How near the owl may come to the field's edge.
pub const OWL_MARGIN: i32 = 10 * PIXEL;
/// A bullet that misses by less than this is a near miss.
pub const GRAZE: i32 = 4 * PIXEL;
pub const SAFETY: u32 = 60;

pub const RELOAD: u32 = 8;
pub const SHOT_SPEED: i32 = 7 * PIXEL;
pub const SHOT_RADIUS: i32 = 3 * PIXEL;
pub const MOST_POWER: u8 = 2;

pub const SCREECH_RECHARGE: u32 = 900;
pub const SCREECH_RADIUS: i32 = 76 * PIXEL;
pub const SCREECH_DAMAGE: i32 = 3;

pub const GROUPS: u32 = 8;
pub const HORNETS_FROM_STAGE: u32 = 2;
pub const GENERAL_FROM_STAGE: u32 = 3;
/// Without a General the groups fire at this percentage, so that those stages are as hard.
pub const EARLY_STAGE_FIRE: i32 = 155;
/// The next wave comes after this long, or sooner if the sky is clear.
pub const WAVE_TICKS: u32 = 290;
pub const GENERAL_TICKS: u32 = 720;
pub const WARNING: u32 = 50;

/// Ticks between shots at a rate of 100%.
pub const FOLLOWER_RELOAD: i32 = 240;
pub const LEADER_RELOAD: i32 = 100;
pub const GENERAL_RELOAD: i32 = 48;
/// No enemy fires from nearer than this.
pub const POINT_BLANK: i32 = 44 * PIXEL;
pub const BULLET_SPEED: i32 = 84;
pub const MOST_BULLETS: usize = 1500;
pub const DIVE_SPEED: i32 = 150;
pub const DIVE_AGE: i32 = 170;
pub const DIVE_WARNING: i32 = 36;
pub const RAM_DAMAGE: i32 = 12;

pub const PICKUP_FALL: i32 = 56;
pub const PICKUP_REACH: i32 = 12 * PIXEL;
pub const MAGNET_REACH: i32 = 44 * PIXEL;
pub const MAGNET_SPEED: i32 = 3 * PIXEL;
pub const HEART_HEALS: i32 = 14;
/// The groups, from 0, whose leaders carry a feather, and a heart.
pub const FEATHER_GROUPS: [u32; 2] = [1, 4];
pub const HEART_GROUP: u32 = 5;

pub const CHAIN_TICKS: u32 = 170;
pub const KILLS_PER_MULTIPLIER: u32 = 4;
pub const MOST_MULTIPLIER: u32 = 9;
pub const FIREFLY_POINTS: u32 = 5;
pub const POINTS_PER_HEALTH: u32 = 5;
pub const CLEAR_POINTS_BY_DIFFICULTY: f64 = 2000.0;

/// The difficulties at which the scenery changes.
pub const SCENERY_STEPS: [f64; 3] = [0.3, 0.5, 0.7];

/// The scale, at difficulties 0, 0.2 and so on. It runs straight between them.
#[rustfmt::skip]
pub const SCALE: [Knobs; 6] = [
    Knobs { enemies:  32, fire_rate:  54, leader_rate:  62, bullet_speed:  80, aim: 34, volley:  20, damage: 100, health_drops: 0 },
    Knobs { enemies:  56, fire_rate: 128, leader_rate: 126, bullet_speed: 101, aim: 53, volley:  44, damage: 100, health_drops: 0 },
    Knobs { enemies:  72, fire_rate: 190, leader_rate: 172, bullet_speed: 115, aim: 60, volley:  62, damage: 100, health_drops: 0 },
    Knobs { enemies:  90, fire_rate: 272, leader_rate: 232, bullet_speed: 131, aim: 65, volley:  84, damage: 100, health_drops: 0 },
    Knobs { enemies: 106, fire_rate: 370, leader_rate: 308, bullet_speed: 147, aim: 69, volley: 110, damage: 100, health_drops: 0 },
    Knobs { enemies: 120, fire_rate: 480, leader_rate: 395, bullet_speed: 162, aim: 72, volley: 138, damage: 100, health_drops: 0 },
];

/// The margin, as fitted to bots: log odds for each unit of the square root of the health that a
/// stage cost, in a win and in a loss, and of its near misses.
pub const HEALTH_STRETCH: (f64, f64) = (0.9, 1.25);
pub const NEAR_MISS_STRETCH: f64 = 4.0;
/// The near misses in a stage that is as often won as lost.
pub const EVEN_NEAR_MISSES: f64 = 6.6;
pub const NEAR_MISS_WEIGHT: f64 = 0.3;

/// The more of the bullets that come near the owl also come close, the worse the player dodges.
pub const NEAR_BULLET: i32 = 24 * PIXEL;
pub const CLOSE_BULLET: i32 = 10 * PIXEL;
