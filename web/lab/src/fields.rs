//! The lab's form fields, by id.

use tightrope_shared::dom;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlSelectElement};

pub fn field(id: &str) -> HtmlInputElement {
    dom::element(id).unchecked_into()
}

pub fn chosen<T: std::str::FromStr>(id: &str) -> Option<T> {
    dom::element(id).unchecked_into::<HtmlSelectElement>().value().parse().ok()
}
