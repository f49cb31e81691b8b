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
/// The buttons that every game has.
const COMMON: Buttons = Buttons::from_bits(0b11_1111);

pub fn attach(input: &Input, up_key: Buttons) {
    let (pressed, released) = (input.clone(), input.clone());
    dom::listen(&dom::window(), "keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        if key.key() == COMMAND {
            pressed.release_keys();
        }
        let is_shortcut = key.ctrl_key() || key.meta_key() || key.alt_key();
        let buttons = keys::button_of(key).map(|it| if it == Buttons::UP { up_key } else { it });
        let buttons = buttons.filter(|it| (COMMON | pressed.controls()).has(*it));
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
