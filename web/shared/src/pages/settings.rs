//! The player's settings: a page of their own, and a part of the pause screen.

use std::{cell::RefCell, rc::Rc};

use maud::{Markup, html};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::controls;
use crate::{
    dom,
    input::Control,
    messages::say,
    settings,
    sound::{Speaker, sounds},
};

sounds! {
    SAMPLE Square 0.1 [(76, 76, 60), (83, 83, 140)];
}

/// `controls` are those of every game.
pub fn show(controls: impl Iterator<Item = &'static Control>) {
    let page = html! {
        section.card.narrow {
            h1 data-focus tabindex="-1" { (say("page-settings")) }
            (switches())
            (live_panel_switch())
            (controls::rebinding_for_all(controls))
            div.actions { a.button.primary href="./" { "Back to the arcade" } }
        }
    };
    dom::show("settings", page);
}

pub fn switches() -> Markup {
    let in_use = settings::in_use();
    let (sound, volume, fullscreen) = settings::read(|it| (it.sound, it.volume, it.fullscreen));
    html! {
        div.switches {
            div.sound {
                (switch("sound", &say("page-sound"), sound))
                input type="range" min="0" max="100" value=(volume) data-action="volume" aria-label=(say("page-volume"));
            }
            (switch("reduced-motion", &say("page-less-motion"), in_use.reduced_motion))
            (switch("high-contrast", &say("page-high-contrast"), in_use.high_contrast))
            @if dom::document().fullscreen_enabled() { (switch("fullscreen", &say("page-full-screen"), fullscreen)) }
        }
    }
}

pub fn live_panel_switch() -> Markup {
    switch("live-panel", "Show how the game adapts as I play", settings::read(|it| it.live_panel))
}

pub fn allow_changes() {
    // A gamepad's events do not bubble.
    dom::listen_first(&dom::document(), "input", |event| {
        let Some((action, input)) = control(event) else { return };
        let is_on = input.checked();
        match action.as_str() {
            "sound" => settings::change(&|it| it.sound = is_on),
            "volume" => settings::change(&|it| it.volume = input.value_as_number() as u8),
            "reduced-motion" => settings::choose_reduced_motion(is_on),
            "high-contrast" => settings::choose_high_contrast(is_on),
            "fullscreen" => settings::choose_fullscreen(is_on),
            "live-panel" => settings::change(&|it| it.live_panel = is_on),
            _ => {}
        }
    });
    sample_volume();
}

/// Lets the player hear the level that they have let go of the slider at.
fn sample_volume() {
    let speaker = Rc::new(RefCell::new(Speaker::default()));
    for kind in ["input", "change"] {
        let speaker = speaker.clone();
        dom::listen(&dom::document(), kind, move |event| match kind {
            _ if control(event).is_none_or(|(action, _)| action != "volume") => {}
            "input" => speaker.borrow_mut().wake(),
            _ => speaker.borrow_mut().play(&SAMPLE),
        });
    }
}

fn control(event: &Event) -> Option<(String, HtmlInputElement)> {
    dom::attribute_at(event, "data-action").zip(event.target()?.dyn_into().ok())
}

fn switch(action: &str, label: &str, is_on: bool) -> Markup {
    html! { label { input type="checkbox" data-action=(action) checked[is_on]; (label) } }
}
