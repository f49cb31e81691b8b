//! The pages between blocks, and every way in which a study can end. Each ending says what to do next.

use std::collections::BTreeMap;

use maud::{Markup, html};
use tightrope_log::RoundRecord;
use tightrope_shared::{
    dom,
    messages::say,
    pages::{adaptation, trouble},
    storage::{Outcome, Receipt, Whereabouts},
    views::GameInfo,
};
use tightrope_study::{
    Finish,
    protocol::{Exit, Prose, Protocol},
};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use crate::{
    layout::{for_researcher, prose, show},
    link,
};

/// How a finished log stands.
#[derive(Clone, PartialEq)]
pub enum Delivery {
    ByHand {
        is_downloaded: bool,
    },
    Sending,
    /// With the collector's name for what went wrong.
    Failed {
        is_downloaded: bool,
        problem: Option<String>,
    },
    /// This browser need not keep it.
    Settled(Whereabouts),
}

pub struct Ending<'a> {
    pub finish: Finish,
    pub delivery: &'a Delivery,
    /// A bot has none.
    pub exit: Option<&'a Exit>,
    pub redirect: Option<&'a str>,
    /// Whether the log is still in this page.
    pub has_log: bool,
    pub can_withdraw: bool,
}

pub fn recap(game: Option<GameInfo>, rounds: &[RoundRecord], can_withdraw: bool) {
    let body = html! { (adaptation::explained(game, rounds)) (way_on(can_withdraw)) };
    show("recap", &game.map_or_else(|| say("page-director"), |it| it.title()), body);
}

pub fn debrief(protocol: &Protocol, Prose { title, text }: &Prose, can_withdraw: bool) {
    let body = html! { (prose(protocol, text)) (way_on(can_withdraw)) };
    show("debrief", &if title.is_empty() { say("study-about") } else { title.clone() }, body);
}

pub fn ending(Ending { finish, delivery, exit, redirect, has_log, can_withdraw }: Ending) {
    let (screen, news) = match delivery {
        Delivery::ByHand { .. } => ("finished", "study-send-by-hand"),
        Delivery::Sending => ("sending", "study-sending"),
        Delivery::Failed { .. } => ("not-sent", "study-not-sent"),
        Delivery::Settled(Whereabouts::Arrived) => ("finished", "study-arrived"),
        Delivery::Settled(Whereabouts::HandedIn) => ("finished", "study-log-removed"),
        Delivery::Settled(Whereabouts::DeletedByResearcher) => {
            ("finished", "study-deleted-by-researcher")
        }
    };
    // Only where it is theirs to send.
    let is_downloaded = match delivery {
        Delivery::ByHand { is_downloaded } | Delivery::Failed { is_downloaded, .. } => {
            Some(*is_downloaded)
        }
        Delivery::Sending | Delivery::Settled(_) => None,
    };
    let may_leave = *delivery != Delivery::ByHand { is_downloaded: false };
    let body = html! {
        @if finish == Finish::ScreenedOut { p { (say("study-screened-out")) } }
        p.warning[screen == "not-sent"] role="status" {
            (say(news))
            @if let Delivery::Failed { problem: Some(problem), .. } = delivery { br; code dir="ltr" { (problem) } }
        }
        @if *delivery != Delivery::Sending {
            @if has_log || can_withdraw {
                div.actions {
                    @if has_log { button.primary[is_downloaded.is_some()] data-action="download" { (say("page-download")) } }
                    @if is_downloaded.is_some() { button data-action="copy" { (say("study-copy")) } }
                    (withdrawal(can_withdraw))
                }
            }
            div #as-text.item {}
            (way_out(exit, redirect, may_leave, finish == Finish::Finished && is_downloaded.is_none()))
            @if is_downloaded == Some(true) {
                p { small { (say("study-log-stays")) } }
                div.actions { button data-action="handed-in" { (say("study-remove-log")) } }
            }
        }
    };
    show(screen, &say("study-thanks"), body);
}

