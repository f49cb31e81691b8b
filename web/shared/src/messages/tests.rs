//! Holds the code and the Fluent files to each other.

use std::{collections::BTreeSet, fs, path::Path};

use tightrope_adapt::{Decision, Difficulty, Reason};
use tightrope_games::registry::{MESSAGES, NAMES};
use tightrope_study::{
    messages::{
        Catalogue, PAGES, STUDY,
        format_1::Phrase,
        translations::{OTHER, names, split_key},
    },
    protocol::Protocol,
    reader::English,
};

use super::{Message, adopt, explain};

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
fn fluent_plain_english_and_a_table_agree_on_every_message() {
    let (games, mut catalogue) = (MESSAGES.concat(), Catalogue::default());
    let files = [&games[..], &[PAGES, STUDY, tightrope_adapt::directors::MESSAGES]].concat();
    catalogue.learn(&files);
    for original in English::with(&games).iter() {
        for (count, form) in [(0, OTHER), (1, "one"), (21, OTHER)] {
            let named = |message: Message, name| message.with(name, format!("{{{name}}}"));
            let message =
                names(original.text(OTHER)).into_iter().fold(Message::new(&original.id), named);
            let message = message.with("count", count);
            let expected = Some(original.text(form).replace("{count}", &count.to_string()));
            assert_eq!([&catalogue.say(&message), &message.in_english(&files)], [&expected; 2]);
        }
    }
}

#[test]
fn a_reason_is_translated_unless_another_release_gave_it() {
    let messages = [("page-play".to_owned(), "Jouer".to_owned())].into();
    adopt(&Protocol { messages, ..Protocol::default() });
    let explained = |ids: [&str; 2]| {
        let reason = Reason::new(ids.map(Message::new), &["page-play = Old.\ngone = Gone."]);
        explain(&Decision::new(Difficulty::nearest(0.0), reason))
    };
    assert_eq!(explained(["page-play", "page-pause"]), "Jouer Pause");
    assert_eq!(explained(["page-play", "gone"]), "Old. Gone.");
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
