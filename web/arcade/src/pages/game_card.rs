//! One game on the home page, with the ways to begin it or carry it on.

use maud::{Markup, html};
use tightrope_log::{Log, Mode, Status};
use tightrope_shared::{
    address,
    pages::controls,
    registry::{DirectorEntry, GameEntry},
    settings,
    storage::Head,
    views::title,
};

use crate::modules::address_of;

/// `heads` are those of every stored log.
pub fn card(game: &GameEntry, heads: &[&Head]) -> Markup {
    let is_theirs = |head: &&&Head| head.log.setup.game == game.name && !head.log.simulated;
    let heads = Vec::from_iter(heads.iter().filter(is_theirs).copied());
    let best = settings::read(|it| it.best.get(game.name).copied());
    let length = if game.has_journey { "journey=on" } else { "rounds=10" };
    let at_once = || format!("?game={}&{length}&seed={}", game.name, address::fresh_seed());
    let fresh = game.start_page.map_or_else(at_once, str::to_owned);
    let open = played_last(&heads, |mode| mode != Mode::Daily);
    let journey = played_last(&heads, |mode| mode == Mode::Journey);
    let main = open.unwrap_or(&fresh);
    html! {
        article.card.game data-game=(game.name) {
            // A second way to do what the main button does, so the keyboard passes it by.
            a.poster href={ "./" (main) } tabindex="-1" {
                img src=(address_of(&format!("{}.png", game.name))) alt={ "Play " (title(game.name)) };
            }
            div.pitch {
                h2 { (title(game.name)) @if let Some(best) = best { " " span.best { "Best " strong { (best) } } } }
                p { (game.blurb) }
                div.actions {
                    a.button.primary href={ "./" (main) } { @if open.is_some() { "Continue" } @else { "Play" } }
                    @if let Some(journey) = journey.filter(|it| *it != main) { a.button href={ "./" (journey) } { "Back to your journey" } }
                    @if open.is_some() { a.button href={ "./" (fresh) } { "New game" } }
                    @if game.has_journey { (daily(game, &heads)) }
                }
            }
            details { summary { "Controls" } (controls::table(game.controls)) }
            details { summary { "For the curious" } (single_rounds(game)) }
        }
    }
}

/// The address of the session that was played last, of those in a fitting mode that can be carried on.
fn played_last<'a>(heads: &[&'a Head], fits: fn(Mode) -> bool) -> Option<&'a str> {
    let played_at = |log: &Log| {
        js_sys::Date::parse(log.started_at.as_deref().unwrap_or_default()) as u64 + log.latest_ms()
    };
    let open = heads.iter().filter(|it| it.log.status == Status::Open && fits(it.log.setup.mode));
    Some(&open.max_by_key(|head| (played_at(&head.log), head.log.ticks()))?.address)
}

fn daily(game: &GameEntry, heads: &[&Head]) -> Markup {
    let challenge = address::today().challenge(game.name);
    let tries = heads
        .iter()
        .map(|head| &head.log)
        .filter(|log| (log.setup.mode, log.setup.seed) == (challenge.mode, challenge.seed));
    let is_won = tries.flat_map(|log| &log.rounds).any(|round| round.won);
    html! {
        a.button href={ "./?game=" (game.name) "&daily=today" } {
            "Daily challenge" @if is_won { " " b.won aria-label="won" { "✓" } }
        }
    }
}

fn single_rounds(game: &GameEntry) -> Markup {
    html! {
        form method="get" {
            p { "A " em { "director" } " sets how hard each round is. Play single rounds under any of them." }
            input type="hidden" name="game" value=(game.name);
            input type="hidden" name="seed" value=(address::fresh_seed());
            fieldset.lengths {
                legend { "Rounds" }
                @for (value, label) in [("3", "3"), ("10", "10"), ("", "Until I finish")] {
                    label { input type="radio" name="rounds" value=(value) checked[value == "10"]; (label) }
                }
            }
            fieldset.directors {
                legend { "Play under" }
                @for DirectorEntry { name, summary } in game.directors() {
                    button name="director" value=(name) {
                        code { (name) @if *name == game.default_director { " " span.tag { "usual" } } } (summary)
                    }
                }
            }
        }
    }
}
