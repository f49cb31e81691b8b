//! Fits a game's [`Profile`] to its players' attempts.
//!
//! The log odds of a win are `skill + learning × ln(1 + earlier attempts) − difficulty`. Skills are
//! normal and drift, and each level's difficulty is drawn towards the others'. A margin, a share
//! of challenges passed or a game's own reading counts only as far as it helps to predict later wins.
//!
//! ```
//! use tightrope_adapt::{Adaptive, Margin, Options, calibration::*};
//! use tightrope_determinism::Seed;
//!
//! let mut attempts = Attempts::default();
//! for player in ["ann", "bo", "cy"] {
//!     for (order, level, won) in [(1.0, "cave", false), (2.0, "meadow", true)] {
//!         let (level, margin) = (Played::Level(level), Margin::nearest(0.0));
//!         let (challenges, readings) = ((0, 0), &[]);
//!         attempts.add(Attempt { player, order, level, won, margin, challenges, readings })?;
//!     }
//! }
//! let profile = calibrate(attempts, Seed::new(1))?.profile;
//! assert_eq!(Adaptive::with(Options::from_profile(profile))?.id(), Some("meadow"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempts;
mod fit;
mod likelihood;
mod minimise;
mod parameters;
mod pooling;
mod validation;
mod write;

use serde::Serialize;
use serde_json::json;
use tightrope_determinism::Seed;

use self::write::{Written, write};
pub use self::{
    attempts::{Attempt, Attempts, AttemptsError, Played},
    validation::{Bin, HeldOut},
};
use crate::{Profile, profile::readings};

/// A level with fewer attempts than this has too little data.
pub const FEW_ATTEMPTS: u32 = 20;
/// A level is out of order if an earlier one is harder by this many standard errors.
const CLEAR_GAP: f64 = 3.0;

/// A profile, and what was found in fitting it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calibration {
    /// Fitted to every player.
    pub profile: Profile,
    /// How many players there are.
    pub players: u32,
    /// One for each of the profile's levels.
    pub levels: Vec<LevelNotes>,
    /// The rise in difficulty from one end of the designer's scale to the other, if there is one.
    pub rise: Option<f64>,
    /// The standard deviation of the levels' difficulties, round that line or else round their mean.
    pub scatter: f64,
    /// One for each kind of reading that the attempts have.
    pub readings: Vec<Trust>,
    /// `None` if there is only one player.
    pub held_out: Option<HeldOut>,
}

/// What the attempts at one level show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelNotes {
    /// How many there are.
    pub attempts: u32,
    /// How many were won.
    pub wins: u32,
    /// The number of a level that is lower on the designer's scale, and clearly harder.
    pub easier_than: Option<usize>,
}

/// How far one kind of reading is trusted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trust {
    /// `loss_margin`, `win_margin`, `loss_challenges`, `win_challenges`, or the game's own name for it.
    pub kind: String,
    /// How many attempts have one.
    pub attempts: u32,
    /// Whether it helps to predict wins. If not, `flow` passes over it.
    pub trusted: bool,
    /// How much it narrows the estimate of skill, in results of even rounds.
    pub worth: f64,
}

/// Fits a profile, and tests the fit on held-out players. The `seed` deals them into folds, and has
/// no effect on the profile.
pub fn calibrate(attempts: Attempts, seed: Seed) -> Result<Calibration, AttemptsError> {
    let mut about = json!({"simulated": attempts.simulated});
    if let Some(game) = &attempts.game {
        about["game"] = game.as_str().into();
    }
    let data = attempts.sorted()?;
    let players = data.players();
    let written = write(&data, &players, about);
    let mut counts = [0; readings::KINDS];
    for attempt in players.iter().copied().flatten() {
        attempt.readings.each(attempt.won).for_each(|(kind, _)| counts[kind] += 1);
    }
    let trust = |(kind, name): (usize, &str)| {
        let reading = written.profile.readings[kind];
        let (trusted, worth) = (reading != Default::default(), 4.0 * reading.weight);
        Trust { kind: name.to_owned(), attempts: counts[kind], trusted, worth }
    };
    let kinds = readings::names(&data.own_readings).enumerate();
    Ok(Calibration {
        players: players.len() as u32,
        levels: (0..written.counts.len()).map(|level| notes(&written, level)).collect(),
        rise: data.scale.as_ref().map(|_| written.rise),
        scatter: written.scatter,
        readings: kinds.map(trust).filter(|it| it.attempts > 0).collect(),
        held_out: validation::hold_out(&data, seed),
        profile: written.profile,
    })
}

fn notes(Written { profile, counts, variances, .. }: &Written, at: usize) -> LevelNotes {
    let (levels, [attempts, wins]) = (&profile.levels, counts[at]);
    let lower = (0..at).filter(|other| levels[*other].scale < levels[at].scale);
    let gaps = lower.filter(|other| attempts > 0 && counts[*other][0] > 0).map(|other| {
        let gap = levels[other].difficulty - levels[at].difficulty;
        (gap / (variances[other] + variances[at]).sqrt(), other)
    });
    let clearest = gaps.filter(|it| it.0 > CLEAR_GAP).max_by(|a, b| a.0.total_cmp(&b.0));
    LevelNotes { attempts, wins, easier_than: clearest.map(|(_, other)| other) }
}
