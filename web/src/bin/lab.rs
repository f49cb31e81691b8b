//! What researchers download. The lab's page and its workers load the same module.

use wasm_bindgen::{JsValue, prelude::wasm_bindgen};

/// For the page.
#[wasm_bindgen]
pub fn open_lab() {
    tightrope_web::open_lab();
}

/// For a worker.
#[wasm_bindgen]
pub fn work(job: &js_sys::Array) -> JsValue {
    tightrope_web::work(job)
}

fn main() {}
