//! Says messages on this page. A study has its own words, through Fluent. Free play is in English,
//! which needs no Fluent and so spares each player its download.

#[cfg(test)]
mod tests;

use std::cell::RefCell;

use tightrope_adapt::Decision;
pub use tightrope_adapt::Message;
use tightrope_study::{
    messages::{Catalogue, PAGES},
    protocol::Protocol,
};

type Translator = Box<dyn Fn(&Message) -> Option<String>>;

thread_local! {
    static ENGLISH: RefCell<Vec<&'static str>> = RefCell::new(vec![PAGES]);
    static TRANSLATOR: RefCell<Option<Translator>> = RefCell::default();
}

/// Adds the English in some Fluent files.
pub fn learn(files: &[&'static str]) {
    ENGLISH.with_borrow_mut(|it| it.extend(files));
}

/// Says all that has been learnt in a study's words from now on, and its own pages too.
pub fn adopt(protocol: &Protocol) {
    let mut catalogue = Catalogue::default();
    ENGLISH.with_borrow(|files| catalogue.learn(files));
    catalogue.adopt(protocol);
    TRANSLATOR.set(Some(Box::new(move |message| catalogue.say(message))));
}

/// Takes a [`Message`], or the id of one that has no arguments.
pub fn say(message: impl Into<Message>) -> String {
    let message = message.into();
    try_to_say(&message).unwrap_or(message.id)
}

/// For a message that comes from a log, and may be of another release.
pub fn try_to_say(message: &Message) -> Option<String> {
    TRANSLATOR.with_borrow(|translator| match translator {
        Some(translate) => translate(message),
        None => ENGLISH.with_borrow(|files| message.in_english(files)),
    })
}

/// Several sentences as one text.
pub fn say_all(sentences: &[Message]) -> String {
    Vec::from_iter(sentences.iter().cloned().map(say)).join(" ")
}

/// A director's reason. One that cannot be said afresh stays as it was recorded.
pub fn explain(decision: &Decision) -> String {
    let sentences: Option<Vec<_>> = decision.sentences.iter().map(try_to_say).collect();
    sentences.filter(|it| !it.is_empty()).map_or_else(|| decision.reason.clone(), |it| it.join(" "))
}
