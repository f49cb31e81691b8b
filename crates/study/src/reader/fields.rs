//! Reads a TOML table key by key, noting every mistake with its line and carrying on.

use std::{cell::RefCell, fmt::Display};

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// How alike two names must be for one to be offered in place of the other.
const LIKENESS: f64 = 0.8;

/// The mistakes found in one file's text.
pub struct Mistakes {
    line_starts: Vec<usize>,
    found: RefCell<Vec<(usize, String)>>,
}

pub struct Fields<'a> {
    table: DeTable<'a>,
    start: usize,
    /// The keys that have been asked for, and so belong here.
    known: Vec<&'static str>,
    mistakes: &'a Mistakes,
}

impl Mistakes {
    pub fn new(text: &str) -> Self {
        let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        Self { line_starts, found: RefCell::default() }
    }

    pub fn note(&self, offset: usize, mistake: impl Display) {
        self.found.borrow_mut().push((self.line_of(offset), mistake.to_string()));
    }

    fn line_of(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|start| *start <= offset)
    }

    /// Each with its line, from the top.
    pub fn sorted(&self) -> Vec<(usize, String)> {
        let mut found = self.found.take();
        found.sort_by_key(|(line, _)| *line);
        found
    }
}

impl<'a> Fields<'a> {
    pub fn parse(text: &'a str, mistakes: &'a Mistakes) -> Option<Self> {
        let note = |error: &toml::de::Error| {
            let span = error.span().unwrap_or_default();
            // Text that is pasted from a page or a document brings these, and no editor shows them.
            let is_unseen = |it: &char| {
                !it.is_ascii() && it.is_whitespace() || matches!(it, '\u{200b}' | '\u{feff}')
            };
            let line = text.split('\n').nth(mistakes.line_of(span.start) - 1).unwrap_or_default();
            let unquoted = line.split(['"', '\'']).next().unwrap_or_default();
            let cure = match unquoted.chars().find(is_unseen) {
                Some(space) => format!(
                    "the line has an unusual space (U+{:04X}), so type it again",
                    u32::from(space)
                ),
                None => "correct the TOML there, where text needs \"straight quotes\"".into(),
            };
            mistakes.note(span.start, format!("{}; {cure}", error.message().trim()));
        };
        let table = DeTable::parse(text).inspect_err(note).ok()?.into_inner();
        Some(Self { table, start: 0, known: Vec::new(), mistakes })
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// Notes a mistake at `key`, or at the table's top if it is not there.
    pub fn blame(&self, key: &str, mistake: impl Display) {
        let offset = self.table.get_key_value(key).map_or(self.start, |(key, _)| key.span().start);
        self.mistakes.note(offset, format!("`{key}`: {mistake}"));
    }

    /// `cure` says what a value should be.
    pub fn optional<T: DeserializeOwned>(&mut self, key: &'static str, cure: &str) -> Option<T> {
        self.checked(key, cure, |_| true)
    }

    pub fn checked<T: DeserializeOwned>(
        &mut self,
        key: &'static str,
        cure: &str,
        is_sound: impl Fn(&T) -> bool,
    ) -> Option<T> {
        let given = self.value(key)?;
        let fits = |given: Spanned<DeValue>| {
            T::deserialize(given.into_deserializer()).ok().filter(&is_sound)
        };
        let value = fits(given.clone());
        if value.is_none() {
            let unquoted =
                given.get_ref().as_str().and_then(|text| fits(DeValue::parse(text).ok()?));
            let quotes = if unquoted.is_some() { ", without quotes" } else { "" };
            self.blame(key, format!("this will not do; write {cure}{quotes}"));
        }
        value
    }

    /// Text that is not blank.
    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.checked(key, "some text in quotes", |it: &String| !it.trim().is_empty())
    }

    pub fn required(&mut self, key: &'static str, example: &str) -> Option<String> {
        if !self.has(key) {
            self.blame(key, format!("it is missing; add a line such as {key} = \"{example}\""));
        }
        self.text(key)
    }

    /// One of a few words, in any letter case.
    pub fn word<T: Copy>(&mut self, key: &'static str, words: &[(&str, T)]) -> Option<T> {
        let given = self.text(key)?;
        self.meaning(key, &given, words)
    }

