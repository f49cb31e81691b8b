//! How a game adapted, round by round.

use maud::{Markup, html};
use tightrope_log::RoundRecord;

use super::{
    figures::{duration, percent},
    plot,
};
use crate::{
    messages::{Message, explain, say},
    views::GameInfo,
};

/// The plot of difficulty, and the reason for each round.
pub fn explained(game: GameInfo, rounds: &[RoundRecord]) -> Markup {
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

fn row(game: GameInfo, round: &RoundRecord) -> Markup {
    html! {
        li {
            span.ordinal { (round.number) }
            div {
                strong { (side_by_side(percent(round.difficulty), (game.describe)(&round.plan))) }
                small { (explain(&round.decision)) }
            }
            div.result {
                b.won[round.won].lost[!round.won] { (game.verdict(&round.cause)) }
                small { (side_by_side(duration(round.ticks.into()), Message::new("page-points").with("count", round.score))) }
            }
        }
    }
}

fn side_by_side(first: String, second: Message) -> String {
    say(Message::new("page-side-by-side").with("first", first).with("second", second))
}
