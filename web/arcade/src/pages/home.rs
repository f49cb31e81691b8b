use maud::{Markup, html};
use tightrope_log::{Log, Status};
use tightrope_shared::{
    address, dom,
    pages::{controls, notices::Notice},
    registry::{self, DirectorEntry, GameEntry},
    settings,
    storage::{Head, Local, LogStore},
    views::title,
};
use wasm_bindgen_futures::spawn_local;

use crate::modules::{self, address_of};

/// How many games lead the page.
const FEATURED: usize = 2;

pub fn show() {
    let log_store = LogStore(Local);
    let heads: Vec<Option<Head>> =
        log_store.names().iter().flatten().map(|name| log_store.head(name)).collect();
    let (featured, others) = registry::ALL.split_at(FEATURED);
    let page = html! {
        header.masthead {
            h1 { img #logo src=(address_of("logo.png")) alt="Tightrope" width="164" height="44"; }
            p { "Games that watch how you play, and keep you between boredom and frustration." }
            nav {
                a href="?page=settings" { "Settings" }
                a href="?page=logs" { "Your logs (" (heads.len()) ")" }
            }
        }
        div.games.featured { @for game in featured { (card(game, &heads)) } }
        div.games { @for game in others { (card(game, &heads)) } }
        footer {
            p { "Every game is logged in this browser. Nothing is sent anywhere." }
            p #offline role="status" {
                "A game that you have played works offline. "
                button.quiet data-action="keep-all" { "Save them all for offline" }
            }
            p { "Running a study? " a href="lab/" { "Open the lab" } }
        }
    };
    dom::show("menu", page);
    dom::on_action(|action, _| {
        if action == "keep-all" {
            spawn_local(keep_all());
        }
    });
    if heads.iter().any(Option::is_none) {
        Notice::Damaged.show();
    }
}

async fn keep_all() {
    dom::fill("offline", html! { "Saving the games…" });
    let news = if modules::keep_all().await {
        html! { "Every game now works offline." }
    } else {
        html! {
            "The games could not be saved: you are offline, or this browser keeps nothing for this site. "
            button.quiet data-action="keep-all" { "Try again" }
        }
    };
    dom::fill("offline", news);
}

/// The address of the session of this game that was played last, of those that can be carried on.
fn left_open<'a>(game: &GameEntry, heads: &'a [Option<Head>]) -> Option<&'a str> {
    let is_open =
        |log: &Log| log.setup.game == game.name && !log.simulated && log.status == Status::Open;
    let played_at = |log: &Log| {
        js_sys::Date::parse(log.started_at.as_deref().unwrap_or_default()) as u64 + log.latest_ms()
    };
    let open = heads.iter().flatten().filter(|head| is_open(&head.log));
    Some(&open.max_by_key(|head| (played_at(&head.log), head.log.ticks()))?.address)
}

fn card(game: &GameEntry, heads: &[Option<Head>]) -> Markup {
    let best = settings::read(|it| it.best.get(game.name).copied());
    let open = left_open(game, heads);
    let poster = html! { img src=(address_of(&format!("{}.png", game.name))) alt={ "Play " (title(game.name)) }; };
    html! {
        form.card.game method="get" {
            // A second way to do what the main button does, so the keyboard passes it by.
            @match open {
                Some(query) => a.poster href={ "./" (query) } tabindex="-1" { (poster) },
                None => button.poster tabindex="-1" { (poster) },
            }
            div.pitch {
                h2 { (title(game.name)) }
                p { (game.blurb) }
                input type="hidden" name="game" value=(game.name);
                input type="hidden" name="seed" value=(address::fresh_seed());
                div.actions {
                    @if let Some(query) = open {
                        a.button.primary href={ "./" (query) } { "Continue" }
                        button { "New game" }
                    } @else {
                        button.primary { "Play" }
                    }
                    @if let Some(best) = best { span.best { "Best " strong { (best) } } }
                }
            }
            details {
                summary { "How it adapts, and for how long" }
                fieldset.directors {
                    legend { "Director" }
                    @for DirectorEntry { name, summary } in game.directors() {
                        label {
                            input type="radio" name="director" value=(name) checked[*name == game.default_director];
                            span { code { (name) } (summary) }
                        }
                    }
                }
                fieldset.lengths {
                    legend { "Rounds" }
                    @for (value, label) in [("3", "3"), ("10", "10"), ("", "Until I finish")] {
                        label { input type="radio" name="rounds" value=(value) checked[value == "10"]; (label) }
                    }
                }
            }
            details { summary { "Controls" } (controls::table(game.controls)) }
        }
    }
}
