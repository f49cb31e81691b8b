use crate::sound::{
    Sound,
    Wave::{Noise, Saw, Square, Triangle},
};

/// These two never stop, so they are faint.
pub static FIRE: Sound = Sound::new("owl's fire", Triangle, 0.025, &[(88, 74, 45)]);
pub static STRIKE: Sound = Sound::new("strike", Noise, 0.03, &[(112, 100, 25)]);
/// They climb with the chain.
pub static POPS: [Sound; 3] = [
    Sound::new("low pop", Square, 0.06, &[(64, 45, 90)]),
    Sound::new("middle pop", Square, 0.06, &[(69, 50, 90)]),
    Sound::new("high pop", Square, 0.06, &[(76, 57, 90)]),
];
pub static BOOM: Sound = Sound::new("boom", Noise, 0.2, &[(96, 58, 320)]);
pub static GREAT_BOOM: Sound =
    Sound::new("great boom", Noise, 0.26, &[(98, 70, 160), (94, 64, 160), (90, 44, 700)]);
pub static VOLLEY: Sound = Sound::new("volley", Triangle, 0.11, &[(55, 43, 110)]);
pub static DIVE: Sound = Sound::new("dive", Saw, 0.04, &[(62, 50, 300)]);
pub static WARNING: Sound = Sound::new("wave", Triangle, 0.1, &[(69, 69, 70), (69, 69, 110)]);
pub static SIREN: Sound =
    Sound::new("siren", Saw, 0.09, &[(52, 59, 260), (52, 59, 260), (52, 64, 380)]);
pub static HURT: Sound = Sound::new("hoot", Saw, 0.13, &[(72, 79, 60), (76, 52, 240)]);
pub static SCREECH: Sound = Sound::new("screech", Saw, 0.09, &[(84, 98, 90), (99, 80, 380)]);
pub static READY: Sound = Sound::new("ready", Triangle, 0.14, &[(76, 76, 60), (83, 83, 140)]);
pub static FIREFLY: Sound = Sound::new("firefly", Triangle, 0.09, &[(93, 96, 70)]);
pub static GIFT: Sound =
    Sound::new("gift", Triangle, 0.22, &[(72, 72, 55), (76, 76, 55), (79, 79, 55), (84, 84, 190)]);
pub static CLEARED: Sound = Sound::new(
    "cleared",
    Square,
    0.09,
    &[(69, 69, 90), (76, 76, 90), (73, 73, 90), (81, 81, 160), (80, 80, 70), (81, 81, 360)],
);
pub static FALL: Sound = Sound::new("owl's fall", Triangle, 0.3, &[(76, 72, 160), (72, 40, 620)]);
