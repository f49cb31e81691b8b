use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

/// Numbers names in the order first met, whatever their letter case and spacing.
#[derive(Default)]
pub struct Names<'a> {
    places: BTreeMap<String, usize>,
    pub first_spellings: Vec<&'a str>,
    pub has_variants: bool,
}

impl<'a> Names<'a> {
    /// What all spellings of one name share. Systems differ in how they store accents.
    pub fn key(name: &str) -> String {
        let words = name.split(|it: char| it.is_whitespace() || it.is_control());
        let key = Vec::from_iter(words.filter(|it| !it.is_empty())).join(" ").to_lowercase();
        if key.is_ascii() { key } else { key.nfc().collect() }
    }

    pub fn place(&mut self, name: &'a str) -> usize {
        let place = *self.places.entry(Self::key(name)).or_insert(self.first_spellings.len());
        match self.first_spellings.get(place) {
            Some(first) => self.has_variants |= *first != name,
            None => self.first_spellings.push(name),
        }
        place
    }
}

impl<'a> FromIterator<&'a str> for Names<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(all: I) -> Self {
        let mut names = Self::default();
        for name in all {
            names.place(name);
        }
        names
    }
}
