use crate::sound::{
    Sound,
    Wave::{self, Noise, Saw, Square, Triangle},
};

const fn sound(
    name: &'static str,
    wave: Wave,
    volume: f64,
    notes: &'static [(u8, u8, u16)],
) -> Sound {
    Sound { name, wave, volume, notes }
}

pub static STEPS: [Sound; 2] = [
    sound("left foot", Triangle, 0.07, &[(50, 40, 35)]),
    sound("right foot", Triangle, 0.07, &[(53, 43, 35)]),
];
pub static DIAMOND: Sound =
    sound("diamond", Triangle, 0.25, &[(84, 84, 50), (88, 88, 50), (91, 91, 150)]);
pub static LAST_DIAMOND: Sound = sound(
    "last diamond",
    Triangle,
    0.28,
    &[(84, 84, 50), (88, 88, 50), (91, 91, 50), (96, 96, 80), (100, 100, 260)],
);
pub static MAP: Sound = sound("map", Noise, 0.07, &[(112, 120, 50), (116, 122, 90)]);
pub static SWING: Sound = sound("swing", Noise, 0.1, &[(96, 122, 120)]);
pub static THUMP: Sound = sound("thump", Square, 0.2, &[(55, 28, 120)]);
pub static SQUEAL: Sound = sound("squeal", Saw, 0.1, &[(78, 88, 70), (88, 66, 200)]);
pub static OINK: Sound = sound("oink", Saw, 0.13, &[(44, 54, 70), (50, 60, 90)]);
pub static GROWL: Sound = sound("growl", Saw, 0.11, &[(36, 48, 170)]);
pub static OUCH: Sound = sound("ouch", Noise, 0.26, &[(100, 62, 200)]);
pub static LIFE_LOST: Sound =
    sound("life lost", Square, 0.11, &[(72, 70, 110), (67, 65, 110), (60, 48, 260)]);
pub static COUNTDOWN: Sound = sound("countdown", Square, 0.06, &[(81, 81, 60)]);
pub static FANFARE: Sound = sound(
    "fanfare",
    Square,
    0.1,
    &[(67, 67, 90), (72, 72, 90), (76, 76, 90), (79, 79, 160), (76, 76, 80), (84, 84, 420)],
);
pub static LAMENT: Sound =
    sound("lament", Triangle, 0.32, &[(63, 63, 180), (62, 62, 180), (58, 58, 180), (55, 50, 480)]);
