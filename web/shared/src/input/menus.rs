//! Lets a gamepad move round the page and press its controls.

use gloo_timers::callback::Interval;
use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use super::{gamepad, guard};
use crate::dom;

/// Buttons that click something on the page: Start, and the right and left shoulders.
const SHORTCUTS: [(u32, &str); 3] = [
    (9, "[data-screen=playing] [data-action=pause], [data-action=resume]"),
    (5, "[data-action=like]"),
    (4, "[data-action=dislike]"),
];
/// A gamepad cannot type, so it neither enters these nor takes the keyboard out of them.
const TEXT_FIELDS: &str = "textarea, input:not([type=radio], [type=checkbox], [type=range])";
const POLL_MS: u32 = 30;

pub fn drive_menus() {
    let (mut last, mut were_down) = (Buttons::NONE, [false; SHORTCUTS.len()]);
    let poll = move || {
        let pads = gamepad::poll();
        for (was_down, (index, selector)) in were_down.iter_mut().zip(SHORTCUTS) {
            let is_down = pads.iter().any(|pad| pad.is_down(index));
            if !std::mem::replace(was_down, is_down) && is_down {
                dom::find(selector).iter().for_each(|button| button.click());
            }
        }
        let now = gamepad::read(&pads, Buttons::NONE);
        work_page(guard::hear_gamepad(std::mem::replace(&mut last, now), now));
    };
    Interval::new(POLL_MS, poll).forget();
}

fn work_page(pressed: Buttons) -> Option<()> {
    let active = dom::document().active_element();
    let is_text_field = |element: &Element| element.matches(TEXT_FIELDS) == Ok(true);
    if pressed == Buttons::NONE || active.as_ref().is_some_and(is_text_field) {
        return None;
    }
    let mut controls = dom::find_all("#page :is(a, button, input, summary)");
    controls.retain(|control| {
        control.offset_parent().is_some() && control.tab_index() >= 0 && !is_text_field(control)
    });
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
        _ => controls[(at + controls.len()).saturating_add_signed(step) % controls.len()]
            .focus()
            .ok(),
    }
}
