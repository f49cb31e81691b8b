//! A stick that appears under the finger, and a button for each action. A touch that never
//! tilts the stick is a tap.

use std::{cell::Cell, rc::Rc};

use macroquad::math::{DVec2, dvec2};
use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::PointerEvent;

use super::{
    merged::{Input, Source},
    stick::tilt,
};
use crate::dom;

/// In CSS pixels.
const DEAD_ZONE: f64 = 12.0;
/// The stick is dragged along past this, so that turning round takes only a small move.
const REACH: f64 = 30.0;

#[derive(Clone, Copy)]
struct Stick {
    finger: i32,
    origin: DVec2,
    has_tilted: bool,
}

pub fn attach(input: &Input) {
    let stick = Rc::new(Cell::new(None));
    for kind in ["pointerdown", "pointermove", "pointerup", "pointercancel"] {
        let (input, stick) = (input.clone(), stick.clone());
        dom::listen(&dom::element("touch"), kind, move |event| {
            let pointer: &PointerEvent = event.unchecked_ref();
            if pointer.pointer_type() != "mouse" {
                follow(&input, &stick, pointer);
            }
        });
    }
}

fn follow(input: &Input, stick: &Cell<Option<Stick>>, event: &PointerEvent) {
    let (finger, at) =
        (event.pointer_id(), dvec2(event.client_x().into(), event.client_y().into()));
    let own_stick = stick.get().filter(|stick| stick.finger == finger);
    let button = || dom::attribute_at(event, "data-button")?.parse().ok().map(Buttons::from_bits);
    match (event.type_().as_str(), own_stick) {
        ("pointerdown", _) => match button() {
            Some(button) => input.hold(Source::Finger(finger), button),
            None => {
                stick.set(Some(Stick { finger, origin: at, has_tilted: false }));
                show_stick(at, DVec2::ZERO);
            }
        },
        ("pointermove", Some(Stick { origin, has_tilted, .. })) => {
            let push = (at - origin).clamp_length_max(REACH);
            let buttons = tilt(push.x / DEAD_ZONE, push.y / DEAD_ZONE);
            let has_tilted = has_tilted || buttons != Buttons::NONE;
            stick.set(Some(Stick { finger, origin: at - push, has_tilted }));
            input.hold(Source::Finger(finger), buttons);
            show_stick(at - push, push);
        }
        ("pointermove", None) => {}
        _ => {
            input.hold(Source::Finger(finger), Buttons::NONE);
            if let Some(Stick { has_tilted, .. }) = own_stick {
                if !has_tilted && event.type_() == "pointerup" {
                    input.point(event, true);
                }
                stick.set(None);
                dom::element("stick").style().set_css_text("");
            }
        }
    }
}

fn show_stick(origin: DVec2, push: DVec2) {
    let style = format!("left:{}px;top:{}px;--x:{}px;--y:{}px", origin.x, origin.y, push.x, push.y);
    dom::element("stick").style().set_css_text(&style);
}
