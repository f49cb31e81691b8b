//! The keys that a player has chosen, and what each key is called on their keyboard.

use tightrope_games::Buttons;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::KeyboardEvent;

use super::control::Control;
use crate::{messages::say, settings, storage::Key};

/// The one key whose name is ours, and not what is printed on it.
const SPACE: &str = "Space";

#[wasm_bindgen]
extern "C" {
    /// What is printed on the key at `code`, if the browser has told `boot.js`.
    #[wasm_bindgen(js_name = keyLabel)]
    fn key_label(code: &str) -> Option<String>;
}

/// The button that the player has put on the key at `code`. The usual keys work as well.
pub fn chosen(code: &str) -> Option<Buttons> {
    settings::read(|it| {
        it.keys.iter().find(|key| key.code == code).map(|key| Buttons::from_bits(key.button))
    })
}

pub fn bind(button: Buttons, key: &KeyboardEvent) {
    let name = match key.key() {
        name if name == " " => SPACE.to_owned(),
        name if name.chars().count() == 1 => in_capitals(&name),
        name => name,
    };
    let key = Key { button: button.bits(), code: key.code(), name };
    settings::change(&|it| {
        it.keys.retain(|other| other.button != key.button && other.code != key.code);
        it.keys.push(key.clone());
    });
}

pub fn reset() {
    settings::change(&|it| it.keys.clear());
}

pub fn name(control: &Control) -> String {
    chosen_name(control.button).unwrap_or_else(|| usual_name(control))
}

pub fn chosen_name(button: Buttons) -> Option<String> {
    settings::read(|it| {
        it.keys.iter().find(|key| key.button == button.bits()).map(|key| in_words(&key.name))
    })
}

/// Letters go by their place, except M.
pub fn usual_name(control: &Control) -> String {
    if matches!(control.key, "M" | SPACE) {
        in_words(control.key)
    } else {
        at_place_of(control.key)
    }
}

/// WASD, which is ZQSD on a French keyboard.
pub fn movement() -> String {
    ["W", "A", "S", "D"].map(at_place_of).concat()
}

/// By the browser, which has Unicode's tables already.
fn in_capitals(text: &str) -> String {
    js_sys::JsString::from(text).to_upper_case().into()
}

fn in_words(name: &str) -> String {
    if name == SPACE { say("page-space") } else { name.to_owned() }
}

fn at_place_of(letter: &str) -> String {
    key_label(&format!("Key{letter}")).map_or(letter.to_owned(), |label| in_capitals(&label))
}
