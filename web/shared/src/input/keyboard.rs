use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::{
    keys,
    merged::{Input, Source},
};
use crate::dom;

/// While this is down, a Mac reports no other key coming up.
const COMMAND: &str = "Meta";

pub fn attach(input: &Input, up_key: Buttons) {
    let (pressed, released) = (input.clone(), input.clone());
    dom::listen(&dom::window(), "keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        if key.key() == COMMAND {
            pressed.release_keys();
        }
        let is_shortcut = key.ctrl_key() || key.meta_key() || key.alt_key();
        let extra = || extra(key).filter(|button| pressed.controls().has(*button));
        let buttons = keys::chosen(&key.code()).or(meaning(key, up_key)).or_else(extra);
        // After a panic nobody is left to stop the listening.
        let is_heard = pressed.is_listening() && dom::is_showing("playing") && !is_shortcut;
        if let Some(buttons) = buttons.filter(|_| is_heard) {
            event.prevent_default();
            pressed.hold(Source::Key(key.code()), buttons);
        }
    });
    dom::listen(&dom::window(), "keyup", move |event| match event.dyn_ref::<KeyboardEvent>() {
        Some(key) if key.key() == COMMAND => released.release_keys(),
        Some(key) => released.hold(Source::Key(key.code()), Buttons::NONE),
        None => {}
    });
}

/// Most keys go by their place, so that WASD is ZQSD on a French keyboard. M goes by its letter.
fn meaning(key: &KeyboardEvent, up_key: Buttons) -> Option<Buttons> {
    Some(match key.code().as_str() {
        "ArrowUp" | "KeyW" => up_key,
        "ArrowDown" | "KeyS" => Buttons::DOWN,
        "ArrowLeft" | "KeyA" => Buttons::LEFT,
        "ArrowRight" | "KeyD" => Buttons::RIGHT,
        "Space" | "KeyX" | "KeyJ" => Buttons::A,
        "KeyM" | "KeyC" | "KeyK" => Buttons::B,
        _ if key.key().eq_ignore_ascii_case("m") => Buttons::B,
        _ => return None,
    })
}

/// The buttons that only some games have.
fn extra(key: &KeyboardEvent) -> Option<Buttons> {
    let code = key.code();
    if matches!(code.as_str(), "KeyV" | "KeyL") {
        return Some(Buttons::C);
    }
    let digit = code.strip_prefix("Digit").or_else(|| code.strip_prefix("Numpad"))?;
    Buttons::ITEMS.get(digit.parse::<usize>().ok()?.checked_sub(1)?).copied()
}
