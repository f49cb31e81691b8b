//! The buttons of a game on every device, and the choosing of other keys for them.

use maud::{Markup, html};
use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::{
    dom,
    input::{Control, keys},
    messages::say,
};

const DIRECTIONS: [Control; 4] = [
    Control { button: Buttons::UP, label: "page-up", key: "↑" },
    Control { button: Buttons::DOWN, label: "page-down", key: "↓" },
    Control { button: Buttons::LEFT, label: "page-left", key: "←" },
    Control { button: Buttons::RIGHT, label: "page-right", key: "→" },
];

pub fn table(controls: &[Control]) -> Markup {
    html! {
        table.controls {
            thead { tr { td {} th { (say("page-keyboard")) } th { (say("page-gamepad")) } th { (say("page-touch")) } } }
            tbody {
                tr { th { (say("page-move")) } td { kbd { (say("page-arrows")) } " " kbd { (keys::movement()) } } td { (say("page-stick")) } td { (say("page-drag")) } }
                @for control in controls {
                    tr {
                        th { (say(control.label)) }
                        td { kbd data-key-of=(control.button.bits()) { (keys::name(control)) } }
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
    controls.sort_by_key(|control| control.button.bits());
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
            (label) " " kbd data-key-of=(bits) data-usual=(keys::usual_name(control)) { (keys::name(control)) }
        }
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
        if let Some(bits) = bits
            .and_then(|it| it.parse().ok())
            .filter(|_| !["Escape", "Tab"].contains(&&*key.key()))
        {
            keys::bind(Buttons::from_bits(bits), key);
        }
        _ = waiting.remove_attribute("data-for");
        dom::fill("rebinding", html! {});
        rename_keys();
    });
}

fn rename_keys() {
    for button in dom::find_all("[data-usual]") {
        let [bits, usual] =
            ["data-key-of", "data-usual"].map(|it| button.get_attribute(it).unwrap_or_default());
        let name = bits
            .parse()
            .ok()
            .and_then(|it| keys::chosen_name(Buttons::from_bits(it)))
            .unwrap_or(usual);
        for label in dom::find_all(&format!("[data-key-of='{bits}']")) {
            label.set_text_content(Some(&name));
        }
    }
}
