//! Gamepads in the standard layout.

use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::tilt;
use crate::dom;

const DEAD_ZONE: f64 = 0.4;
const LAYOUT: [(u32, Buttons); 8] = [
    (0, Buttons::A),
    (2, Buttons::A),
    (1, Buttons::B),
    (3, Buttons::B),
    (12, Buttons::UP),
    (13, Buttons::DOWN),
    (14, Buttons::LEFT),
    (15, Buttons::RIGHT),
];
/// For a game that has them: items on X, Y, B and the right trigger, and a third action on Y.
const EXTRAS: [(u32, Buttons); 5] = {
    let [first, second, third, fourth] = Buttons::ITEMS;
    [(2, first), (3, second), (1, third), (7, fourth), (3, Buttons::C)]
};

pub fn connected() -> Vec<Gamepad> {
    let pads = dom::window().navigator().get_gamepads().into_iter().flatten();
    pads.filter(|pad| pad.is_object()).map(JsCast::unchecked_into).collect()
}

/// What `pads` hold between them, in a game that has these `controls`.
pub fn read(pads: &[Gamepad], controls: Buttons) -> Buttons {
    pads.iter().fold(Buttons::NONE, |held, pad| {
        let [x, y] =
            [0, 1].map(|axis| pad.axes().get(axis).as_f64().unwrap_or_default() / DEAD_ZONE);
        let extras = || EXTRAS.into_iter().filter(|(_, button)| controls.has(*button));
        let others = LAYOUT.into_iter().filter(|(index, _)| extras().all(|it| it.0 != *index));
        let down = extras().chain(others).filter(|(index, _)| is_down(pad, *index));
        down.fold(held | tilt(x, y), |all, (_, button)| all | button)
    })
}

pub fn is_down(pad: &Gamepad, index: u32) -> bool {
    let button = pad.buttons().get(index);
    button.is_object() && button.unchecked_ref::<GamepadButton>().pressed()
}
