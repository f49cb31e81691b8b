//! Which key presses which button, and what each key is called on the player's keyboard.

use tightrope_games::Buttons;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::KeyboardEvent;

use crate::{messages::say, settings, storage::Key};

/// The one key whose name is ours, and not what is printed on it.
const SPACE: &str = "Space";
/// By their place, so that WASD is ZQSD on a French keyboard.
const USUAL: [(Buttons, &[&str]); 11] = {
    let [first, second, third, fourth] = Buttons::ITEMS;
    [
        (Buttons::UP, &["ArrowUp", "KeyW"]),
        (Buttons::LEFT, &["ArrowLeft", "KeyA"]),
        (Buttons::DOWN, &["ArrowDown", "KeyS"]),
        (Buttons::RIGHT, &["ArrowRight", "KeyD"]),
        (Buttons::A, &[SPACE, "KeyX", "KeyJ"]),
        (Buttons::B, &["KeyC", "KeyK", "KeyM"]),
        (Buttons::C, &["KeyV", "KeyL"]),
        (first, &["Digit1", "Numpad1"]),
        (second, &["Digit2", "Numpad2"]),
        (third, &["Digit3", "Numpad3"]),
        (fourth, &["Digit4", "Numpad4"]),
    ]
};

#[wasm_bindgen]
extern "C" {
    /// What is printed on the key at `code`, if the browser has told `boot.js`.
    #[wasm_bindgen(js_name = keyLabel)]
    fn key_label(code: &str) -> Option<String>;
}

/// The player's choice comes first, and the usual keys work as well. M also goes by its letter.
pub fn button_of(key: &KeyboardEvent) -> Option<Buttons> {
    let code = key.code();
    let usual = USUAL.iter().find(|(_, codes)| codes.contains(&&*code)).map(|it| it.0);
    chosen(&code).or(usual).or(key.key().eq_ignore_ascii_case("m").then_some(Buttons::B))
}

/// Returns whether it could. Shortcuts never reach a game, so the keys that begin one are refused.
pub fn bind(button: Buttons, key: &KeyboardEvent) -> bool {
    let is_modifier = ["Control", "Alt", "AltGraph", "Meta"].contains(&&*key.key());
    if is_modifier || key.ctrl_key() || key.alt_key() || key.meta_key() || key.code().is_empty() {
        return false;
    }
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
    true
}

pub fn reset() {
    settings::change(&|it| it.keys.clear());
}

/// The key to tell the player about: their own, or else `usual`, or else any other that still works.
pub fn name(button: Buttons, usual: &str) -> String {
    let own = settings::read(|it| it.keys.iter().find(|key| key.button == button.bits()).cloned());
    if let Some(Key { name, .. }) = own {
        return in_words(&name);
    }
    let others = USUAL.iter().filter(|it| it.0 == button).flat_map(|it| it.1).copied();
    let free = [usual].into_iter().chain(others).find(|code| chosen(code).is_none());
    free.map_or_else(|| say("page-no-key"), printed_on)
}

/// The buttons for which the usual key is not the one to tell the player about.
pub fn rebound() -> Buttons {
    let is_rebound = |(button, codes): &&(Buttons, &[&str])| {
        settings::read(|it| {
            it.keys.iter().any(|key| key.button == button.bits() || key.code == codes[0])
        })
    };
    USUAL.iter().filter(is_rebound).fold(Buttons::NONE, |all, it| all | it.0)
}

/// The keys for up, left, down and right, if they are not the arrows.
pub fn chosen_movement() -> Option<String> {
    let (directions, rebound) = (&USUAL[..4], rebound());
    let names = || Vec::from_iter(directions.iter().map(|(button, codes)| name(*button, codes[0])));
    directions.iter().any(|it| rebound.has(it.0)).then(|| names().join(" "))
}

/// WASD, which is ZQSD on a French keyboard.
pub fn letters_for_movement() -> String {
    USUAL[..4].iter().map(|(_, codes)| printed_on(codes[1])).collect()
}

fn chosen(code: &str) -> Option<Buttons> {
    settings::read(|it| {
        it.keys.iter().find(|key| key.code == code).map(|key| Buttons::from_bits(key.button))
    })
}

fn printed_on(code: &str) -> String {
    match code.strip_prefix("Key") {
        Some("M") => "M".to_owned(),
        Some(letter) => key_label(code).map_or(letter.to_owned(), |label| in_capitals(&label)),
        None => in_words(code.trim_start_matches("Digit")),
    }
}

/// By the browser, which has Unicode's tables already.
fn in_capitals(text: &str) -> String {
    js_sys::JsString::from(text).to_upper_case().into()
}

fn in_words(name: &str) -> String {
    match name {
        SPACE => return say("page-space"),
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        _ => name,
    }
    .to_owned()
}
