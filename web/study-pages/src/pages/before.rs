//! The pages before a run begins.

use std::collections::BTreeMap;

use maud::html;
use tightrope_shared::{
    dom,
    messages::{Message, say},
};
use tightrope_study::{
    device::{Device, Requirements, Shortfall},
    protocol::{Item, Prose, Protocol, Step},
};

use crate::{
    form,
    layout::{prose, show},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Consent {
    Preview,
    Asking,
    /// They agreed to a version that had been replaced.
    Updated,
    /// They agreed with a box empty that must be ticked.
    Unticked,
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

/// `ticked` has an entry for each box that is.
pub fn consent(protocol: &Protocol, state: Consent, ticked: &BTreeMap<String, String>) {
    let Some(Step { prose: Prose { title, text }, items, .. }) = protocol.steps.first() else {
        return;
    };
    let warning = match state {
        Consent::Preview => Some("study-preview"),
        Consent::Updated => Some("study-updated"),
        Consent::Unreachable => Some("study-unreachable"),
        Consent::Full => Some("study-full"),
        Consent::Asking | Consent::Unticked | Consent::Joining => None,
    };
    let is_lacking =
        |it: &Item| state == Consent::Unticked && !it.optional && !ticked.contains_key(&it.id);
    let first_lacking = items.iter().position(is_lacking);
    let body = html! {
        (prose(protocol, text))
        @if !items.is_empty() {
            form {
                @for (at, item) in items.iter().enumerate() {
                    @let name = format!("item-{at}");
                    div.item.tick id=(name) data-item=(item.id) {
                        label {
                            input type="checkbox" name=(name) checked[ticked.contains_key(&item.id)] disabled[state == Consent::Joining]
                                aria-invalid=[is_lacking(item).then_some("true")];
                            (prose(protocol, &item.text)) @if item.optional { small { (say("study-optional")) } }
                        }
                        @if is_lacking(item) { p.complaint role="alert" { (say("study-unticked")) } }
                    }
                }
            }
        }
        @if let Some(warning) = warning { p.warning role="alert" { (say(warning)) } }
        @match state {
            Consent::Preview | Consent::Full => {},
            Consent::Joining => p role="status" { (say("study-joining")) },
            _ => div.actions {
                button.primary data-action="agree" { (say("study-agree")) }
                button data-action="decline" { (say("study-decline")) }
            },
        }
    };
    let screen = if state == Consent::Joining { "joining" } else { "consent" };
    show(screen, if title.is_empty() { &protocol.title } else { title }, body);
    if let Some(lacking) = first_lacking.and_then(|at| dom::find(&format!("#item-{at} input"))) {
        _ = lacking.focus();
    }
}

pub fn unsuitable(require: &Requirements, device: &Device, shortfall: Shortfall) {
    let kinds = require.devices.iter().map(|it| Message::new(format!("study-{}", it.name())));
    let kinds = kinds.reduce(|first, second| {
        Message::new("study-either").with("first", first).with("second", second)
    });
    let needs = match shortfall {
        Shortfall::Device => {
            Vec::from_iter(kinds.map(|it| Message::new("study-needs-device").with("kinds", it)))
        }
        Shortfall::Input => {
            let each =
                require.inputs.iter().map(|it| Message::new(format!("study-needs-{}", it.name())));
            each.chain((require.inputs.len() > 1).then(|| Message::new("study-needs-any")))
                .collect()
        }
        Shortfall::Window => {
            let ([width, height], [wide, high]) = (device.window, require.window);
            vec![
                Message::new("study-needs-window")
                    .with("width", width)
                    .with("height", height)
                    .with("wide", wide)
                    .with("high", high),
            ]
        }
    };
    let body = html! {
        @for need in needs { p { (say(need)) } }
        div.actions { button data-action="decline" { (say("study-cannot-take-part")) } }
    };
    show("unsuitable", &say("study-unsuitable"), body);
}

pub fn unreachable() {
    let body = html! {
        p { (say("study-unreachable")) }
        div.actions { a.button.primary href="" { (say("page-reload")) } }
    };
    show("error", &say("study-before"), body);
}

pub fn ask_for_ids(names: &[&String], typed: &BTreeMap<String, String>, is_wrong: bool) {
    let body = html! {
        p { (say("study-id-missing")) }
        form novalidate autocomplete="off" {
            @for (at, name) in names.iter().enumerate() {
                div.item id={ "id-" (at) } data-item=(name) {
                    label for={ "id-" (at) "-field" } { (say("study-your-id")) " " small { "(" (name) ")" } }
                    input id={ "id-" (at) "-field" } name={ "id-" (at) } type="text" dir="ltr" autocapitalize="off" spellcheck="false";
                }
            }
            @if is_wrong { p.warning role="alert" { (say("study-unanswered")) } }
            div.actions {
                button.primary data-action="continue" { (say("study-continue")) }
                button.quiet type="button" data-action="no-id" { (say("study-no-credit")) }
            }
        }
    };
    show("id", &say("study-before"), body);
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
            p { (say("study-someone-finished")) }
        } @else {
            p { (say("study-someone-began")) }
        }
        div.actions.stacked[runs.len() > 1] {
            @for run in runs {
                button.primary[runs.len() == 1] data-action="same-person" data-subject=(run.name) {
                    (say("study-same-person")) @if runs.len() > 1 { " " time dir="ltr" { "(" (when(run)) ")" } }
                }
            }
            button data-action="someone-else" { (say("study-someone-else")) }
        }
    };
    show("returning", &say("page-welcome-back"), body);
}

pub fn other_tab() {
    let body = html! {
        p { (say("study-other-tab")) }
        div.actions { a.button.primary href="" { (say("page-reload")) } }
    };
    show("other-tab", &say("study-already-open"), body);
}
