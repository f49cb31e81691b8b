//! Holds the code and the Fluent files to each other.

use std::{collections::BTreeSet, fs, path::Path};

use tightrope_games::registry::{MESSAGES, NAMES};
use tightrope_study::{
    messages::{
        Catalogue,
        format_1::Phrase,
        translations::{OTHER, names, split_key},
    },
    reader::English,
};

use super::Message;

/// The string literals of the code that says things.
fn literals() -> BTreeSet<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["web", "crates/adapt/src", "crates/games/src", "crates/study/src"];
    let files = folders.iter().flat_map(|it| walkdir::WalkDir::new(root.join(it))).flatten();
    let files = files.filter(|it| it.path().extension().is_some_and(|it| it == "rs"));
    let mut literals = BTreeSet::new();
    for file in files.filter(|it| it.file_name() != "tests.rs") {
        let source = fs::read_to_string(file.path()).unwrap();
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        literals.extend(code.flat_map(|line| line.split('"').skip(1).step_by(2)).map(String::from));
    }
    literals
}

#[test]
fn every_id_in_the_code_has_a_message_and_every_message_is_used() {
    let (english, literals) = (English::with(&MESSAGES.concat()), literals());
    let families = Vec::from_iter(["page", "study", "reason"].iter().chain(NAMES));
    let is_id = |it: &&String| {
        it.split_once('-').is_some_and(|(family, _)| families.contains(&&family))
            && it.chars().all(|it| it.is_ascii_lowercase() || it == '-')
    };
    let missing = Vec::from_iter(literals.iter().filter(is_id).filter(|it| !english.has(it)));
    assert!(missing.is_empty(), "no message is called {missing:?}");

    // An id may be put together, as from "{game}-ended-{cause}".
    let fits = |id: &str, literal: &str| {
        let fixed = literal.split(['{', '}']).step_by(2).filter(|it| !it.is_empty());
        let fixed = Vec::from_iter(fixed);
        id == literal
            || literal.contains('{')
                && fixed.concat().len() > 4
                && fixed.concat().contains('-')
                && fixed.iter().all(|part| id.contains(part))
    };
    let ids = english.iter().map(|it| &it.id);
    let unused = Vec::from_iter(ids.filter(|id| !literals.iter().any(|it| fits(id, it))));
    assert!(unused.is_empty(), "nothing says {unused:?}");
}

#[test]
fn a_table_shows_each_message_as_the_page_says_it() {
    let (files, mut catalogue) = (MESSAGES.concat(), Catalogue::default());
    catalogue.learn(&[&files[..], &[tightrope_adapt::directors::MESSAGES]].concat());
    for original in English::with(&files).iter() {
        let text = original.text(OTHER);
        let message = names(text)
            .into_iter()
            .fold(Message::new(&original.id).with("count", "{count}"), |message, name| {
                message.with(name, format!("{{{name}}}"))
            });
        assert_eq!(catalogue.say(&message).as_deref(), Some(text));
    }
}

#[test]
fn every_phrase_of_format_1_still_has_its_message_and_its_arguments() {
    let english = English::with(&MESSAGES.concat());
    assert_eq!(Phrase::all().count(), 256);
    for phrase in Phrase::all() {
        let original = english.get(split_key(phrase.key).0).expect(phrase.key);
        let known = names(original.text(OTHER));
        assert!(names(phrase.english).iter().all(|it| known.contains(it)), "{}", phrase.key);
    }
}
