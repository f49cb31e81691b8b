//! Tables of format 1 have no ids. They name each message by its English of that time, with `{}`
//! for each argument. Their texts have `{}` for the next argument, or `{2}` for the second.

use std::collections::BTreeMap;

use super::translations::{Translations, names, split_key, split_text};

/// The key and the English of every message that such a table can have. It never changes.
const PHRASES: &str = include_str!("phrases-format-1.txt");

/// A message as format 1 had it.
pub struct Phrase {
    pub key: &'static str,
    /// With the names of its arguments.
    pub english: &'static str,
}

impl Phrase {
    pub fn all() -> impl Iterator<Item = Self> {
        let pairs = PHRASES.lines().filter_map(|line| line.split_once(" = "));
        pairs.map(|(key, english)| Self { key, english })
    }

    /// As it stands in a table.
    pub fn unnamed(&self) -> String {
        let (parts, end) = split_text(self.english);
        String::from_iter(parts.iter().flat_map(|(before, _)| [before, "{}"])) + end
    }
}

/// The same `words`, by key.
pub fn upgrade(words: &BTreeMap<String, String>) -> Translations {
    let mut translations = Translations::new();
    for phrase in Phrase::all() {
        if let Some(text) = words.get(&phrase.unnamed()) {
            translations.insert(phrase.key.to_owned(), with_names(text, &names(phrase.english)));
        }
    }
    // A singular and its plural were two phrases, of which a table may have filled in one.
    let ids = Vec::from_iter(translations.keys().map(|key| split_key(key).0.to_owned()));
    for Phrase { key, english } in Phrase::all() {
        if ids.iter().any(|id| id == split_key(key).0) {
            translations.entry(key.to_owned()).or_insert(english.to_owned());
        }
    }
    translations
}

/// Gives each of `names` its numbered or named place if it has one, and otherwise the next `{}`.
pub fn with_names(text: &str, names: &[&str]) -> String {
    (1..).zip(names).fold(text.to_owned(), |text, (number, name)| {
        let (numbered, named) = (format!("{{{number}}}"), format!("{{{name}}}"));
        if text.contains(&numbered) {
            text.replace(&numbered, &named)
        } else if text.contains(&named) {
            text
        } else {
            text.replacen("{}", &named, 1)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_get_their_names_and_a_lone_plural_its_singular() {
        let words = [("Round {} of {}", "Sur {2}, manche {}"), ("{} keys", "{} clés")];
        let upgraded = upgrade(&words.map(|(english, text)| (english.into(), text.into())).into());
        let expected = [
            ("page-round-of", "Sur {all}, manche {round}"),
            ("roguelike-keys[1]", "a key"),
            ("roguelike-keys[other]", "{count} clés"),
        ];
        assert_eq!(upgraded, expected.map(|(key, text)| (key.into(), text.into())).into());
    }
}
