use maud::{Markup, html};
use tightrope_session::Status;

use super::{
    controls,
    notices::Notice,
    pictures::{logo, paint},
};
use crate::{
    address,
    cabinets::{self, Cabinet},
    dom, settings,
    storage::{Head, Local, Shelf},
};

/// How many games lead the page.
const FEATURED: usize = 2;

pub fn show() {
    let shelf = Shelf(Local);
    let heads: Vec<Option<Head>> =
        shelf.names().iter().flatten().map(|name| shelf.head(name)).collect();
    let (featured, others) = cabinets::ALL.split_at(FEATURED);
    let page = html! {
        header.masthead {
            h1 { canvas #logo role="img" aria-label="Tightrope" {} }
            p { "Games that watch how you play, and keep you between boredom and frustration." }
            nav {
                a href="?page=settings" { "Settings" }
                a href="?page=logs" { "Your logs (" (heads.len()) ")" }
            }
        }
        div.cabinets.featured { @for cabinet in featured { (card(cabinet, &heads)) } }
        div.cabinets { @for cabinet in others { (card(cabinet, &heads)) } }
        footer {
            p { "Every game is logged in this browser. Nothing is sent anywhere." }
            p { "Running a study? " a href="lab/" { "Open the lab" } }
        }
    };
    dom::show("menu", page);
    paint("logo", &logo());
    for cabinet in cabinets::ALL {
        paint(&format!("poster-{}", cabinet.name), &(cabinet.poster)());
    }
    if heads.iter().any(Option::is_none) {
        Notice::Damaged.show();
    }
}

/// The address of the player's latest session of this game, if it can be carried on.
fn left_open<'a>(cabinet: &Cabinet, heads: &'a [Option<Head>]) -> Option<&'a str> {
    let own =
        heads.iter().flatten().filter(|it| it.log.setup.game == cabinet.name && !it.log.simulated);
    let latest = own.max_by_key(|head| head.recency())?;
    (latest.log.status == Status::Open).then_some(&latest.address)
}

fn card(cabinet: &Cabinet, heads: &[Option<Head>]) -> Markup {
    let best = settings::read(|it| it.best.get(cabinet.name).copied());
    html! {
        form.card.cabinet method="get" {
            canvas id={ "poster-" (cabinet.name) } role="img" aria-label={ "A moment from " (cabinet.title) } {}
            div.pitch {
                h2 { (cabinet.title) }
                p { (cabinet.blurb) }
                input type="hidden" name="game" value=(cabinet.name);
                input type="hidden" name="seed" value=(address::fresh_seed());
                div.actions {
                    button.primary { "Play" }
                    @if let Some(query) = left_open(cabinet, heads) { a.button href={ "./" (query) } { "Continue" } }
                    @if let Some(best) = best { span.best { "Best " strong { (best) } } }
                }
            }
            details {
                summary { "How it adapts, and for how long" }
                fieldset.directors {
                    legend { "Director" }
                    @for (name, summary) in (cabinet.directors)() {
                        label {
                            input type="radio" name="director" value=(name) checked[name == cabinet.default_director];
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
            details { summary { "Controls" } (controls::table(cabinet.controls)) }
        }
    }
}
