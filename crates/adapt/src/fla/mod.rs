//! Fibonacci Level Adjustment (Masyfa, Tolle, Tibyani and Hartono, 2023,
//! doi:10.17083/ijsg.v10i2.586).
//!
//! After each round, [`Classifiers`] turn the player's [`Behaviour`] into a [`Profile`]: a class
//! on each of three cognitive and three motivational factors. Each [`Table`] pairs one factor of
//! either kind and gives a step from -2 to +2, which moves some of the game's attributes along
//! their [`Ladder`]s.
//!
//! ```
//! use tightrope_adapt::fla::{Class, Growth, Ladder, Profile, Rungs, Table};
//!
//! let rungs = Rungs { start: 13, least: 5, cap: 117.0, ..Rungs::default() };
//! let mut size = Ladder::new(rungs, Growth::Fibonacci)?;
//! size.climb(Table::ExpertiseAndEffort.step(&Profile::from_fn(|_| Class::High)));
//! assert_eq!(size.value(), 34.0);
//! # Ok::<(), tightrope_adapt::fla::LadderError>(())
//! ```

mod behaviour;
mod classifiers;
mod ladder;
mod profile;
mod training;

pub use behaviour::{Behaviour, Derived, Input};
pub use classifiers::Classifiers;
pub use ladder::{Growth, Ladder, LadderError, Rungs};
pub use profile::{Bank, Class, Factor, PerFactor, Profile, Table};
pub use training::{Example, Trained, TrainingError, accuracy, train};
