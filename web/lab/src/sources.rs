//! Logs from this computer: picked or dropped files, and the browser's own storage.

use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Promise};
use tightrope_analysis::intake::{Source, is_clutter, is_table};
use tightrope_shared::storage::{Local, LogStore, RunStore};
use tightrope_study::entry::Entry;
use wasm_bindgen::{JsCast, prelude::wasm_bindgen};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Event;

use super::{
    jobs::{UNREADABLE, blob},
    page, profile,
    state::Supplier,
};

const STORAGE: &str = "this browser";

#[wasm_bindgen]
extern "C" {
    /// In the lab's `boot.js`. It gives `[path, file]` for each, with no file if it cannot be opened.
    #[wasm_bindgen(js_name = filesOf)]
    fn files_of(event: &Event) -> Promise;
}

/// A file that is picked alone holds attempts if it `is_for_profile` or has a table's name.
pub fn add_picked(event: &Event, is_for_profile: bool) {
    event.prevent_default();
    // A drop's files can be asked for only while its event lasts.
    let (files, supplier) = (files_of(event), Supplier::new());
    spawn_local(async move {
        let files =
            JsFuture::from(files).await.map_or_else(|_| Array::new(), JsCast::unchecked_into);
        for entry in files.iter().map(JsCast::unchecked_into::<Array>) {
            let path = entry.get(0).as_string().unwrap_or_default();
            if path.split('/').skip(1).any(is_clutter) {
                continue;
            }
            match entry.get(1).dyn_into() {
                Ok(file) if is_for_profile || files.length() == 1 && is_table(&path) => {
                    profile::fit_to(profile::Source::Table { name: path, file });
                }
                Ok(file) => supplier.add_file(&path, file),
                Err(_) => supplier.add_problem(Source::file(&path), UNREADABLE),
            }
        }
    });
}

pub async fn add_stored() {
    let Ok(played) = LogStore(Local).names() else {
        return page::tell("This browser's storage is blocked. Add downloaded logs instead.");
    };
    let runs = RunStore::names(&Local, "");
    if played.is_empty() && runs.is_empty() {
        return page::tell(
            "This browser holds no logs from this site. Play a round, or add files.",
        );
    }
    let supplier = Supplier::instead_of_earlier(STORAGE);
    supplier.withdraw(STORAGE);
    let played = played.iter().map(|name| LogStore(Local).open(name).map(|it| it.0.log.to_json()));
    let runs = runs.iter().filter_map(|name| match RunStore::new(Local, name).open() {
        Some((label, ..)) if label.is_withdrawn => None,
        run => Some(run.and_then(|it| Entry::sum(it.1)).map(|log| log.to_json())),
    });
    for (number, json) in (1..).zip(played.chain(runs)) {
        // A run's own name may hold a recruiter's id.
        let source = Source { log: Some(number), ..Source::file(STORAGE) };
        match json {
            Some(json) => supplier.add_log(source, blob(json.as_bytes(), "")),
            None => supplier.add_problem(
                source,
                "it is damaged; the arcade's logs page downloads what is left of free play",
            ),
        }
        TimeoutFuture::new(0).await;
    }
}
