use super::{Defined, Estimate, need, sample::square, tails::CRITICAL_Z};

/// The share of successes, with Wilson's interval, which stays within 0 and 1.
///
/// ```
/// let share = tightrope_analysis::statistics::proportion(5, 6).unwrap();
/// assert_eq!(format!("{:.3} {:.3} {:.3}", share.value, share.low, share.high), "0.833 0.436 0.970");
/// ```
pub fn proportion(successes: usize, count: usize) -> Defined<Estimate> {
    need(count > 0, "there are no values")?;
    need(successes <= count, "there are more successes than values")?;
    let (value, count) = (successes as f64 / count as f64, count as f64);
    let pull = square(CRITICAL_Z) / count;
    let centre = (value + pull / 2.0) / (1.0 + pull);
    let margin = (pull * value * (1.0 - value) + square(pull) / 4.0).sqrt() / (1.0 + pull);
    let (low, high) = ((centre - margin).clamp(0.0, value), (centre + margin).clamp(value, 1.0));
    Ok(Estimate { value, low, high })
}
