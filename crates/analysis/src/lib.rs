//! From logs to tables, statistics, plots and a report. Pure: no clock, file or global state.

#[cfg(feature = "rating")]
pub mod rating;

// The command and the lab share these. They are not kept stable for other programs.
#[doc(hidden)]
pub mod calibration;
#[doc(hidden)]
pub mod intake;
mod methods;
#[doc(hidden)]
pub mod plot;
#[doc(hidden)]
pub mod publication;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod results;
#[doc(hidden)]
pub mod statistics;
#[doc(hidden)]
pub mod tables;
