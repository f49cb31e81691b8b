//! The arcade: the home page, the player's logs, and free play.
//!
//! It is built as one module for its pages and one for each game, so that a player fetches only
//! what they chose. A study's site has all of it in one.

mod free_play_host;
mod launch;
mod memory;
mod modules;
mod pages;

use tightrope_shared::{
    address::Address,
    dom, each_game, input, messages,
    pages::{controls, notices, settings as settings_page, trouble},
    play,
    registry::{self, GameCode},
    settings,
    views::View,
};

use self::launch::Starter;

/// The whole of a game's module.
#[macro_export]
macro_rules! game_module {
    ($view:ty) => {
        /// `boot.js` calls it once miniquad is wired up, which is after `main`.
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn open_page() {
            $crate::open_game::<$view>();
        }

        fn main() {}
    };
}

/// Shows a page that is not a game.
pub fn open_home() {
    if modules::stays_in(modules::HOME) {
        registry::ALL.iter().for_each(|game| messages::learn(game.messages));
        open(async |query| show(Address::parse(query)?));
    }
}

/// Plays the game of `V`.
pub fn open_game<V: View>() {
    let starter = Starter::of::<V>();
    if modules::stays_in(starter.name) {
        registry::load(&[GameCode::of::<V>()]);
        open(async move |query| match Address::parse(query)? {
            Address::Play(request) => starter.launch(*request, query).await,
            _ => Ok(()),
        });
    }
}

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
        if let Err(problem) = route(&modules::query()).await {
            trouble::show_bad_address(&problem);
        }
    });
}

/// Shows any page or game, in a module that has loaded them all. The error says what is wrong with `query`.
pub async fn route(query: &str) -> Result<(), String> {
    const STARTERS: &[Starter] = each_game!(Starter);
    match Address::parse(query)? {
        Address::Play(request) => match STARTERS.iter().find(|it| it.name == request.game) {
            Some(starter) => starter.launch(*request, query).await,
            None => Err(registry::unknown_game(&request.game)),
        },
        address => show(address),
    }
}

fn show(address: Address) -> Result<(), String> {
    match address {
        Address::Home => pages::home::show(),
        Address::Opponents => pages::opponents::show(),
        Address::Logs => pages::logs::show(),
        Address::Settings => settings_page::show(registry::ALL.iter().flat_map(|it| it.controls)),
        Address::Collected => {
            Err("`page=collected` is only on the site of `tightrope serve --study`")?
        }
        Address::Play(request) => Err(registry::unknown_game(&request.game))?,
    }
    Ok(())
}
