//! Keeps a participant on the release that they began with, and a newcomer off it.

use std::cell::Cell;

use js_sys::Promise;
use tightrope_shared::{dom, fetch};
use tightrope_study::protocol::Protocol;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::JsFuture;

/// A page with the largest protocol that can be uploaded is far smaller.
const MAX_PAGE_BYTES: usize = 64 << 20;

thread_local! {
    static IS_KEPT: Cell<bool> = const { Cell::new(true) };
}

#[wasm_bindgen]
extern "C" {
    /// In `boot.js`.
    #[wasm_bindgen(js_name = holdRelease)]
    fn hold_release(is_held: bool) -> Promise;
}

/// For a page that must come from its host each time, and that must not be fetched without being shown.
pub fn never_keep() {
    IS_KEPT.set(false);
}

pub fn hold(is_held: bool) {
    if IS_KEPT.get() {
        _ = hold_release(is_held);
    }
}

/// Whether the site is known to have another protocol by now.
pub async fn is_outdated(protocol: &Protocol) -> bool {
    let uncached = format!("?fresh={}", tightrope_shared::address::fresh_number());
    IS_KEPT.get()
        && fetch::text(&uncached, MAX_PAGE_BYTES)
            .await
            .is_ok_and(|page| !page.contains(&protocol.hash))
}

/// Loads the site as it is now, which finds `mark` on the tab.
pub async fn load_current(mark: &str) {
    _ = JsFuture::from(hold_release(false)).await;
    dom::mark_tab(mark, None);
    _ = dom::window().location().reload();
}