    /// Reads `[key]`, as if it were empty where it is missing.
    pub fn table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> T) -> T {
        let value = self.value(key);
        self.read(key, value, read)
    }

    /// Reads each `[key.NAME]`, given its name.
    pub fn named_tables(&mut self, key: &'static str, mut read: impl FnMut(&str, &mut Self)) {
        self.table(key, |all| {
            for (name, value) in all.table.clone() {
                all.read(name.get_ref(), Some(value), |fields| read(name.get_ref(), fields));
            }
            all.excuse_the_rest();
        });
    }

    /// Reads `key = { a = "b", c = [1, 2] }` in the order written, with each value as text.
    pub fn pairs(&mut self, key: &'static str, example: &str) -> Vec<(String, Vec<String>)> {
        let Some(given) = self.value(key) else { return Vec::new() };
        let pairs = given.get_ref().as_table().and_then(|table| {
            let mut pairs = Vec::from_iter(table);
            pairs.sort_by_key(|(name, _)| name.span().start);
            pairs
                .into_iter()
                .map(|(name, it)| Some((name.get_ref().trim().to_owned(), texts(it.get_ref())?)))
                .collect()
        });
        pairs.unwrap_or_else(|| {
            self.blame(key, format!("this will not do; write it like {key} = {example}"));
            Vec::new()
        })
    }

    pub fn is_table(&self, key: &str) -> bool {
        self.table.get(key).is_some_and(|it| it.get_ref().is_table())
    }

    /// One text, or a list of them.
    pub fn texts(&mut self, key: &'static str) -> Vec<String> {
        let texts = self.value(key).map_or(Some(Vec::new()), |it| texts(it.get_ref()));
        texts.unwrap_or_else(|| {
            self.blame(key, "this will not do; write some text in quotes, or a list of such");
            Vec::new()
        })
    }

    /// What `given`, under `key`, means among a few words.
    pub fn meaning<T: Copy>(&self, key: &str, given: &str, words: &[(&str, T)]) -> Option<T> {
        let given = given.trim().to_lowercase().replace(['_', ' '], "-");
        let found = words.iter().find(|(word, _)| *word == given).map(|(_, meaning)| *meaning);
        if found.is_none() {
            let names = Vec::from_iter(words.iter().map(|(word, _)| *word));
            self.blame(key, format!("there is no `{given:.40}`; {}", suggest(&given, &names)));
        }
        found
    }

    /// One name of a file, or a list of them.
    pub fn files(&mut self, key: &'static str) -> Vec<String> {
        match self.table.get(key).is_some_and(|it| it.get_ref().is_str()) {
            true => Vec::from_iter(self.text(key)),
            false => self
                .checked(key, "a file in quotes, or a list of them", |it: &Vec<_>| !it.is_empty())
                .unwrap_or_default(),
        }
    }

    /// Reads each `[[key]]`.
    pub fn tables<T>(
        &mut self,
        key: &'static str,
        most: usize,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Vec<T> {
        match self.value(key).map(Spanned::into_inner) {
            Some(DeValue::Array(values)) if values.len() <= most => {
                return values
                    .into_iter()
                    .filter_map(|it| self.read(key, Some(it), &mut read))
                    .collect();
            }
            Some(DeValue::Array(_)) => {
                self.blame(key, format!("there are too many; keep to {most}"))
            }
            Some(_) => self.blame(key, format!("head each one with [[{key}]], in double brackets")),
            None => {}
        }
        Vec::new()
    }

    /// Stops the keys that were not asked for from counting as mistakes.
    pub fn excuse_the_rest(&mut self) {
        self.table.clear();
    }

    pub fn refuse_the_rest(&self) {
        for key in self
            .table
            .keys()
            .map(Spanned::get_ref)
            .filter(|key| !self.known.contains(&key.as_ref()))
        {
            self.blame(key, format!("it has no meaning here; {}", suggest(key, &self.known)));
        }
    }

    fn value(&mut self, key: &'static str) -> Option<Spanned<DeValue<'a>>> {
        self.known.push(key);
        self.table.get(key).cloned()
    }

    fn read<T>(
        &self,
        key: &str,
        value: Option<Spanned<DeValue<'a>>>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let start = value.as_ref().map_or(self.start, |it| it.span().start);
        let table = match value.map(Spanned::into_inner) {
            Some(DeValue::Table(table)) => table,
            other => {
                other
                    .inspect(|_| self.blame(key, format!("it is a section; head it with [{key}]")));
                DeTable::new()
            }
        };
        let mut fields = Self { table, start, known: Vec::new(), mistakes: self.mistakes };
        let value = read(&mut fields);
        fields.refuse_the_rest();
        value
    }
}

/// A number or a flag counts as its text. `None` if there is none, or any is blank.
fn texts(value: &DeValue) -> Option<Vec<String>> {
    let text = |value: &DeValue| match value {
        DeValue::String(text) => Some(text.trim().to_owned()).filter(|it| !it.is_empty()),
        DeValue::Integer(number) => Some(number.as_str().to_owned()),
        DeValue::Float(number) => Some(number.as_str().parse::<f64>().ok()?.to_string()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    };
    match value {
        DeValue::Array(values) if !values.is_empty() => {
            values.iter().map(|it| text(it.get_ref())).collect()
        }
        value => text(value).map(|it| vec![it]),
    }
}

/// The name that `given` may be a slip for.
pub fn nearest<'a>(given: &str, names: &[&'a str]) -> Option<&'a str> {
    let given: String = given.to_lowercase().chars().take(200).collect();
    let alike =
        names.iter().map(|name| (strsim::jaro_winkler(&given, &name.to_lowercase()), *name));
    alike.filter(|it| it.0 >= LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

pub fn suggest(given: &str, names: &[&str]) -> String {
    nearest(given, names)
        .map_or(format!("use one of: {}", names.join(", ")), |it| format!("did you mean `{it}`?"))
}
