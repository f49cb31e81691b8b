//! Gamepads in the standard layout. They work the menus too.

use gloo_timers::callback::Interval;
use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, HtmlInputElement};

use super::tilt;
use crate::dom;

const DEAD_ZONE: f64 = 0.4;
/// Buttons that click something on the page: Start, and the right and left shoulders.
const SHORTCUTS: [(u32, &str); 3] = [
    (9, "[data-screen=playing] [data-action=pause], [data-action=resume]"),
    (5, "[data-action=like]"),
    (4, "[data-action=dislike]"),
];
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
const MENU_POLL_MS: u32 = 30;

#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub buttons: Buttons,
    shortcuts: [bool; SHORTCUTS.len()],
}

/// All connected pads, merged.
pub fn read(controls: Buttons) -> Reading {
    let mut reading = Reading::default();
    let pads = dom::window().navigator().get_gamepads().into_iter().flatten();
    for pad in pads.filter(|pad| pad.is_object()).map(JsCast::unchecked_into::<Gamepad>) {
        let (buttons, axes) = (pad.buttons(), pad.axes());
        let is_down = |index: u32| {
            let button = buttons.get(index);
            button.is_object() && button.unchecked_ref::<GamepadButton>().pressed()
        };
        let [x, y] = [0, 1].map(|axis| axes.get(axis).as_f64().unwrap_or_default() / DEAD_ZONE);
        let extras = || EXTRAS.into_iter().filter(|(_, button)| controls.has(*button));
        let others = LAYOUT.into_iter().filter(|(index, _)| extras().all(|it| it.0 != *index));
        let down = extras().chain(others).filter(|(index, _)| is_down(*index));
        reading.buttons = down.fold(reading.buttons | tilt(x, y), |all, (_, button)| all | button);
        for (held, (index, _)) in reading.shortcuts.iter_mut().zip(SHORTCUTS) {
            *held |= is_down(index);
        }
    }
    reading
}

/// Lets a pad move round the page and press its controls.
pub fn drive_menus() {
    let mut last = Reading::default();
    let poll = move || {
        let now = read(Buttons::NONE);
        for (at, (_, selector)) in SHORTCUTS.into_iter().enumerate() {
            if now.shortcuts[at] && !last.shortcuts[at] {
                dom::find(selector).inspect(|button| button.click());
            }
        }
        work_page(now.buttons.without(last.buttons));
        last = now;
    };
    Interval::new(MENU_POLL_MS, poll).forget();
}

fn work_page(pressed: Buttons) -> Option<()> {
    if pressed == Buttons::NONE {
        return None;
    }
    let mut controls = dom::find_all("#page :is(a, button, input, summary)");
    controls.retain(|control| control.offset_parent().is_some());
    let active = dom::document().active_element();
    let Some(at) = controls.iter().position(|control| Some(&**control) == active.as_ref()) else {
        return controls.first()?.focus().ok();
    };
    let slider = controls[at].dyn_ref::<HtmlInputElement>().filter(|it| it.type_() == "range");
    let step: isize = if pressed.has(Buttons::UP | Buttons::LEFT) { -1 } else { 1 };
    match slider {
        Some(slider) if pressed.has(Buttons::LEFT | Buttons::RIGHT) => {
            slider.set_value_as_number(slider.value_as_number() + 4.0 * step as f64);
            slider.dispatch_event(&web_sys::Event::new("input").ok()?).ok().map(drop)
        }
        _ if pressed.has(Buttons::A) => {
            controls[at].click();
            Some(())
        }
        _ if pressed.has(Buttons::B) => None,
        _ => controls[(at + controls.len()).saturating_add_signed(step) % controls.len()]
            .focus()
            .ok(),
    }
}
