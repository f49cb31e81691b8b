use crate::sound::{
    Sound,
    Wave::{Noise, Saw, Square, Triangle},
};

/// Each line is a sound's name, wave, volume and notes.
macro_rules! sounds {
    ($($name:ident $wave:ident $volume:literal $notes:expr;)+) => {
        $(pub static $name: Sound = Sound::new(stringify!($name), $wave, $volume, &$notes);)+
    };
}

sounds! {
    LEFT_FOOT Noise 0.05 [(70, 58, 35)];
    RIGHT_FOOT Noise 0.05 [(74, 62, 35)];
    WAIT Triangle 0.1 [(62, 62, 45)];
    BUMP Triangle 0.2 [(43, 36, 70)];
    SWISH Noise 0.08 [(104, 124, 70)];
    HIT Square 0.15 [(60, 36, 80)];
    SLAIN Saw 0.12 [(64, 70, 50), (62, 34, 190)];
    WOKE Square 0.06 [(69, 69, 40), (76, 81, 90)];
    HURT Saw 0.2 [(74, 60, 60), (62, 40, 170)];
    TWANG Triangle 0.14 [(90, 62, 90)];
    FIRE Noise 0.08 [(78, 96, 70), (96, 72, 150)];
    FLUTTER Noise 0.025 [(92, 88, 25), (96, 90, 25)];
    STOMP Square 0.16 [(40, 22, 170)];
    SPIKES Saw 0.025 [(96, 104, 45)];
    KEY Triangle 0.28 [(79, 79, 70), (83, 83, 70), (86, 86, 70), (91, 91, 280)];
    COIN Square 0.06 [(88, 88, 45), (93, 93, 130)];
    MUNCH Noise 0.13 [(76, 66, 60), (80, 68, 60), (74, 62, 80)];
    FIND Triangle 0.24 [(74, 74, 60), (81, 81, 60), (86, 86, 170)];
    THUNDER Noise 0.3 [(126, 110, 70), (100, 48, 420)];
    GULP Triangle 0.26 [(55, 67, 80), (59, 71, 80), (67, 84, 200)];
    FREEZE Triangle 0.18 [(103, 103, 50), (98, 98, 50), (101, 101, 50), (94, 94, 300)];
    BOOM Noise 0.4 [(76, 30, 520)];
    DISCOVERY Triangle 0.14 [(50, 50, 110), (57, 57, 240)];
    SNEAKED Triangle 0.2 [(69, 69, 50), (72, 72, 50), (75, 76, 160)];
    RATTLE Square 0.07 [(52, 50, 40), (55, 52, 40), (48, 45, 90)];
    GATE Saw 0.11 [(33, 38, 160), (36, 41, 160), (40, 45, 300)];
    DESCENT Square 0.09 [(86, 86, 80), (81, 81, 80), (78, 78, 80), (74, 74, 80), (81, 81, 110), (86, 86, 400)];
    DIRGE Triangle 0.3 [(57, 57, 200), (53, 53, 200), (52, 52, 200), (45, 44, 460)];
}
