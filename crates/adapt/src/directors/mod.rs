//! General directors, which run any game through its difficulty scale.

mod chosen;
mod fixed;
mod ramp;

pub use chosen::Chosen;
pub use fixed::Fixed;
pub use ramp::Ramp;

use crate::{Director, DirectorKind};

/// The registry of general directors.
pub const ALL: &[DirectorKind<dyn Director>] = &[chosen::KIND, ramp::KIND, fixed::KIND];
