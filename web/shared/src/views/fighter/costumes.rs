//! What each fighter looks like.

use super::limbs::Coat;

pub struct Costume {
    pub head: &'static str,
    pub trunk: Coat,
    pub limbs: Coat,
    pub chest: Coat,
    pub trousers: Coat,
    pub gloves: Coat,
    pub belt: Coat,
    pub tail: Tail,
    pub headband: Option<Coat>,
    pub bulk: f32,
}

pub struct Tail {
    /// As a share of the tiger's.
    pub length: f32,
    /// At each joint.
    pub radii: [f32; 4],
    pub coat: Coat,
    pub tip: Coat,
}

macro_rules! costumes {
    ($($name:ident $head:literal $trunk:literal $limbs:literal $chest:literal $trousers:literal
       $gloves:literal $belt:literal $bulk:literal $headband:expr,
       $length:literal $radii:tt $coat:literal $tip:literal;)+) => {
        $(pub static $name: Costume = Costume {
            head: $head, trunk: $trunk, limbs: $limbs, chest: $chest, trousers: $trousers,
            gloves: $gloves, belt: $belt, bulk: $bulk, headband: $headband,
            tail: Tail { length: $length, radii: $radii, coat: $coat, tip: $tip },
        };)+
    };
}

costumes! {
    //       head            trunk  limbs  chest trousers gloves belt bulk headband   tail
    TIGER    "ring.tiger"    "yobD" "yobD" "ww5" "cCn" "cCn" "ww5" 1.0  Some("CCn"), 1.0  [1.6, 1.6, 1.7, 1.8] "yobD" "BDD";
    WOLF     "ring.wolf"     "543"  "543"  "ww5" "prR" "prR" "wyY" 0.96 None,        1.0  [1.5, 3.0, 3.6, 1.2] "543"  "ww5";
    BULL     "ring.bull"     "tbB"  "tbB"  "stb" "pvV" "wyY" "wyY" 1.22 None,        1.0  [1.0, 0.9, 0.9, 2.2] "tbB"  "BDD";
    HARE     "ring.hare"     "wst"  "wst"  "ww5" "gGh" "prR" "wyY" 0.86 None,        0.3  [2.0, 2.6, 3.6, 3.6] "ww5"  "ww5";
    PANDA    "ring.panda"    "ww5"  "321"  "ww5" "pPR" "prR" "gGh" 1.16 None,        0.25 [1.6, 2.0, 2.4, 2.4] "321"  "321";
    RACCOON  "ring.raccoon"  "tbB"  "tbB"  "ww5" "vV1" "prR" "wyY" 0.92 None,        1.15 [1.8, 3.4, 3.8, 2.0] "stbD" "BDD";
    ROBOT    "ring.robot"    "yYb"  "5432" "321" "rR1" "prR" "ww5" 1.0  None,        0.5  [1.0, 1.0, 1.0, 3.2] "543"  "wyY";
    ELEPHANT "ring.elephant" "pvV"  "pvV"  "ppP" "prR" "wyY" "wyY" 1.2  None,        0.7  [0.9, 0.8, 0.8, 1.6] "pvV"  "211";
    OWL      "ring.owl"      "tbB"  "tbB"  "sst" "CnN" "prR" "wyY" 1.08 None,        0.5  [2.0, 2.8, 3.4, 3.0] "tbB"  "stb";
    PARROT   "ring.parrot"   "gGh"  "gGh"  "wyY" "vV1" "prR" "ww5" 0.9  None,        1.15 [2.2, 2.4, 2.0, 1.2] "prR"  "cCn";
}
