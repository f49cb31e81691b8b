use maud::{Markup, html};
use tightrope_log::Status;
use tightrope_shared::{
    address, dom,
    pages::{
        controls,
        notices::Notice,
        pictures::{logo, paint},
    },
    registry::{self, GameEntry},
    settings,
    storage::{Head, Local, LogStore},
};

/// How many games lead the page.
const FEATURED: usize = 2;

pub fn show() {
    let log_store = LogStore(Local);
    let heads: Vec<Option<Head>> =
        log_store.names().iter().flatten().map(|name| log_store.head(name)).collect();
    let (featured, others) = registry::ALL.split_at(FEATURED);
    let page = html! {
        header.masthead {
            h1 { canvas #logo role="img" aria-label="Tightrope" {} }
            p { "Games that watch how you play, and keep you between boredom and frustration." }
            nav {
                a href="?page=settings" { "Settings" }
                a href="?page=logs" { "Your logs (" (heads.len()) ")" }
            }
        }
        div.registry.featured { @for game_entry in featured { (card(game_entry, &heads)) } }
        div.registry { @for game_entry in others { (card(game_entry, &heads)) } }
        footer {
            p { "Every game is logged in this browser. Nothing is sent anywhere." }
            p { "Running a study? " a href="lab/" { "Open the lab" } }
        }
    };
    dom::show("menu", page);
    paint("logo", &logo());
    for game_entry in registry::ALL {
        paint(&format!("poster-{}", game_entry.name), &(game_entry.poster)());
    }
    if heads.iter().any(Option::is_none) {
        Notice::Damaged.show();
    }
}

/// The address of the player's latest session of this game, if it can be carried on.
fn left_open<'a>(game_entry: &GameEntry, heads: &'a [Option<Head>]) -> Option<&'a str> {
    let own = heads
        .iter()
        .flatten()
        .filter(|it| it.log.setup.game == game_entry.name && !it.log.simulated);
    let latest = own.max_by_key(|head| head.recency())?;
    (latest.log.status == Status::Open).then_some(&latest.address)
}

fn card(game_entry: &GameEntry, heads: &[Option<Head>]) -> Markup {
    let best = settings::read(|it| it.best.get(game_entry.name).copied());
    html! {
        form.card.game_entry method="get" {
            canvas id={ "poster-" (game_entry.name) } role="img" aria-label={ "A moment from " (game_entry.title) } {}
            div.pitch {
                h2 { (game_entry.title) }
                p { (game_entry.blurb) }
                input type="hidden" name="game" value=(game_entry.name);
                input type="hidden" name="seed" value=(address::fresh_seed());
                div.actions {
                    button.primary { "Play" }
                    @if let Some(query) = left_open(game_entry, heads) { a.button href={ "./" (query) } { "Continue" } }
                    @if let Some(best) = best { span.best { "Best " strong { (best) } } }
                }
            }
            details {
                summary { "How it adapts, and for how long" }
                fieldset.directors {
                    legend { "Director" }
                    @for (name, summary) in (game_entry.directors)() {
                        label {
                            input type="radio" name="director" value=(name) checked[name == game_entry.default_director];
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
            details { summary { "Controls" } (controls::table(game_entry.controls)) }
        }
    }
}
