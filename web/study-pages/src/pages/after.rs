//! The pages between blocks, and every way in which a study can end. Each ending says what to do next.

use std::collections::BTreeMap;

use maud::{Markup, html};
use tightrope_log::RoundRecord;
use tightrope_shared::{
    dom,
    pages::{summary, trouble},
    storage::{Outcome, Receipt, Whereabouts},
    views::GameInfo,
};
use tightrope_study::{
    Finish,
    protocol::{Exit, Prose},
};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::{prose, show, show_titled};
use crate::link;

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

pub fn recap(game: GameInfo, rounds: &[RoundRecord], can_withdraw: bool) {
    let body = html! { (summary::adaptation(game, rounds)) (way_on(can_withdraw)) };
    show("recap", game.title, body);
}

pub fn debrief(Prose { title, text }: &Prose, can_withdraw: bool) {
    let body = html! { (prose(text)) (way_on(can_withdraw)) };
    show_titled(
        "debrief",
        if title.is_empty() { "About this study" } else { title },
        !title.is_empty(),
        body,
    );
}

pub fn ending(Ending { finish, delivery, exit, redirect, has_log, can_withdraw }: Ending) {
    let (screen, news) = match delivery {
        Delivery::ByHand { .. } => {
            ("finished", "Please download your log, and send the file to the researcher.")
        }
        Delivery::Sending => ("sending", "Your log is being sent. Please keep this page open."),
        Delivery::Failed { .. } => (
            "not-sent",
            "Your log could not be sent. Please download it, and send the file to the researcher.",
        ),
        Delivery::Settled(Whereabouts::Arrived) => ("finished", "Your log has arrived."),
        Delivery::Settled(Whereabouts::HandedIn) => {
            ("finished", "Your log has been removed from this browser.")
        }
        Delivery::Settled(Whereabouts::DeletedByResearcher) => {
            ("finished", "The researcher deleted your log, so no more of it was sent.")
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
        @if finish == Finish::ScreenedOut { p { "The study ends here for you." } }
        p.warning[screen == "not-sent"] role="status" {
            (news)
            @if let Delivery::Failed { problem: Some(problem), .. } = delivery { br; code dir="ltr" data-verbatim { (problem) } }
        }
        @if *delivery != Delivery::Sending {
            @if has_log || can_withdraw {
                div.actions {
                    @if has_log { button.primary[is_downloaded.is_some()] data-action="download" { "Download log" } }
                    @if is_downloaded.is_some() { button data-action="copy" { "Copy as text" } }
                    (withdrawal(can_withdraw))
                }
            }
            div #as-text.item {}
            (way_out(exit, redirect, may_leave, finish == Finish::Finished && is_downloaded.is_none()))
            @if is_downloaded == Some(true) {
                p { small { "Your log stays in this browser until you remove it. Do that once the researcher has it." } }
                div.actions { button data-action="handed-in" { "Remove my log from this browser" } }
            }
        }
    };
    show(screen, "Thank you", body);
}

/// For a browser that allows no download.
pub fn show_as_text(log: &str) {
    let field = html! {
        label for="log-text" { "Copy all of this text, and send it to the researcher." }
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
            "Thank you",
            html! { p { "You have not joined the study, and nothing has been stored." } },
        ),
        Outcome::Withdrawn { is_turned_away, may_have_copy } => {
            let news = html! {
                @if may_have_copy {
                    p role="status" { "We have deleted what we can. The researcher may have a file that was sent, or a log that you finished earlier: ask them to delete that." }
                } @else {
                    p role="status" { "Your answers and your play have been deleted. You can close this page." }
                }
                @if is_turned_away { p { "All that is kept is a scrambled form of your id, so that it cannot be used to take part again." } }
            };
            ("withdrawn", "You have withdrawn", news)
        }
        Outcome::HasTakenPart | Outcome::Ended { .. } => (
            "taken-part",
            "Thank you",
            html! { p { "You have already taken part in this study." } },
        ),
    };
    let redirect = exit.as_ref().and_then(|exit| link::redirect(exit, identifiers));
    show(
        screen,
        title,
        html! { (news) (way_out(exit.as_ref(), redirect.as_deref(), true, false)) },
    );
}

pub fn withdrawing(has_declined: bool) {
    let news = "Your data is being deleted. Please keep this page open, or come back to it when you are online.";
    let title = if has_declined { "Thank you" } else { "You have withdrawn" };
    show("withdrawing", title, html! { p role="status" { (news) } });
}

pub fn confirms_withdrawal() -> bool {
    dom::confirms("Withdraw from the study? Your answers and your play will be deleted.")
}

pub fn confirms_handing_in() -> bool {
    dom::confirms("Does the researcher have your log? It cannot be downloaded again.")
}

pub fn cannot_go_on() {
    let body = html! {
        p { "The study has changed since you began. Please download your log, and send the file to the researcher." }
        div.actions {
            button.primary data-action="download" { "Download log" }
            button data-action="copy" { "Copy as text" }
            (withdrawal(true))
        }
        div #as-text.item {}
    };
    trouble::show("This study cannot go on", body);
}

fn way_on(can_withdraw: bool) -> Markup {
    html! { form { div.actions { button.primary data-action="continue" { "Continue" } (withdrawal(can_withdraw)) } } }
}

fn withdrawal(is_offered: bool) -> Markup {
    html! { @if is_offered { button.quiet type="button" data-action="withdraw" { "Withdraw" } } }
}

/// `is_all_done` where the study was finished and nothing is left to send.
fn way_out(
    exit: Option<&Exit>,
    redirect: Option<&str>,
    may_leave: bool,
    is_all_done: bool,
) -> Markup {
    let Some(exit) = exit else {
        return html! { p { "A bot played, so there is no completion code." } };
    };
    html! {
        @if let Some(code) = &exit.code { p { "Your completion code:" } code.code dir="ltr" translate="no" data-verbatim { (code) } }
        @match (redirect, &exit.code) {
            (Some(address), _) => @if may_leave {
                div.actions { a.button.primary href=(address) target="_top" { "Return to the recruiter" } }
            },
            (None, Some(_)) => p { "Go back to where you found this study, and enter the code there." },
            (None, None) if is_all_done => p { "You can close this page. If you are owed payment or credit, tell the researcher that you finished." },
            (None, None) => p { "If a recruiter sent you, go back there now. Ask the researcher what to do about payment or credit." },
        }
    }
}
