//! Everything that is HTML: menus, results, warnings, and the words over the game.

pub mod choose;
pub mod controls;
pub mod notices;
pub mod overlay;
pub mod pause;
pub mod pictures;
mod plot;
pub mod settings;
pub mod summary;
pub mod trouble;

use tightrope_games::TICKS_PER_SECOND;

/// Ticks as minutes and seconds.
pub fn duration(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share).round())
}
