//! The researcher's page. Workers read, replay and report, so the page itself never waits.

mod design;
mod fields;
mod jobs;
mod options;
mod page;
mod profile;
mod replay_player;
mod server;
mod sources;
mod state;
mod viewer;
mod worker_pool;

use tightrope_shared::{dom, registry, settings};
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};
use wasm_bindgen_futures::spawn_local;

use crate::sources::Purpose;

fn main() {}

/// Does a worker's job. The lab's page and its workers load the same module.
#[wasm_bindgen]
pub fn work(job: &js_sys::Array) -> JsValue {
    jobs::work(job)
}

/// Shows the lab, and answers its controls.
#[wasm_bindgen]
pub fn open_lab() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        page::show_crash();
    }));
    settings::start();
    registry::load(registry::ALL_CODE);
    page::show();
    design::open();
    let document = dom::document();
    dom::on_action(|action, _| match action {
        "stored" => spawn_local(sources::add_stored()),
        "fetch" => spawn_local(server::fetch_logs()),
        "calibrate" => profile::fit_to(profile::Source::Logs),
        "clear" => state::clear(),
        "play" => viewer::toggle(),
        _ => {}
    });
    dom::listen(&document, "dragover", |event| event.prevent_default());
    dom::listen(&document, "drop", |event| {
        let is_for_study = dom::attribute_at(event, "data-design").is_some();
        sources::add_picked(event, if is_for_study { Purpose::Study } else { Purpose::Any });
    });
    dom::listen(&document, "submit", |event| {
        event.prevent_default();
        spawn_local(server::watch());
    });
    dom::listen(&dom::element("scrubber"), "input", |_| viewer::scrub());
    dom::listen(&document, "change", |event| {
        match dom::attribute_at(event, "data-change").as_deref() {
            Some("files") => sources::add_picked(event, Purpose::Any),
            Some("add-to-study") => sources::add_picked(event, Purpose::Study),
            Some("attempts") => sources::add_picked(event, Purpose::Profile),
            Some("profile") => profile::fit_again(),
            Some("replays") => state::examine_again(),
            Some("options") => state::advance(),
            Some("participant") => spawn_local(viewer::open_participant()),
            Some("round") => viewer::open_round(),
            Some("speed") => viewer::change_speed(),
            _ => {}
        }
    });
}
