//! The papers' experiments. Pure: no clock, file, network or global state.
//!
//! Long jobs run on the caller's rayon threads, and give the same result on any number of them.

// For the command. They are not kept stable for other programs.
#[doc(hidden)]
pub mod anfis;
#[doc(hidden)]
pub mod forge;
#[doc(hidden)]
pub mod hazards;
#[doc(hidden)]
pub mod personas;
#[doc(hidden)]
pub mod profiling;
#[doc(hidden)]
pub mod rating;
#[doc(hidden)]
pub mod survey;
pub mod training;
#[doc(hidden)]
pub mod tricks;

/// Hears how a long job is going.
pub trait Progress: Sync {
    /// A part of the job begins, which has this many steps.
    fn begin(&self, label: &'static str, steps: usize);

    /// So many more steps are done.
    fn advance(&self, steps: usize);
}
