//! A stick that appears under the finger, and a button for each action. A touch that never
//! tilts the stick is a tap. While one finger steers, any other that misses the buttons does nothing.

use std::{cell::RefCell, rc::Rc};

use macroquad::math::{DVec2, dvec2};
use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent};

use super::{
    merged::{Input, Source},
    stick::tilt,
};
use crate::dom;

/// In CSS pixels.
const DEAD_ZONE: f64 = 12.0;
/// The stick is dragged along past this, so that turning round takes only a small move.
const REACH: f64 = 30.0;

/// A finger that is down, and not on a button.
struct Finger {
    id: i32,
    origin: DVec2,
    is_steering: bool,
}

pub fn attach(input: &Input) {
    let (surface, fingers) = (dom::element("touch"), Rc::new(RefCell::new(Vec::new())));
    for kind in ["pointerdown", "pointermove", "pointerup", "pointercancel"] {
        let (input, fingers) = (input.clone(), fingers.clone());
        dom::listen(&surface, kind, move |event| {
            let pointer: &PointerEvent = event.unchecked_ref();
            if pointer.pointer_type() != "mouse" {
                follow(&input, &mut fingers.borrow_mut(), pointer);
            }
        });
    }
    // A long press would open the browser's menu, as would a right click.
    dom::listen(&surface, "contextmenu", Event::prevent_default);
}

fn follow(input: &Input, fingers: &mut Vec<Finger>, event: &PointerEvent) {
    let (id, at) = (event.pointer_id(), dvec2(event.client_x().into(), event.client_y().into()));
    // The first finger of a touch: any that we still list were lifted while a page was up.
    if event.type_() == "pointerdown" && event.is_primary() {
        fingers.clear();
    }
    let is_stray = fingers.iter().any(|it| it.is_steering && it.id != id);
    let button = || dom::attribute_at(event, "data-button")?.parse().ok().map(Buttons::from_bits);
    match (event.type_().as_str(), fingers.iter_mut().find(|it| it.id == id)) {
        ("pointerdown", _) => match button() {
            Some(button) => input.hold(Source::Finger(id), button),
            None => {
                fingers.push(Finger { id, origin: at, is_steering: false });
                if !is_stray {
                    show_stick(at, DVec2::ZERO);
                }
            }
        },
        ("pointermove", Some(finger)) if is_stray => finger.origin = at,
        ("pointermove", Some(finger)) => {
            let push = (at - finger.origin).clamp_length_max(REACH);
            let buttons = tilt(push.x / DEAD_ZONE, push.y / DEAD_ZONE);
            finger.origin = at - push;
            finger.is_steering |= buttons != Buttons::NONE;
            input.hold(Source::Finger(id), buttons);
            show_stick(finger.origin, push);
        }
        ("pointermove", None) => {}
        (kind, finger) => {
            input.hold(Source::Finger(id), Buttons::NONE);
            if let Some(finger) = finger.filter(|_| !is_stray) {
                if !finger.is_steering && kind == "pointerup" {
                    input.point(event, true);
                }
                dom::element("stick").style().set_css_text("");
            }
            fingers.retain(|it| it.id != id);
        }
    }
}

fn show_stick(origin: DVec2, push: DVec2) {
    let style = format!("left:{}px;top:{}px;--x:{}px;--y:{}px", origin.x, origin.y, push.x, push.y);
    dom::element("stick").style().set_css_text(&style);
}
