//! The arcade: the home page, the player's logs, and free play.

mod free_play_host;
mod launch;
mod memory;
mod pages;

use tightrope_shared::{
    address::Address,
    dom, input,
    pages::{controls, notices, settings as settings_page, trouble},
    play, settings,
};

/// Readies the page, and has `route` answer its query.
pub fn open(route: impl AsyncFn(&str) -> Result<(), String> + 'static) {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        play::rescue();
    }));
    input::guard_pages();
    settings::start();
    settings_page::allow_changes();
    input::drive_menus();
    notices::allow_dismissal();
    controls::allow_rebinding();
    // A page that comes back from the browser's history shows stale logs and a stale game.
    dom::listen(&dom::window(), "pageshow", |event| {
        if js_sys::Reflect::get(event, &"persisted".into()).is_ok_and(|it| it.is_truthy()) {
            _ = dom::window().location().reload();
        }
    });
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(problem) = route(&dom::window().location().search().unwrap_or_default()).await {
            trouble::show_bad_address(&problem);
        }
    });
}

/// Shows what `query` asks for. The error says what is wrong with it.
pub async fn route(query: &str) -> Result<(), String> {
    match Address::parse(query)? {
        Address::Home => pages::home::show(),
        Address::Logs => pages::logs::show(),
        Address::Settings => settings_page::show(),
        Address::Collected => {
            Err("`page=collected` is only on the site of `tightrope serve --study`")?
        }
        Address::Play(request) => launch::launch(request, query).await?,
    }
    Ok(())
}
