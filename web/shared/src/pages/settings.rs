//! The player's settings: a page of their own, and a part of the pause screen.

use std::{cell::RefCell, rc::Rc};

use maud::{Markup, html};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::{controls, notices::warn_if_not_stored};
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
            div.actions {
                a.button.primary href="./" { "Back to the arcade" }
                @if settings::read(|it| !it.best.is_empty()) { button #clear-best data-action="clear-best" { "Clear best scores" } }
            }
        }
    };
    dom::show("settings", page);
    dom::on_action(|action, _| {
        if action == "clear-best" && dom::confirms("Clear your best score in every game?") {
            settings::change(&|it| it.best.clear());
            dom::element("clear-best").remove();
            warn_if_not_stored();
        }
    });
}

pub fn switches() -> Markup {
    html! { div #switches.switches { (each_switch()) } }
}

fn each_switch() -> Markup {
    let in_use = settings::in_use();
    let (sound, fullscreen) = settings::read(|it| (it.sound, it.fullscreen));
    let (volume, music) = settings::read(|it| (it.volume, it.music));
    html! {
            div.sound {
                (switch("sound", &say("page-sound"), sound))
                input type="range" min="0" max="100" value=(volume) data-action="volume" aria-label=(say("page-volume"));
            }
            label.sound { (say("page-music")) input type="range" min="0" max="100" value=(music) data-action="music"; }
            (switch("reduced-motion", &say("page-less-motion"), in_use.reduced_motion))
            (switch("high-contrast", &say("page-high-contrast"), in_use.high_contrast))
            @if dom::document().fullscreen_enabled() { (switch("fullscreen", &say("page-full-screen"), fullscreen)) }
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
            "music" => settings::change(&|it| it.music = input.value_as_number() as u8),
            "reduced-motion" => settings::choose_reduced_motion(is_on),
            "high-contrast" => settings::choose_high_contrast(is_on),
            "fullscreen" => settings::choose_fullscreen(is_on),
            "live-panel" => settings::change(&|it| it.live_panel = is_on),
            _ => return,
        }
        warn_if_not_stored();
    });
    dom::listen(&dom::window(), "storage", |event| {
        if settings::is_change_elsewhere(event) && dom::find("#switches").is_some() {
            dom::fill("switches", each_switch());
            controls::rename_keys();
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