/// For a browser that allows no download.
pub fn show_as_text(log: &str) {
    let field = html! {
        label for="log-text" { (say("study-copy-help")) }
        textarea #log-text readonly rows="6" dir="ltr" {}
    };
    dom::fill("as-text", field);
    let field: HtmlTextAreaElement = dom::element("log-text").unchecked_into();
    field.set_value(log);
    _ = field.focus();
    field.select();
}

/// An ending with no log: someone has declined, withdrawn or taken part before.
pub fn receipt(Receipt { outcome, exit }: &Receipt, identifiers: &BTreeMap<String, String>) {
    let (screen, title, news) = match *outcome {
        Outcome::Declined => (
            "declined",
            "study-thanks",
            html! {
            p { (say("study-declined")) }
            // Only the server could tell, and it is told no id before consent.
            @if !identifiers.is_empty() { p { (say("study-declined-earlier")) } }
            },
        ),
        Outcome::Withdrawn { is_turned_away, may_have_copy } => {
            let news = html! {
                @if may_have_copy {
                    p role="status" { (say("study-deleted-in-part")) }
                } @else {
                    p role="status" { (say("study-deleted")) }
                }
                @if is_turned_away { p { (say("study-id-kept")) } }
            };
            ("withdrawn", "study-withdrawn", news)
        }
        Outcome::HasTakenPart | Outcome::Ended { .. } => {
            ("taken-part", "study-thanks", html! { p { (say("study-taken-part")) } })
        }
    };
    let redirect = exit.as_ref().and_then(|exit| link::redirect(exit, identifiers));
    show(
        screen,
        &say(title),
        html! { (news) (way_out(exit.as_ref(), redirect.as_deref(), true, false)) },
    );
}

pub fn withdrawing(has_declined: bool) {
    let title = say(if has_declined { "study-thanks" } else { "study-withdrawn" });
    show("withdrawing", &title, html! { p role="status" { (say("study-deleting")) } });
}

pub fn confirms_withdrawal() -> bool {
    dom::confirms(&say("study-withdraw-question"))
}

pub fn confirms_handing_in() -> bool {
    dom::confirms(&say("study-remove-log-question"))
}

pub fn cannot_go_on() {
    dead_end(html! { p { (say("study-changed")) } });
}

pub fn director_failed(problem: &str) {
    dead_end(html! { p { (say("study-director-failed")) } (for_researcher(problem)) });
}

fn dead_end(why: Markup) {
    let body = html! {
        (why)
        div.actions {
            button.primary data-action="download" { (say("page-download")) }
            button data-action="copy" { (say("study-copy")) }
            (withdrawal(true))
        }
        div #as-text.item {}
    };
    trouble::show("study-cannot-go-on", body);
}

fn way_on(can_withdraw: bool) -> Markup {
    html! { form { div.actions { button.primary data-action="continue" { (say("study-continue")) } (withdrawal(can_withdraw)) } } }
}

fn withdrawal(is_offered: bool) -> Markup {
    html! { @if is_offered { button.quiet type="button" data-action="withdraw" { (say("study-withdraw")) } } }
}

/// `is_all_done` where the study was finished and nothing is left to send.
fn way_out(
    exit: Option<&Exit>,
    redirect: Option<&str>,
    may_leave: bool,
    is_all_done: bool,
) -> Markup {
    let Some(exit) = exit else {
        return html! { p { (say("study-no-code")) } };
    };
    html! {
        @if let Some(code) = &exit.code { p { (say("study-code")) } code.code dir="ltr" translate="no" { (code) } }
        @match (redirect, &exit.code) {
            (Some(address), _) => @if may_leave {
                div.actions { a.button.primary href=(address) target="_top" { (say("study-return")) } }
            },
            (None, Some(_)) => p { (say("study-enter-code")) },
            (None, None) if is_all_done => p { (say("study-close-page")) },
            (None, None) => p { (say("study-go-back")) },
        }
    }
}
