use maud::html;
use tightrope_shared::{
    dom,
    pages::notices::Notice,
    registry,
    storage::{Head, Local, LogStore},
};
use wasm_bindgen_futures::spawn_local;

use super::game_card::card;
use crate::modules::{self, address_of};

/// How many games lead the page.
const FEATURED: usize = 2;

pub fn show() {
    let log_store = LogStore(Local);
    let heads: Vec<Option<Head>> =
        log_store.names().iter().flatten().map(|name| log_store.head(name)).collect();
    let readable = Vec::from_iter(heads.iter().flatten());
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
        div.games.featured { @for game in featured { (card(game, &readable)) } }
        div.games { @for game in others { (card(game, &readable)) } }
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
