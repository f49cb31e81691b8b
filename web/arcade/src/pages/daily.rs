//! The result of a daily challenge, and the words that share it.

use js_sys::{Function, Promise, Reflect};
use maud::html;
use tightrope_log::{Log, RoundRecord};
use tightrope_session::Day;
use tightrope_shared::{
    address, dom,
    pages::duration,
    storage::{Local, LogStore},
    views::GameInfo,
};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::summary::for_the_curious;

pub fn show(game: GameInfo, log: &Log, day: Day) {
    let link = address::of_daily(game.name, day);
    let (round, try_number) = (log.rounds.last(), try_number(log));
    let words = round.map(|round| words_to_share(game, day, round, try_number, log.simulated));
    let page = html! {
        section.card.daily {
            p.day { (game.title()) " · Daily challenge · " (day) }
            h1 data-focus tabindex="-1" { (round.map_or("Left unfinished".to_owned(), |it| game.verdict(&it.cause))) }
            @if let Some(round) = round {
                dl.figures {
                    div { dt { "Score" } dd { (round.score) } }
                    div { dt { "Time" } dd { (duration(round.ticks.into())) } }
                    div { dt { "Try" } dd { (try_number) } }
                }
            }
            div.actions {
                @if words.is_some() { button #copy.primary[round.is_some_and(|it| it.won)] data-action="copy" { "Copy to share" } }
                button.primary[round.is_none_or(|it| !it.won)] data-action="try-again" { "Try again" }
                a.button href="./" { "Back to the arcade" }
            }
            @if let Some(words) = &words { pre #shared { (words) } }
            small #copied role="status" { "Everyone gets this same level. A new one comes at midnight UTC." }
        }
        (for_the_curious(game, log))
    };
    dom::show("summary", page);
    dom::on_action(move |action, _| match action {
        "copy" => spawn_local(copy(words.clone().unwrap_or_default())),
        // A reload would come back to this result while the tab still names it.
        "try-again" => {
            dom::mark_tab("", Some(&link));
            _ = dom::window().location().reload();
        }
        _ => {}
    });
}

/// Counts this person's stored tries at the same challenge, up to this one.
fn try_number(log: &Log) -> usize {
    let is_earlier = |other: &Log| {
        other.setup == log.setup && other.id != log.id && other.started_at <= log.started_at
    };
    1 + LogStore(Local).heads().filter(|head| is_earlier(&head.log)).count()
}

fn words_to_share(
    game: GameInfo,
    day: Day,
    round: &RoundRecord,
    try_number: usize,
    is_simulated: bool,
) -> String {
    let marks = String::from_iter(round.challenges.iter().map(|it| if it.won { "●" } else { "✕" }));
    let location = dom::window().location();
    let site = location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default();
    format!(
        "{} daily {day}{}\n{marks} {}\n{} points in {}, on try {try_number}\n{site}{}",
        game.title(),
        if is_simulated { " (simulated)" } else { "" },
        game.verdict(&round.cause),
        round.score,
        duration(round.ticks.into()),
        address::of_daily(game.name, day),
    )
}

async fn copy(words: String) {
    // Browsers have a clipboard only on secure pages.
    let write = || -> Option<Promise> {
        let clipboard = Reflect::get(&dom::window().navigator(), &"clipboard".into()).ok()?;
        let method: Function =
            Reflect::get(&clipboard, &"writeText".into()).ok()?.dyn_into().ok()?;
        method.call1(&clipboard, &words.into()).ok()?.dyn_into().ok()
    };
    let news = match write().map(JsFuture::from) {
        Some(writing) => writing.await.ok().map(|_| "Copied. Paste it to a friend."),
        None => None,
    };
    let news = news.unwrap_or("This browser would not copy it. Select the words and copy them.");
    dom::fill("copied", html! { (news) });
}
