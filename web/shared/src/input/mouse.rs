use wasm_bindgen::JsCast;
use web_sys::PointerEvent;

use super::merged::Input;
use crate::dom;

const MAIN_BUTTON: i16 = 0;

pub fn attach(input: &Input) {
    for kind in ["pointerdown", "pointermove", "pointerleave"] {
        let input = input.clone();
        dom::listen(&dom::element("touch"), kind, move |event| {
            let pointer: &PointerEvent = event.unchecked_ref();
            match kind {
                _ if pointer.pointer_type() != "mouse" => {}
                "pointerleave" => input.forget_mouse(),
                _ => input.point(pointer, kind == "pointerdown" && pointer.button() == MAIN_BUTTON),
            }
        });
    }
}
