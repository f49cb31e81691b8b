//! Models and statistics for studies of difficulty. Pure: no clock, file or global state.

mod correlation;
pub mod rating;

pub use correlation::correlation;

/// The mean of `values`, which is NaN if there are none.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let add = |(sum, count): (f64, f64), value: f64| (sum + value, count + 1.0);
    let (sum, count) = values.into_iter().fold((0.0, 0.0), add);
    sum / count
}
