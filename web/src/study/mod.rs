//! A study in the browser: from a link to a log in the researcher's hands.

mod arrival;
mod block_host;
mod collector;
mod direction;
mod form;
mod joining;
mod link;
mod pages;
mod release;
mod study_page;
#[cfg(test)]
mod tests;
mod uploader;
mod visit;

use tightrope_study::protocol::Site;

pub use self::arrival::open;
use crate::dom;

/// The study that was built into this page, unless the address asks for the arcade.
pub fn site(query: &str) -> Option<Site> {
    let wants_arcade = crate::address::asks_for_arcade(query);
    crate::json::read(&dom::find("script#study").filter(|_| !wants_arcade)?.text_content()?).ok()
}
