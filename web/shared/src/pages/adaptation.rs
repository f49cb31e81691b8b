//! How a game adapted, round by round.

use maud::{Markup, html};
use tightrope_log::RoundRecord;

use super::{
    figures::{duration, percent, verdict},
    plot,
};
use crate::{
    messages::{Message, explain, say},
    views::GameInfo,
};

/// The plot of difficulty, and the reason for each round. A researcher's own game has no `game`.
pub fn explained(game: Option<GameInfo>, rounds: &[RoundRecord]) -> Markup {
    html! {
        h2 { (say("page-by-round")) span.key {
            b.won { "●" } " " (say("page-won")) " " b.lost { "✕" } " " (say("page-lost"))
            @if rounds.iter().any(|it| it.decision.interval.is_some()) { " " b.band { "■" } " " (say("page-likely-level")) }
        } }
        (plot::difficulty(rounds))
        h2 { (say("page-why")) }
        ol.rounds { @for round in rounds { (row(game, round)) } }
    }
}

fn row(game: Option<GameInfo>, round: &RoundRecord) -> Markup {
    let difficulty = percent(round.difficulty);
    let heading = match game {
        Some(game) => side_by_side(difficulty, (game.describe)(&round.plan)),
        None => difficulty,
    };
    html! {
        li {
            span.ordinal { (round.number) }
            div {
                strong { (heading) }
                small { (explain(&round.decision)) }
            }
            div.result {
                b.won[round.won].lost[!round.won] { (verdict(game, round)) }
                small { (side_by_side(duration(round.ticks.into()), Message::new("page-points").with("count", round.score))) }
            }
        }
    }
}

fn side_by_side(first: String, second: Message) -> String {
    say(Message::new("page-side-by-side").with("first", first).with("second", second))
}
