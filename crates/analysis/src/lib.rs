//! Models and statistics for studies of difficulty. Pure: no clock, file or global state.

mod correlation;
pub mod rating;

pub use correlation::correlation;
