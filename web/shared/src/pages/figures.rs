//! How pages write numbers and results.

use tightrope_games::TICKS_PER_SECOND;
use tightrope_log::RoundRecord;

use crate::{messages::say, views::GameInfo};

/// Ticks as minutes and seconds.
pub fn duration(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share).round())
}

/// How `round` ended. Of a researcher's own game, which has no `game`, only the result is known.
pub fn verdict(game: Option<GameInfo>, round: &RoundRecord) -> String {
    game.map_or_else(
        || say(if round.won { "page-won" } else { "page-lost" }),
        |it| it.verdict(&round.cause),
    )
}
