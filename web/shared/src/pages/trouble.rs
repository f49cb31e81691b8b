//! Pages for when play cannot go on. Each says why, and what to do.

use maud::{Markup, html};

use crate::dom;

/// Text between backticks is shown as code.
pub fn show_bad_address(problem: &str) {
    let body = html! {
        p.warning {
            @for (index, part) in problem.split('`').enumerate() {
                @if index % 2 == 1 { code { (part) } } @else { (part) }
            }
        }
        p { "Correct the address, or ask whoever sent you the link." }
    };
    show("This address cannot be played", body);
}

pub fn show_no_webgl() {
    let body = html! {
        p { "The games are drawn with WebGL, which this browser does not offer." }
        p { "Turn on hardware acceleration in its settings, or open this page in another browser." }
    };
    show("WebGL is not available", body);
}

pub fn show_lost_picture() {
    let body = html! {
        p { "The browser took the graphics away. Reload to carry on from where you were." }
        div.actions {
            a.button.primary href="" { "Reload" }
            button data-action="download" { "Download log" }
        }
    };
    show("The picture was lost", body);
}

pub fn show_crash(is_rescued: bool) {
    let body = html! {
        p { "This is a fault in Tightrope. Reload to carry on from the last save." }
        @if is_rescued { p { "The log has your play up to this moment." } }
        div.actions {
            a.button.primary href="" { "Reload" }
            @if is_rescued { button data-action="download" { "Download log" } }
        }
    };
    show("Something broke", body);
}

pub fn show(title: &str, body: Markup) {
    let page = html! {
        section.card.narrow {
            h1 data-focus tabindex="-1" { (title) }
            (body)
            div.actions.outside-studies { a.button href="./" { "Back to the arcade" } a.button href="?page=logs" { "Your logs" } }
        }
    };
    dom::show("error", page);
}
