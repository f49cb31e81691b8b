//! Pages for when play cannot go on. Each says why, and what to do.

use maud::{Markup, html};

use crate::{dom, messages::say};

/// Text between backticks is shown as code. Any further lines draw a part of a level.
pub fn show_bad_address(problem: &str) {
    let (problem, picture) = problem.split_once('\n').unwrap_or((problem, ""));
    let body = html! {
        p.warning {
            @for (index, part) in problem.split('`').enumerate() {
                @if index % 2 == 1 { code { (part) } } @else { (part) }
            }
        }
        @if !picture.is_empty() { pre tabindex="0" { (picture) } }
        p { (say("page-bad-address-cure")) }
    };
    show("page-bad-address", body);
}

pub fn show_no_webgl() {
    let body = html! {
        p { (say("page-no-webgl-cause")) }
        p { (say("page-no-webgl-cure")) }
    };
    show("page-no-webgl", body);
}

pub fn show_lost_picture() {
    let body = html! {
        p { (say("page-lost-picture-cure")) }
        div.actions {
            a.button.primary href="" { (say("page-reload")) }
            button data-action="download" { (say("page-download")) }
        }
    };
    show("page-lost-picture", body);
}

pub fn show_crash(is_rescued: bool) {
    let body = html! {
        p { (say("page-crash-cure")) }
        @if is_rescued { p { (say("page-crash-rescued")) } }
        div.actions {
            a.button.primary href="" { (say("page-reload")) }
            @if is_rescued { button data-action="download" { (say("page-download")) } }
        }
    };
    show("page-crash", body);
}

/// `title` is the id of a message.
pub fn show(title: &str, body: Markup) {
    let page = html! {
        section.card.narrow {
            h1 data-focus tabindex="-1" { (say(title)) }
            (body)
            div.actions.outside-studies { a.button href="./" { "Back to the arcade" } a.button href="?page=logs" { "Your logs" } }
        }
    };
    dom::show("error", page);
}
