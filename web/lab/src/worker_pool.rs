//! The lab's workers.

use std::cell::RefCell;

use js_sys::{Array, Promise};
use tightrope_shared::dom;
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

const MOST_WORKERS: usize = 8;

thread_local! {
    static IDLE: RefCell<Vec<Worker>> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    /// In the lab's `boot.js`, which knows where its files are.
    #[wasm_bindgen(js_name = hireWorker)]
    fn hire() -> Worker;
}

/// How many jobs are worth doing at once.
pub fn size() -> usize {
    (dom::window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS)
}

/// `None` if the worker failed, in which case it is not used again.
pub async fn ask(job: Array) -> Option<JsValue> {
    let worker = IDLE.with_borrow_mut(Vec::pop).unwrap_or_else(hire);
    let reply = Promise::new(&mut |resolve, reject| {
        worker.set_onmessage(Some(&resolve));
        worker.set_onerror(Some(&reject));
    });
    worker.post_message(&job).ok()?;
    let reply = JsFuture::from(reply).await.ok();
    let reply =
        reply.map(|it| it.unchecked_into::<MessageEvent>().data()).filter(|it| !it.is_null());
    match reply {
        Some(_) => IDLE.with_borrow_mut(|idle| idle.push(worker)),
        None => worker.terminate(),
    }
    reply
}
