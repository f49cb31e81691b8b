//! Sutanto and Suharjito's scheme: two networks turn the enemies defeated and the damage taken in a
//! stage into a [`Grade`] from 1 to 5, which sets the next stage and classes the player.
//!
//! ```
//! use tightrope_adapt::grading::{Grade, Mode, Networks, PlayerType, Rounding};
//! use tightrope_determinism::Seed;
//!
//! let [normal, hard] = Mode::ALL.map(|mode| mode.train_anfis(&mode.examples(Seed::new(1)), 20));
//! let networks = Networks::new(normal?, hard?);
//! let grade = networks.grade(Grade::NORMAL, 40.0, 0.0);
//! assert_eq!((grade.name(), grade.player_type()), ("Very Hard", Some(PlayerType::Core)));
//! assert_eq!(grade.group_size(5, Rounding::Product), 15);
//! # Ok::<(), tightrope_adapt::fitting::FitError>(())
//! ```

mod grade;
mod tables;

use serde::{Deserialize, Serialize};

pub use self::{
    grade::{Grade, PlayerType, Rounding},
    tables::{Mode, TRENDS},
};
use crate::fitting::Surface;

/// A network of type `N` for each [`Mode`], in a form that names its version when stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Networks<N> {
    format: Format,
    normal: N,
    hard: N,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Format(u32);

impl Format {
    const LATEST: Self = Self(1);
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        let cure = || format!("networks in format {format} need a newer release");
        (Self(format) == Self::LATEST).then_some(Self::LATEST).ok_or_else(cure)
    }
}

impl<N: Surface> Networks<N> {
    /// Pairs two networks whose inputs are kills, then damage.
    pub fn new(normal: N, hard: N) -> Self {
        Self { format: Format::LATEST, normal, hard }
    }

    /// One of the two.
    pub fn of(&self, mode: Mode) -> &N {
        match mode {
            Mode::Normal => &self.normal,
            Mode::Hard => &self.hard,
        }
    }

    /// The grade for the next stage, after one that was `played` with this result.
    pub fn grade(&self, played: Grade, kills: f64, damage: f64) -> Grade {
        Grade::new(self.of(played.mode()).output([kills, damage]))
    }
}
