//! Turns a [`Message`] into words: a protocol's own if it has them, and otherwise our English.
//!
//! Our English is in Fluent files. A researcher's table gives [`Translations`], which become one.

pub mod format_1;
pub mod translations;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use serde::Deserialize;
use serde_json::Value;
use tightrope_adapt::Message;

pub use self::translations::Translations;
use crate::protocol::Protocol;

/// The English of the pages that every game has.
pub const PAGES: &str = include_str!("pages.ftl");
/// That of a study's own pages.
pub const STUDY: &str = include_str!("study.ftl");
/// Far more than any of our sentences has, and no burden if a log is made to have them all.
const MOST_LIST_PARTS: usize = 50;

type Bundle = FluentBundle<FluentResource>;

pub struct Catalogue {
    english: Bundle,
    own: Option<Bundle>,
}

/// Knows the English of the pages.
impl Default for Catalogue {
    fn default() -> Self {
        Self { english: bundle("en", [PAGES, STUDY].concat()), own: None }
    }
}

impl Catalogue {
    /// Adds the English in some Fluent files.
    pub fn learn(&mut self, files: &[&str]) {
        files
            .iter()
            .for_each(|file| self.english.add_resource_overriding(parse((*file).to_owned())));
    }

    /// Prefers the protocol's own words from now on.
    pub fn adopt(&mut self, protocol: &Protocol) {
        let mut translations = format_1::upgrade(&protocol.words);
        translations.extend(protocol.messages.clone());
        self.own = Some(bundle(&protocol.language, translations::to_fluent(&translations)));
    }

    /// `None` if we have no such message, as where another release wrote it into a log.
    pub fn say(&self, message: &Message) -> Option<String> {
        let mut arguments = FluentArgs::new();
        for (name, value) in &message.arguments {
            arguments.set(name, self.argument(value)?);
        }
        self.own.iter().chain([&self.english]).find_map(|bundle| {
            let (pattern, mut errors) = (bundle.get_message(&message.id)?.value()?, Vec::new());
            let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
            errors.is_empty().then(|| text.into_owned())
        })
    }

    fn argument(&self, value: &Value) -> Option<FluentValue<'static>> {
        Some(match value {
            Value::Number(number) => number.as_f64()?.into(),
            _ => self.text(value)?.into(),
        })
    }

    fn text(&self, value: &Value) -> Option<String> {
        match value {
            Value::String(text) => Some(text.clone()),
            Value::Array(parts) => {
                let mut parts = parts.iter().take(MOST_LIST_PARTS).map(|part| self.text(part));
                parts.next()?.and_then(|first| {
                    parts.try_fold(first, |list, part| {
                        self.say(
                            &Message::new("page-list").with("first", list).with("second", part?),
                        )
                    })
                })
            }
            _ => self.say(&Message::deserialize(value).ok()?),
        }
    }
}

/// A language that Fluent does not know has the plurals of English.
pub(crate) fn bundle(language: &str, file: String) -> Bundle {
    let mut bundle = Bundle::new(vec![language.trim().parse().unwrap_or_default()]);
    // Its marks of direction would end up in what people copy, and each page has one direction.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(parse(file));
    bundle
}

/// An entry with a mistake is left out. Tests find any in ours.
fn parse(file: String) -> FluentResource {
    FluentResource::try_new(file).unwrap_or_else(|(rest, _)| rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn catalogue(language: &str, rows: &[(&str, &str)]) -> Catalogue {
        let messages = rows.iter().map(|(key, text)| (key.to_string(), text.to_string())).collect();
        let mut catalogue = Catalogue::default();
        catalogue.adopt(&Protocol { language: language.into(), messages, ..Protocol::default() });
        catalogue
    }

    #[test]
    fn each_language_has_its_own_plurals() {
        let rows = [
            ("page-points[0]", "nic"),
            ("page-points[one]", "{count} punkt"),
            ("page-points[few]", "{count} punkty"),
            ("page-points[other]", "{count} punktów"),
        ];
        let say = |language, count: u32| {
            catalogue(language, &rows)
                .say(&Message::new("page-points").with("count", count))
                .unwrap()
        };
        assert_eq!(
            [0, 1, 2, 5, 12, 22].map(|count| say("pl-PL", count)),
            ["nic", "1 punkt", "2 punkty", "5 punktów", "12 punktów", "22 punkty"]
        );
        assert_eq!(
            [say("ru", 21), say("no such", 21), say("tlh", 1)],
            ["21 punkt", "21 punktów", "1 punkt"]
        );
    }

    #[test]
    fn a_translation_stays_text_whatever_it_holds() {
        for text in
            [" a ", "\"\\u0041\\", "a\r\n*[b] c\n\n.d = e", "# $f -g <b>", "{ page-play } }{"]
        {
            let catalogue = catalogue("fr", &[("page-round", &format!("{text}{{round}}"))]);
            let said = catalogue.say(&Message::new("page-round").with("round", "{ $round }"));
            assert_eq!(said, Some(format!("{text}{{ $round }}")));
        }
    }

    #[test]
    fn what_is_missing_or_no_longer_fits_stays_in_english() {
        let catalogue = catalogue("fr", &[("page-round", "Manche {gone}"), ("page-play", "Jouer")]);
        assert_eq!(catalogue.say(&Message::new("page-round").with("round", 2)).unwrap(), "Round 2");
        assert_eq!(catalogue.say(&Message::new("page-play")).unwrap(), "Jouer");
        assert_eq!(catalogue.say(&Message::new("page-pause")).unwrap(), "Pause");
        assert_eq!(catalogue.say(&Message::new("page-gone")), None);
    }
}
