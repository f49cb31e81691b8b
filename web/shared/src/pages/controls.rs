//! The buttons of a game on every device, and the choosing of other keys for them.

use maud::{Markup, html};
use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::notices::warn_if_not_stored;
use crate::{
    dom,
    input::{Control, keys},
    messages::say,
    ordering::sort_short,
};

const DIRECTIONS: [Control; 4] = [
    Control { button: Buttons::UP, label: "page-up", key: "ArrowUp" },
    Control { button: Buttons::DOWN, label: "page-down", key: "ArrowDown" },
    Control { button: Buttons::LEFT, label: "page-left", key: "ArrowLeft" },
    Control { button: Buttons::RIGHT, label: "page-right", key: "ArrowRight" },
];

pub fn table(controls: &[Control]) -> Markup {
    html! {
        table.controls {
            thead { tr { td {} th { (say("page-keyboard")) } th { (say("page-gamepad")) } th { (say("page-touch")) } } }
            tbody {
                tr { th { (say("page-move")) } td data-movement { (movement()) } td { (say("page-stick")) } td { (say("page-drag")) } }
                @for control in controls {
                    tr {
                        th { (say(control.label)) }
                        td { (key(control)) }
                        td { (control.gamepad()) }
                        td { @if control.has_pad() { (say("page-button")) } @else { (say("page-icon")) } }
                    }
                }
                tr { th { (say("page-pause")) } td { kbd { (say("page-escape")) } } td { (say("page-start")) } td { (say("page-button")) } }
            }
        }
    }
}

/// Offers other keys for one game's `controls`.
pub fn rebinding(controls: &[Control]) -> Markup {
    let buttons = html! {
        @for control in DIRECTIONS.iter().chain(controls) { (key_button(control, &say(control.label))) }
    };
    key_chooser(buttons)
}

/// A key belongs to a button, so each is named by what it does in every game.
pub fn rebinding_for_all(games: impl Iterator<Item = &'static Control>) -> Markup {
    let mut controls: Vec<&Control> = DIRECTIONS.iter().chain(games).collect();
    sort_short(&mut controls, |control| control.button.bits());
    let buttons = html! {
        @for uses in controls.chunk_by(|a, b| a.button == b.button) {
            (key_button(uses[0], &Vec::from_iter(uses.iter().map(|it| say(it.label))).join(", ")))
        }
    };
    key_chooser(buttons)
}

fn key_chooser(buttons: Markup) -> Markup {
    html! {
        details.keys {
            summary { (say("page-change-keys")) }
            div.actions { (buttons) button data-action="usual-keys" { (say("page-usual-keys")) } }
            p #rebinding role="status" {}
        }
    }
}

fn key_button(control: &Control, label: &str) -> Markup {
    let bits = control.button.bits();
    html! {
        button data-action="rebind" data-subject=(bits) {
            (label) " " (key(control))
        }
    }
}

fn key(&Control { button, key, .. }: &Control) -> Markup {
    html! { kbd data-key-of=(button.bits()) data-usual=(key) { (keys::name(button, key)) } }
}

fn movement() -> Markup {
    match keys::chosen_movement() {
        Some(chosen) => html! { kbd { (chosen) } },
        None => html! { kbd { (say("page-arrows")) } " " kbd { (keys::letters_for_movement()) } },
    }
}

/// A click on a control's button makes the next key press its key.
pub fn allow_rebinding() {
    dom::on_action(|action, bits| {
        match action {
            "rebind" => {
                _ = dom::element("rebinding").set_attribute("data-for", bits);
                dom::fill("rebinding", html! { (say("page-new-key")) });
            }
            "usual-keys" => {
                keys::reset();
                warn_if_not_stored();
                rename_keys();
            }
            _ => {}
        };
    });
    dom::listen_first(&dom::window(), "keydown", |event| {
        let Some(waiting) = dom::find("#rebinding[data-for]") else { return };
        let (key, bits) =
            (event.unchecked_ref::<KeyboardEvent>(), waiting.get_attribute("data-for"));
        event.prevent_default();
        event.stop_immediate_propagation();
        let button = bits.and_then(|it| it.parse().ok()).map(Buttons::from_bits);
        if let Some(button) = button.filter(|_| !["Escape", "Tab"].contains(&&*key.key())) {
            if !keys::bind(button, key) {
                return dom::fill("rebinding", html! { (say("page-key-refused")) });
            }
            warn_if_not_stored();
        }
        _ = waiting.remove_attribute("data-for");
        dom::fill("rebinding", html! {});
        rename_keys();
    });
}

pub fn rename_keys() {
    for label in dom::find_all("[data-usual]") {
        let [bits, usual] =
            ["data-key-of", "data-usual"].map(|it| label.get_attribute(it).unwrap_or_default());
        let button = Buttons::from_bits(bits.parse().unwrap_or_default());
        label.set_text_content(Some(&keys::name(button, &usual)));
    }
    dom::find_all("[data-movement]").iter().for_each(|cell| cell.set_inner_html(&movement().0));
}
