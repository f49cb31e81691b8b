//! How pages write numbers.

use tightrope_games::TICKS_PER_SECOND;

/// Ticks as minutes and seconds.
pub fn duration(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share).round())
}
