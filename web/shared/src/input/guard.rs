//! Keeps from every page the input that was meant for the page before.

use std::cell::RefCell;

use macroquad::math::{IVec2, ivec2};
use tightrope_games::Buttons;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{
    Event, KeyboardEvent, MouseEvent, MutationObserver, MutationObserverInit, PointerEvent,
};

use super::leftovers::{Control, Presses, Screen};
use crate::dom;

thread_local! {
    static PRESSES: RefCell<Presses> = RefCell::default();
}

/// Call this before anything else listens, so that nothing else hears what is ignored.
pub fn guard_pages() {
    watch_page();
    let on = |kind, handler: fn(&mut Presses, &Event)| {
        dom::listen_first(&dom::window(), kind, move |event| {
            PRESSES.with_borrow_mut(|presses| handler(presses, event));
        });
    };
    on("keydown", hear_key);
    on("keyup", |presses, event| {
        // Space presses a button as it comes up.
        if let Some(key) = event.dyn_ref::<KeyboardEvent>()
            && !presses.release(Control::Key(key.code()), event.time_stamp())
        {
            event.prevent_default();
        }
    });
    on("pointerdown", |presses, event| {
        if presses.press(pointer(event), event.time_stamp()) {
            presses.forget_keys();
        } else {
            event.stop_immediate_propagation();
        }
    });
    on("pointerup", |presses, event| _ = presses.release(pointer(event), event.time_stamp()));
    on("pointercancel", |presses, event| presses.cancel(&pointer(event)));
    for kind in ["mousedown", "click"] {
        on(kind, |presses, event| {
            // A click from a key, a script or assistive technology counts no presses.
            if event.dyn_ref::<MouseEvent>().is_some_and(|it| it.detail() > 0)
                && presses.is_leftover_click(place(event), event.time_stamp())
            {
                ignore(event);
            }
        });
    }
    // A slider follows a finger with no click. Elsewhere the finger must stay free to scroll.
    on("touchstart", |presses, event| {
        let is_slider = dom::attribute_at(event, "type").as_deref() == Some("range");
        if is_slider && presses.is_latest_leftover() {
            ignore(event);
        }
    });
}

/// Notes what a gamepad holds, and returns its new presses that are meant for this page.
pub fn hear_gamepad(before: Buttons, held: Buttons) -> Buttons {
    let mut meant = Buttons::NONE;
    PRESSES.with_borrow_mut(|presses| {
        for button in [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT, Buttons::A] {
            let control = Control::Gamepad(button);
            if before.without(held).has(button) {
                presses.release(control, now());
            } else if held.without(before).has(button) && presses.press(control, now()) {
                meant = meant | button;
            }
        }
    });
    meant
}

fn watch_page() {
    let turn_page = Closure::<dyn Fn()>::new(|| {
        let screen = if dom::is_showing("playing") {
            Screen::Play
        } else if dom::is_showing("paused") {
            Screen::Pause
        } else {
            Screen::Page
        };
        PRESSES.with_borrow_mut(|presses| presses.turn_page(screen, now()));
    });
    let options = MutationObserverInit::new();
    options.set_child_list(true);
    if let Ok(observer) = MutationObserver::new(turn_page.into_js_value().unchecked_ref()) {
        _ = observer.observe_with_options(&dom::element("page"), &options);
    }
}

fn hear_key(presses: &mut Presses, event: &Event) {
    let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
    if key.key() == "Tab" {
        return presses.forget_keys();
    }
    if key.key() == "Escape" || key.ctrl_key() || key.meta_key() || key.alt_key() {
        return;
    }
    let control = Control::Key(key.code());
    let is_meant = if key.repeat() {
        presses.is_held_for_page(&control) || dom::is_showing("playing")
    } else {
        presses.press(control, event.time_stamp())
    };
    if !is_meant {
        ignore(event);
    }
}

fn ignore(event: &Event) {
    event.prevent_default();
    event.stop_immediate_propagation();
}

fn pointer(event: &Event) -> Control {
    let pointer: &PointerEvent = event.unchecked_ref();
    if pointer.pointer_type() == "mouse" {
        Control::Mouse(place(event))
    } else {
        Control::Finger { id: pointer.pointer_id(), at: place(event) }
    }
}

fn place(event: &Event) -> IVec2 {
    let mouse: &MouseEvent = event.unchecked_ref();
    ivec2(mouse.client_x(), mouse.client_y())
}

/// On the clock of the events, which says when a press was made and not when it was heard.
fn now() -> f64 {
    Event::new("now").map_or(0.0, |event| event.time_stamp())
}
