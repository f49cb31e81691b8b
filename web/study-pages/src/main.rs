//! A study in the browser: from a link to a log in the researcher's hands.

mod arrival;
mod collected;
mod collector;
mod device;
mod direction;
mod form;
mod item;
mod jatos;
mod joining;
mod layout;
mod link;
mod own_director;
mod pages;
mod release;
mod study_page;
mod uploader;
mod visit;

use tightrope_shared::{address::Address, dom, registry};
use tightrope_study::protocol::Site;
use wasm_bindgen::prelude::wasm_bindgen;

/// `boot.js` calls it once miniquad is wired up, which is after `main`.
#[wasm_bindgen]
pub fn open_page() {
    registry::load(registry::ALL_CODE);
    tightrope_arcade::open(async |query| match site(query) {
        Some(site) => arrival::open(site, query).await,
        None if Address::parse(query)? == Address::Collected => {
            collected::show();
            Ok(())
        }
        None => tightrope_arcade::route(query).await,
    });
}

fn main() {}

/// The study that was built into this page, unless the address asks for the arcade.
fn site(query: &str) -> Option<Site> {
    let wants_arcade = tightrope_shared::address::asks_for_arcade(query);
    serde_json::from_str(&dom::find("script#study").filter(|_| !wants_arcade)?.text_content()?).ok()
}
