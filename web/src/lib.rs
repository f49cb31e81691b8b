//! Tightrope in the browser: macroquad views, HTML pages, input, sound and storage.

mod address;
mod art;
mod clock;
mod dom;
mod fetch;
mod input;
mod json;
mod lab;
mod pages;
mod play;
mod presenter;
mod registry;
mod researcher;
mod scene;
mod screen;
mod settings;
mod sound;
mod storage;
mod study;
mod views;
mod words;

use crate::address::Address;
pub use crate::lab::{open_lab, work};

/// Shows whatever the address asks for.
pub fn open_arcade() {
    open(route);
}

/// The same on a study's site, whose own pages only this reaches.
pub fn open_study() {
    open(async |query| match study::site(query) {
        Some(site) => study::open(site, query).await,
        None if Address::parse(query)? == Address::Collected => {
            pages::collected::show();
            Ok(())
        }
        None => route(query).await,
    });
}

fn open(route: impl AsyncFn(&str) -> Result<(), String> + 'static) {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        play::rescue();
    }));
    input::guard_pages();
    settings::start();
    pages::settings::allow_changes();
    input::drive_menus();
    pages::notices::allow_dismissal();
    pages::controls::allow_rebinding();
    // A page that comes back from the browser's history shows stale logs and a stale game.
    dom::listen(&dom::window(), "pageshow", |event| {
        if js_sys::Reflect::get(event, &"persisted".into()).is_ok_and(|it| it.is_truthy()) {
            _ = dom::window().location().reload();
        }
    });
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(problem) = route(&dom::window().location().search().unwrap_or_default()).await {
            pages::trouble::show_bad_address(&problem);
        }
    });
}

async fn route(query: &str) -> Result<(), String> {
    match Address::parse(query)? {
        Address::Home => pages::home::show(),
        Address::Logs => pages::logs::show(),
        Address::Settings => pages::settings::show(),
        Address::Collected => {
            Err("`page=collected` is only on the site of `tightrope serve --study`")?
        }
        Address::Play(request) => play::launch(request, query).await?,
    }
    Ok(())
}
