//! Says messages on this page: in a study's own words once it has been adopted, or else in English.

#[cfg(test)]
mod tests;

use std::cell::RefCell;

use tightrope_adapt::Decision;
pub use tightrope_adapt::Message;
use tightrope_study::{messages::Catalogue, protocol::Protocol};

thread_local! {
    static CATALOGUE: RefCell<Catalogue> = RefCell::default();
}

/// Adds the English in some Fluent files.
pub fn learn(files: &[&str]) {
    CATALOGUE.with_borrow_mut(|it| it.learn(files));
}

pub fn adopt(protocol: &Protocol) {
    CATALOGUE.with_borrow_mut(|it| it.adopt(protocol));
}

/// Takes a [`Message`], or the id of one that has no arguments.
pub fn say(message: impl Into<Message>) -> String {
    let message = message.into();
    try_to_say(&message).unwrap_or(message.id)
}

/// For a message that comes from a log, and may be of another release.
pub fn try_to_say(message: &Message) -> Option<String> {
    CATALOGUE.with_borrow(|it| it.say(message))
}

/// Several sentences as one text.
pub fn say_all(sentences: &[Message]) -> String {
    Vec::from_iter(sentences.iter().cloned().map(say)).join(" ")
}

pub fn explain(decision: &Decision) -> String {
    CATALOGUE.with_borrow(|it| it.explain(decision))
}
