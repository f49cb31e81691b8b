use maud::{Markup, html};
use tightrope_log::{Log, Mode, RoundRecord};

use super::{
    figures::{duration, percent},
    plot,
};
use crate::{
    address, dom,
    messages::{Message, explain, say},
    views::GameInfo,
};

pub fn show(game: GameInfo, log: &Log, best: u64, address: &str) {
    let won = log.rounds.iter().filter(|round| round.won).count();
    let streak = log.rounds.split(|round| !round.won).map(<[_]>::len).max().unwrap_or_default();
    let is_best = !log.simulated && best > 0 && log.score() >= best;
    let page = html! {
        section.card {
            h1 data-focus tabindex="-1" { (game.title()) }
            p {
                "Directed by " code { (log.setup.director) } " with seed " (log.setup.seed) "."
                @if let Some(skill) = log.setup.bot { " " span.tag { "simulated" } " A bot of skill " (skill.get()) " played." }
            }
            @if log.setup.mode == Mode::Journey { div.journey { ((game.journey_record)(&log.rounds)) } }
            dl.figures {
                div { dt { @if is_best { "Your best score" } @else { "Score" } } dd { (log.score()) } }
                div { dt { "Rounds won" } dd { (won) " of " (log.rounds.len()) } }
                div { dt { "Longest streak" } dd { (streak) } }
                div { dt { "Time" } dd { (duration(log.rounds.iter().map(|round| u64::from(round.ticks)).sum())) } }
            }
            @if log.unfinished.as_ref().is_some_and(|it| it.ticks > 0) { p { "These leave out the round that you did not finish." } }
            div.actions {
                a.button.primary href=(address::with_seed(address, Some(address::fresh_seed()))) { "Play again" }
                button data-action="download" { (say("page-download")) }
                a.button href="./" { "Back to the arcade" }
            }
            @if log.rounds.is_empty() {
                p.empty { "No round was played to its end." }
            } @else {
                (adaptation(game, &log.rounds))
            }
        }
    };
    dom::show("summary", page);
}

/// The plot of difficulty, and the reason for each round.
pub fn adaptation(game: GameInfo, rounds: &[RoundRecord]) -> Markup {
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
