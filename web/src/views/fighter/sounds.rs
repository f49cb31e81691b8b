use crate::sound::{
    Sound,
    Wave::{Noise, Saw, Square, Triangle},
};

pub static JUMP: Sound = Sound::new("jump", Triangle, 0.14, &[(48, 64, 120)]);
pub static LAND: Sound = Sound::new("land", Triangle, 0.18, &[(44, 32, 60)]);
pub static THUD: Sound = Sound::new("thud", Triangle, 0.45, &[(46, 26, 190)]);
pub static SWISH: Sound = Sound::new("swish", Noise, 0.06, &[(100, 122, 80)]);
pub static WIND_UP: Sound = Sound::new("wind up", Saw, 0.06, &[(45, 60, 170)]);
pub static SMACK: Sound = Sound::new("smack", Noise, 0.26, &[(108, 70, 90)]);
pub static CRUNCH: Sound = Sound::new("crunch", Noise, 0.32, &[(104, 76, 50), (84, 48, 190)]);
pub static BLOCK: Sound = Sound::new("block", Square, 0.08, &[(84, 79, 25), (60, 55, 50)]);
pub static KINDLE: Sound = Sound::new("kindle", Triangle, 0.16, &[(52, 84, 320)]);
pub static FIRE: Sound = Sound::new("fire", Noise, 0.16, &[(112, 78, 340)]);
pub static FIZZLE: Sound = Sound::new("fizzle", Saw, 0.08, &[(62, 40, 160)]);
pub static HURRY: Sound = Sound::new("hurry", Square, 0.06, &[(81, 81, 60)]);
pub static BELL: Sound =
    Sound::new("bell", Triangle, 0.3, &[(93, 93, 170), (93, 93, 170), (93, 93, 650)]);
