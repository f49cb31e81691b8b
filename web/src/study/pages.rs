//! The pages before and after a protocol's steps.

use maud::{Markup, html};
use tightrope_session::{
    RoundRecord,
    study::{
        Finish,
        protocol::{Exit, Prose, Protocol},
    },
};

use crate::{
    dom,
    pages::{summary, trouble},
    views::Billing,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Consent {
    Preview,
    Asking,
    Joining,
    Unreachable,
}

/// How a finished log stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    ByHand { is_downloaded: bool },
    Sending,
    Delivered,
    Failed,
}

/// Paragraphs are parted by empty lines, and lines that begin with `- ` make a list.
pub fn prose(text: &str) -> Markup {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let parts = lines
        .chunk_by(|above, line| !line.is_empty() && !line.starts_with("- ") && !above.is_empty());
    let parts = Vec::from_iter(parts.map(|lines| lines.join(" ")).filter(|part| !part.is_empty()));
    html! {
        div.prose {
            @for run in parts.chunk_by(|a, b| a.starts_with("- ") && b.starts_with("- ")) {
                @if run[0].starts_with("- ") { ul { @for item in run { li { (item[2..]) } } } } @else { p { (run[0]) } }
            }
        }
    }
}

pub fn consent(protocol: &Protocol, state: Consent) {
    let Some(Prose { title, text }) = protocol.steps.first().map(|step| &step.prose) else {
        return;
    };
    let body = html! {
        (prose(text))
        @if state == Consent::Unreachable {
            p.warning role="alert" { "The study's server did not answer. Check your connection, and try again." }
        }
        @match state {
            Consent::Preview => p.warning { "This is a preview. Accept the task to take part." },
            Consent::Joining => p role="status" { "One moment…" },
            _ => div.actions {
                button.primary data-action="agree" { "I agree to take part" }
                button data-action="decline" { "I do not agree" }
            },
        }
    };
    let screen = if state == Consent::Joining { "joining" } else { "consent" };
    show(screen, if title.is_empty() { &protocol.title } else { title }, body);
}

pub fn declined(exit: &Exit, redirect: Option<String>) {
    let body = html! { p { "You have not joined the study, and nothing has been stored." } (way_out(exit, redirect.as_deref())) };
    show("declined", "Thank you", body);
}

pub fn same_person() {
    let body = html! {
        p { "Someone began this study in this browser and has not finished. Was it you?" }
        div.actions {
            button.primary data-action="same-person" { "Yes, carry on" }
            button data-action="someone-else" { "No, I am someone else" }
        }
    };
    show("returning", "Welcome back", body);
}

pub fn other_tab() {
    let body = html! {
        p { "The study is open in another tab. Carry on there, or close it and reload this one." }
        div.actions { a.button.primary href="" { "Reload" } }
    };
    show("other-tab", "Already open", body);
}

pub fn has_taken_part() {
    show("taken-part", "Thank you", html! { p { "You have already taken part in this study." } });
}

pub fn recap(game: Billing, rounds: &[RoundRecord], can_withdraw: bool) {
    let body = html! { (summary::adaptation(game, rounds)) (way_on(can_withdraw)) };
    show("recap", game.title, body);
}

pub fn debrief(Prose { title, text }: &Prose, can_withdraw: bool) {
    let body = html! { (prose(text)) (way_on(can_withdraw)) };
    show("debrief", if title.is_empty() { "About this study" } else { title }, body);
}

/// A bot has no `exit`.
pub fn ending(
    finish: Finish,
    delivery: Delivery,
    exit: Option<&Exit>,
    redirect: Option<&str>,
    can_withdraw: bool,
) {
    let is_theirs_to_send = matches!(delivery, Delivery::ByHand { .. } | Delivery::Failed);
    let body = html! {
        @if finish == Finish::ScreenedOut { p { "The study ends here for you." } }
        p.warning[delivery == Delivery::Failed] role="status" {
            @match delivery {
                Delivery::ByHand { .. } => "Please download your log, and send the file to the researcher.",
                Delivery::Sending => "Your log is being sent. Please keep this page open.",
                Delivery::Delivered => "Your log has arrived.",
                Delivery::Failed => "Your log could not be sent. Please download it, and send the file to the researcher.",
            }
        }
        @if delivery != Delivery::Sending {
            div.actions {
                button.primary[is_theirs_to_send] data-action="download" { "Download log" }
                (withdrawal(can_withdraw))
            }
            @match exit {
                Some(exit) => (way_out(exit, redirect.filter(|_| delivery != Delivery::ByHand { is_downloaded: false }))),
                None => p { "A bot played, so there is no completion code." },
            }
        }
    };
    let screen = match delivery {
        Delivery::Sending => "sending",
        Delivery::Failed => "not-sent",
        _ => "finished",
    };
    show(screen, "Thank you", body);
}

pub fn confirms_withdrawal() -> bool {
    dom::confirms("Withdraw from the study? Your answers and your play will be deleted.")
}

pub fn withdrawn(is_confirmed: bool) {
    let (screen, news) = match is_confirmed {
        true => {
            ("withdrawn", "Your answers and your play have been deleted. You can close this page.")
        }
        false => (
            "withdrawing",
            "Your data is being deleted. Please keep this page open, or come back to it when you are online.",
        ),
    };
    show(screen, "You have withdrawn", html! { p role="status" { (news) } });
}

pub fn cannot_go_on() {
    let body = html! {
        p { "The study has changed since you began. Please download your log, and send the file to the researcher." }
        div.actions { button.primary data-action="download" { "Download log" } (withdrawal(true)) }
    };
    trouble::show("This study cannot go on", body);
}

fn way_on(can_withdraw: bool) -> Markup {
    html! { form { div.actions { button.primary data-action="continue" { "Continue" } (withdrawal(can_withdraw)) } } }
}

fn withdrawal(is_offered: bool) -> Markup {
    html! { @if is_offered { button.quiet type="button" data-action="withdraw" { "Withdraw" } } }
}

fn way_out(exit: &Exit, redirect: Option<&str>) -> Markup {
    html! {
        @if let Some(code) = &exit.code { p { "Your completion code:" } code.code { (code) } }
        @if let Some(address) = redirect { div.actions { a.button.primary href=(address) target="_top" { "Return to the recruiter" } } }
    }
}

fn show(screen: &str, title: &str, body: Markup) {
    dom::show(
        screen,
        html! { section.card.study { h1 data-focus tabindex="-1" { (title) } (body) } },
    );
}
