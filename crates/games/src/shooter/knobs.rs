use std::ops::{Index, IndexMut, RangeInclusive};

use serde::{Deserialize, Serialize};
use tightrope_adapt::Difficulty;

use super::tuning::SCALE;
use crate::curve::{place_of, through};

macro_rules! knobs {
    ($($(#[$doc:meta])* $variant:ident $field:ident $range:expr,)+) => {
        /// One of the [`Knobs`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Knob {
            $($(#[$doc])* $variant,)+
        }

        /// All that makes a stage hard. An enemy keeps those that were in force when it arrived.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[non_exhaustive]
        pub struct Knobs {
            $($(#[$doc])* pub $field: i32,)+
        }

        impl Knob {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),+];

            /// The values that the rules can cope with.
            pub(super) fn range(self) -> RangeInclusive<i32> {
                match self { $(Self::$variant => $range,)+ }
            }

            pub(super) fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($field),)+ }
            }
        }

        impl Index<Knob> for Knobs {
            type Output = i32;

            fn index(&self, knob: Knob) -> &i32 {
                match knob { $(Knob::$variant => &self.$field,)+ }
            }
        }

        impl IndexMut<Knob> for Knobs {
            fn index_mut(&mut self, knob: Knob) -> &mut i32 {
                match knob { $(Knob::$variant => &mut self.$field,)+ }
            }
        }
    };
}

knobs! {
    /// The enemies in the eight groups together, leaders included.
    Enemies enemies 0..=240,
    /// How often followers fire, in percent.
    FireRate fire_rate 0..=2000,
    /// How often leaders and the General fire, in percent.
    LeaderRate leader_rate 0..=2000,
    /// In percent.
    BulletSpeed bullet_speed 25..=300,
    /// The percentage of shots and fans that are aimed at the owl.
    Aim aim 0..=100,
    /// The bullets in a leader's fan, in tenths. A ring has twice as many.
    Volley volley 10..=200,
    /// What a hit costs, in percent.
    Damage damage 0..=1000,
    /// The hearts granted in this stage. Each falls from the next enemy to be beaten.
    HealthDrops health_drops 0..=2,
}

impl Knobs {
    pub(super) fn at(difficulty: Difficulty) -> Self {
        let mut knobs = SCALE[0];
        for knob in Knob::ALL.iter().copied() {
            let knots = SCALE.map(|row| f64::from(row[knob]));
            knobs[knob] = through(&knots, difficulty.get()).round() as i32;
        }
        knobs
    }

    /// Where the scale has about as many bullets in the air.
    pub(super) fn difficulty(self) -> Difficulty {
        Difficulty::nearest(place_of(&SCALE.map(Self::fire), self.fire()))
    }

    /// Followers and leaders fire about equal shares in the middle of the scale.
    fn fire(self) -> f64 {
        f64::from((self.enemies - 8).max(0) * self.fire_rate + self.volley * self.leader_rate)
    }
}
