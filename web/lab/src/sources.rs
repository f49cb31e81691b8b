//! Logs from this computer: picked or dropped files, and the browser's own storage.

use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Promise};
use tightrope_analysis::intake::{Source, begins_as_log, is_clutter, is_table};
use tightrope_shared::storage::{Local, LogStore, RunStore};
use tightrope_study::entry::Entry;
use wasm_bindgen::{JsCast, prelude::wasm_bindgen};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Event};

use super::{
    design,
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

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Files with a protocol among them are a study's, a table alone holds attempts, and all else is logs.
    Any,
    Profile,
    Study,
}

pub fn add_picked(event: &Event, purpose: Purpose) {
    event.prevent_default();
    // A drop's files can be asked for only while its event lasts.
    let (entries, supplier) = (files_of(event), Supplier::new());
    spawn_local(async move {
        let entries: Array =
            JsFuture::from(entries).await.map_or_else(|_| Array::new(), JsCast::unchecked_into);
        let entries = entries.iter().map(JsCast::unchecked_into::<Array>);
        let files = entries.map(|it| {
            (it.get(0).as_string().unwrap_or_default(), it.get(1).dyn_into::<Blob>().ok())
        });
        let files =
            Vec::from_iter(files.filter(|(path, _)| !path.split('/').skip(1).any(is_clutter)));
        let has =
            |ending: &str| files.iter().any(|(path, _)| path.to_lowercase().ends_with(ending));
        if purpose == Purpose::Study || purpose == Purpose::Any && has(".toml") && !has(".json") {
            drop(supplier);
            return design::add(
                files.into_iter().filter_map(|(path, file)| Some((path, file?))).collect(),
            )
            .await;
        }
        let is_alone = files.len() == 1;
        for (path, file) in files {
            match file {
                Some(file)
                    if purpose == Purpose::Profile
                        || is_alone && is_table(&path) && !holds_logs(&file).await =>
                {
                    profile::fit_to(profile::Source::Table { name: path, file });
                }
                Some(file) => supplier.add_file(&path, file),
                None => supplier.add_problem(Source::file(&path), UNREADABLE),
            }
        }
    });
}

async fn holds_logs(file: &Blob) -> bool {
    let Ok(start) = file.slice_with_i32_and_i32(0, 16) else { return false };
    JsFuture::from(start.text())
        .await
        .is_ok_and(|it| begins_as_log(&it.as_string().unwrap_or_default()))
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
