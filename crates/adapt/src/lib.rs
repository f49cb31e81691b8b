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
//! # The papers' methods
//!
//! Each keeps an interface of its own.
//!
//! | Modules | From |
//! |---|---|
//! | [`fla`], [`lvq`] | Masyfa, Tolle, Tibyani and Hartono, "Fibonacci Level Adjustment for Optimizing Player's Performance and Engagement" |
//! | [`mdp`] | Biemer, "Dynamic Difficulty Adjustment via Procedural Level Generation Guided by a Markov Decision Process for Platformers and Roguelikes" |
//! | [`grading`], [`anfis`], [`perceptron`], [`fitting`] | Sutanto and Suharjito, "Dynamic Difficulty Adjustment in Game Based on Type of Player with ANFIS Method" |
//! | [`metrics`], [`hamlet`], [`learning::scripting`], and [`tracking`] and [`changes`] to adjust a game during play | Sepulveda, Besoain and Barriga's survey, "Exploring Dynamic Difficulty Adjustment in Videogames" |
//! | [`engagement`], [`preference`], [`uct`], [`self_organising`] and [`signal`], with [`network`] | The five other papers in that survey's Table I. Each module names its own |
//! | [`learning::q`], [`learning::challenge`], [`learning::genetic`] | Andrade, Ramalho, Gomes and Corruble, "Dynamic Game Balancing: an Evaluation of User Satisfaction" |

mod adaptive;
pub mod anfis;
pub mod calibration;
pub mod changes;
mod director;
pub mod directors;
pub mod engagement;
pub mod fitting;
pub mod fla;
pub mod grading;
pub mod hamlet;
pub mod learning;
pub mod lvq;
pub mod mdp;
mod message;
pub mod metrics;
pub mod network;
pub mod perceptron;
pub mod preference;
mod profile;
mod scale;
pub mod self_organising;
mod settings;
pub mod signal;
pub mod tracking;
mod type_names;
pub mod uct;

pub use adaptive::{Adaptive, AdaptiveError, Guess, LevelName, Options, Repeat, Report, Terms};
pub use director::{Challenge, Decision, Director, DirectorKind, Outcome};
pub use message::{Message, Reason};
pub use profile::{Profile, ProfileError, ProfileLevel, SkillModel};
pub use scale::{Difficulty, Margin, RangeError, Share, Skill};
pub use settings::{Settings, SettingsError};
