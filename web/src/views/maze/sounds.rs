use crate::sound::{
    Sound,
    Wave::{Noise, Saw, Square, Triangle},
};

pub static STEPS: [Sound; 2] = [
    Sound::new("left foot", Triangle, 0.07, &[(50, 40, 35)]),
    Sound::new("right foot", Triangle, 0.07, &[(53, 43, 35)]),
];
pub static DIAMOND: Sound =
    Sound::new("diamond", Triangle, 0.25, &[(84, 84, 50), (88, 88, 50), (91, 91, 150)]);
pub static LAST_DIAMOND: Sound = Sound::new(
    "last diamond",
    Triangle,
    0.28,
    &[(84, 84, 50), (88, 88, 50), (91, 91, 50), (96, 96, 80), (100, 100, 260)],
);
pub static MAP: Sound = Sound::new("map", Noise, 0.07, &[(112, 120, 50), (116, 122, 90)]);
pub static SWING: Sound = Sound::new("swing", Noise, 0.1, &[(96, 122, 120)]);
pub static THUMP: Sound = Sound::new("thump", Square, 0.2, &[(55, 28, 120)]);
pub static SQUEAL: Sound = Sound::new("squeal", Saw, 0.1, &[(78, 88, 70), (88, 66, 200)]);
pub static OINK: Sound = Sound::new("oink", Saw, 0.13, &[(44, 54, 70), (50, 60, 90)]);
pub static GROWL: Sound = Sound::new("growl", Saw, 0.11, &[(36, 48, 170)]);
pub static OUCH: Sound = Sound::new("ouch", Noise, 0.26, &[(100, 62, 200)]);
pub static LIFE_LOST: Sound =
    Sound::new("life lost", Square, 0.11, &[(72, 70, 110), (67, 65, 110), (60, 48, 260)]);
pub static COUNTDOWN: Sound = Sound::new("countdown", Square, 0.06, &[(81, 81, 60)]);
pub static FANFARE: Sound = Sound::new(
    "fanfare",
    Square,
    0.1,
    &[(67, 67, 90), (72, 72, 90), (76, 76, 90), (79, 79, 160), (76, 76, 80), (84, 84, 420)],
);
pub static LAMENT: Sound = Sound::new(
    "lament",
    Triangle,
    0.32,
    &[(63, 63, 180), (62, 62, 180), (58, 58, 180), (55, 50, 480)],
);
