#![doc = include_str!("../README.md")]
//!
//! # Underneath
//!
//! [`Adaptive`] wraps one of the general [`directors`]. A [`Director`] decides how hard the next
//! round is, on a scale from 0 to 1, then observes how it went. The caller owns the loop:
//!
//! ```
//! use tightrope_adapt::{Difficulty, Director, Margin, Outcome, directors::Ramp};
//!
//! let mut director = Ramp::new(Difficulty::new(0.2)?, Difficulty::new(0.1)?);
//! assert_eq!(director.decide(None).difficulty.get(), 0.2);
//! director.observe(&Outcome::new(true, Margin::new(0.5)?));
//! assert_eq!(director.decide(None).difficulty.get(), 0.3);
//! # Ok::<(), tightrope_adapt::RangeError>(())
//! ```
//!
//! A paper's method keeps an interface of its own: see [`fla`], [`lvq`], [`mdp`], [`anfis`] and
//! [`hamlet`]. To adjust a game during play, see [`tracking`] and [`changes`].

mod adaptive;
pub mod anfis;
mod blame;
pub mod changes;
mod director;
pub mod directors;
pub mod fitting;
pub mod fla;
pub mod grading;
pub mod hamlet;
pub mod learning;
pub mod lvq;
pub mod mdp;
pub mod metrics;
pub mod perceptron;
mod scale;
mod settings;
pub mod tracking;

pub use adaptive::{Adaptive, AdaptiveError, Options, Report};
pub use director::{Challenge, Decision, Director, DirectorKind, Outcome};
pub use scale::{Difficulty, Margin, RangeError, Share, Skill};
pub use settings::{Settings, SettingsError};
