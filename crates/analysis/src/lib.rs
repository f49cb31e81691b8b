//! From logs to tables, statistics, plots and a report. Pure: no clock, file or global state.

mod correlation;
mod plot;
#[cfg(feature = "rating")]
pub mod rating;

// The command and the lab share these. They are not kept stable for other programs.
#[doc(hidden)]
pub mod intake;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod results;
#[doc(hidden)]
pub mod statistics;
#[doc(hidden)]
pub mod tables;

pub use correlation::correlation;

/// The mean of `values`, which is NaN if there are none.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let add = |(sum, count): (f64, f64), value: f64| (sum + value, count + 1.0);
    let (sum, count) = values.into_iter().fold((0.0, 0.0), add);
    sum / count
}
