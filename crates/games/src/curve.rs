//! Rising curves that are given by their values at even steps from 0 to 1.

use tightrope_determinism::maths::lerp;

/// The curve's value at `place`.
pub fn through(knots: &[f64], place: f64) -> f64 {
    let along = place * (knots.len() - 1) as f64;
    let step = (along as usize).min(knots.len() - 2);
    lerp(knots[step], knots[step + 1], along - step as f64)
}

/// The place at which the curve has `value`. Past either end it runs straight on.
pub fn place_of(knots: &[f64], value: f64) -> f64 {
    let steps = knots.len() - 1;
    let step = knots[1..steps].partition_point(|knot| *knot <= value);
    (step as f64 + (value - knots[step]) / (knots[step + 1] - knots[step])) / steps as f64
}
