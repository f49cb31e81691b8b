//! The site's modules and files, which `boot.js` fetches.

use js_sys::Promise;
use serde_json::json;
use tightrope_games::registry::NAMES;
use tightrope_log::Log;
use tightrope_shared::{address::Address, dom};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::JsFuture;

pub const HOME: &str = "home";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = openModule)]
    fn open_module(name: &str);

    #[wasm_bindgen(js_name = keepAllModules)]
    fn keep_all_modules() -> Promise;

    #[wasm_bindgen(js_name = readApart)]
    fn read_apart(module: &str, text: &str) -> Promise;

    /// Where this release has a file.
    #[wasm_bindgen(js_name = addressOf)]
    pub fn address_of(file: &str) -> String;
}

pub fn query() -> String {
    dom::window().location().search().unwrap_or_default()
}

/// Whether the address is for the module `own`. If not, the right one takes over: `boot.js` only
/// guesses, since a recruiter's link may use our names for its own ends.
pub fn stays_in(own: &str) -> bool {
    let wanted = match Address::parse(&query()) {
        Ok(Address::Play(request)) => NAMES.iter().copied().find(|name| *name == request.game),
        _ => None,
    };
    let wanted = wanted.unwrap_or(HOME);
    if wanted != own {
        open_module(wanted);
    }
    wanted == own
}

/// Whether every game is now stored for playing offline.
pub async fn keep_all() -> bool {
    JsFuture::from(keep_all_modules()).await.is_ok_and(|it| it.is_truthy())
}

/// The sessions in any log or bundle.
pub async fn read_logs(text: &str) -> Result<Vec<Log>, String> {
    serde_json::from_str(&read("log_reader", text).await?).map_err(|error| error.to_string())
}

/// The levels in these files, each with its name and text, proved and packed.
pub async fn read_levels(game: &str, files: &[[String; 2]]) -> Result<String, String> {
    read("level_reader", &json!([game, files]).to_string()).await
}

async fn read(module: &str, text: &str) -> Result<String, String> {
    let unloaded = || "its reader could not load; check your connection and reload".to_owned();
    let read = JsFuture::from(read_apart(module, text)).await;
    read.map_err(|problem| problem.as_string().unwrap_or_else(unloaded))?
        .as_string()
        .ok_or_else(unloaded)
}
