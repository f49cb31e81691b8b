use crate::sound::{
    Sound,
    Wave::{Noise, Saw, Square, Triangle},
};

pub static JUMP: Sound = Sound::new("jump", Square, 0.06, &[(60, 76, 130)]);
pub static LAND: Sound = Sound::new("land", Triangle, 0.16, &[(48, 34, 55)]);
pub static SPRING: Sound = Sound::new("spring", Triangle, 0.3, &[(48, 60, 50), (55, 86, 260)]);
pub static STOMP: Sound = Sound::new("stomp", Square, 0.12, &[(58, 40, 50), (70, 82, 90)]);
/// A row of coins climbs a chord.
pub static COINS: [Sound; 3] = [
    Sound::new("low coin", Triangle, 0.2, &[(81, 81, 35), (86, 86, 130)]),
    Sound::new("middle coin", Triangle, 0.2, &[(85, 85, 35), (90, 90, 130)]),
    Sound::new("high coin", Triangle, 0.2, &[(88, 88, 35), (93, 93, 130)]),
];
pub static PENNANT: Sound = Sound::new("pennant", Triangle, 0.2, &[(74, 74, 70), (81, 81, 170)]);
pub static SPLASH: Sound = Sound::new("splash", Noise, 0.2, &[(84, 110, 60), (116, 80, 320)]);
pub static YELP: Sound = Sound::new("yelp", Saw, 0.13, &[(80, 88, 50), (84, 55, 220)]);
pub static HURRY: Sound = Sound::new("hurry", Square, 0.06, &[(86, 86, 50)]);
pub static FLAG: Sound = Sound::new(
    "flag",
    Square,
    0.09,
    &[(74, 74, 80), (78, 78, 80), (81, 81, 80), (83, 83, 130), (81, 81, 70), (86, 86, 380)],
);
pub static GAME_OVER: Sound =
    Sound::new("game over", Triangle, 0.3, &[(69, 69, 150), (65, 65, 150), (62, 56, 450)]);
