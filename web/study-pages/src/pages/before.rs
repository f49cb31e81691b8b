//! The pages before a run begins.

use std::collections::BTreeMap;

use maud::html;
use tightrope_study::protocol::{Prose, Protocol};

use super::{prose, show, show_titled};
use crate::form;

#[derive(Clone, Copy, PartialEq)]
pub enum Consent {
    Preview,
    Asking,
    /// They agreed to a version that had been replaced.
    Updated,
    Joining,
    Unreachable,
    Full,
}

/// One that may be the visitor's.
pub struct StoredRun {
    pub name: String,
    pub started_at: String,
    pub has_ended: bool,
}

pub fn consent(protocol: &Protocol, state: Consent) {
    let Some(Prose { title, text }) = protocol.steps.first().map(|step| &step.prose) else {
        return;
    };
    let warning = match state {
        Consent::Preview => Some("This is a preview. Accept the task to take part."),
        Consent::Updated => Some("The study has just been updated. Please read this page again."),
        Consent::Unreachable => {
            Some("The study's server did not answer. Check your connection, and try again.")
        }
        Consent::Full => Some("The study is full. Please go back to where you found it."),
        Consent::Asking | Consent::Joining => None,
    };
    let body = html! {
        (prose(text))
        @if let Some(warning) = warning { p.warning role="alert" { (warning) } }
        @match state {
            Consent::Preview | Consent::Full => {},
            Consent::Joining => p role="status" { "One moment…" },
            _ => div.actions {
                button.primary data-action="agree" { "I agree to take part" }
                button data-action="decline" { "I do not agree" }
            },
        }
    };
    let screen = if state == Consent::Joining { "joining" } else { "consent" };
    show_titled(screen, if title.is_empty() { &protocol.title } else { title }, true, body);
}

pub fn ask_for_ids(names: &[&String], typed: &BTreeMap<String, String>, is_wrong: bool) {
    let body = html! {
        p { "Your link lacks the id that your recruiter needs to give you credit. Open the recruiter's link again, or type the id here." }
        form novalidate autocomplete="off" {
            @for (at, name) in names.iter().enumerate() {
                div.item id={ "id-" (at) } data-item=(name) {
                    label for={ "id-" (at) "-field" } { "Your id" " " small data-verbatim { "(" (name) ")" } }
                    input id={ "id-" (at) "-field" } name={ "id-" (at) } type="text" dir="ltr" autocapitalize="off" spellcheck="false";
                }
            }
            @if is_wrong { p.warning role="alert" { "Please answer this question." } }
            div.actions {
                button.primary data-action="continue" { "Continue" }
                button.quiet type="button" data-action="no-id" { "Take part without credit" }
            }
        }
    };
    show("id", "Before you begin", body);
    form::fill_in(typed);
}

/// The newest of `runs` comes first.
pub fn same_person(runs: &[StoredRun]) {
    let when = |run: &StoredRun| {
        let date = js_sys::Date::new(&run.started_at.as_str().into());
        let [month, day, hour, minute] =
            [date.get_month() + 1, date.get_date(), date.get_hours(), date.get_minutes()];
        format!("{}-{month:02}-{day:02} {hour:02}:{minute:02}", date.get_full_year())
    };
    let body = html! {
        @if runs.iter().all(|run| run.has_ended) {
            p { "Someone finished this study in this browser, and their log is still here. Was it you?" }
        } @else {
            p { "Someone began this study in this browser and has not finished. Was it you?" }
        }
        div.actions.stacked[runs.len() > 1] {
            @for run in runs {
                button.primary[runs.len() == 1] data-action="same-person" data-subject=(run.name) {
                    "Yes, carry on" @if runs.len() > 1 { " " time dir="ltr" { "(" (when(run)) ")" } }
                }
            }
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
