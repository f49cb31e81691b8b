//! The one line between rounds: what the player did, and what changes.

use tightrope_log::RoundRecord;

use crate::{messages::Message, views::GameInfo};

/// A smaller step of difficulty cannot be felt.
const LEAST_CHANGE: f64 = 0.015;

/// `next` is the coming round's difficulty, unless the player chose it and so knows.
pub fn after(last: &RoundRecord, next: Option<f64>, game: GameInfo) -> Vec<Message> {
    let change = next.map(|next| match next - last.difficulty {
        LEAST_CHANGE.. => "harder",
        step if step <= -LEAST_CHANGE => "easier",
        _ => "same",
    });
    let change = change.map(|change| Message::new(format!("{}-next-{change}", game.name)));
    (game.recap)(last).into_iter().chain(change).collect()
}
