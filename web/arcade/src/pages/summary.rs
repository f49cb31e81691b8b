//! The end of a session of free play: first for the player, then for the curious.

use maud::{Markup, html};
use tightrope_log::{Log, Mode};
use tightrope_shared::{
    address, dom,
    messages::say,
    pages::{adaptation, duration, percent},
    views::GameInfo,
};

pub fn show(game: GameInfo, log: &Log, best: u64, address: &str) {
    let is_journey = log.setup.mode == Mode::Journey;
    let page = html! {
        section.card {
            h1 data-focus tabindex="-1" { (game.title()) }
            @if is_journey { div.journey { ((game.journey_record)(&log.rounds)) } }
            @if log.rounds.is_empty() { p.empty { "No round was played to its end." } } @else { (progress(log)) }
            (figures(log, best))
            @if log.unfinished.as_ref().is_some_and(|it| it.ticks > 0) { p { "These leave out the round that you did not finish." } }
            div.actions {
                a.button.primary href=(address::with_seed(address, Some(address::fresh_seed()))) { "Play again" }
                a.button href="./" { "Back to the arcade" }
            }
        }
        (for_the_curious(game, log))
    };
    dom::show("summary", page);
}

pub fn for_the_curious(game: GameInfo, log: &Log) -> Markup {
    html! {
        section.card.curious {
            h2 { "For the curious" }
            p {
                "The director, which sets the difficulty, was " code { (log.setup.director) } ", and the seed was " (log.setup.seed) "."
                @if let Some(skill) = log.setup.bot { " " span.tag { "simulated" } " A bot of skill " (skill.get()) " played." }
            }
            div.actions { button data-action="download" { (say("page-download")) } }
            @if log.setup.mode != Mode::Daily && !log.rounds.is_empty() { (adaptation::explained(Some(game), &log.rounds)) }
        }
    }
}

/// How far the player has come.
fn progress(log: &Log) -> Markup {
    let first = log.rounds.first().map_or(0.0, |round| round.difficulty);
    let won = log.rounds.iter().filter(|round| round.won);
    html! {
        p.come-far {
            @match won.map(|round| round.difficulty).reduce(f64::max) {
                Some(hardest) if percent(hardest) != percent(first) && hardest > first => {
                    "You began at " (percent(first)) " difficulty, and went on to win at " strong { (percent(hardest)) } "."
                },
                Some(hardest) => { "You won at " strong { (percent(hardest)) } " difficulty." },
                None => "No win yet, but every try teaches you something.",
            }
        }
    }
}

fn figures(log: &Log, best: u64) -> Markup {
    let won = log.rounds.iter().filter(|round| round.won).count();
    let streak = log.rounds.split(|round| !round.won).map(<[_]>::len).max().unwrap_or_default();
    let is_best = !log.simulated && best > 0 && log.score() >= best;
    html! {
        dl.figures {
            div { dt { @if is_best { "Your best score" } @else { "Score" } } dd { (log.score()) } }
            div { dt { "Rounds won" } dd { (won) " of " (log.rounds.len()) } }
            div { dt { "Longest streak" } dd { (streak) } }
            div { dt { "Time" } dd { (duration(log.rounds.iter().map(|round| u64::from(round.ticks)).sum())) } }
        }
    }
}
