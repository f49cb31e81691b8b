//! A round's `plan`, `measures` and evidence as flat fields, whatever a game puts in them.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Keeps a table's width in bounds, whatever a log holds. The games have up to 50.
const MAX_FIELDS: usize = 128;
/// Stands for a figure that a round lacks, in half the room of an `Option`.
const ABSENT: f64 = f64::MIN;

/// The names of a block's fields, in the order that each of its rounds holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FieldNames {
    figures: Vec<String>,
    texts: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fields {
    figures: Box<[f64]>,
    /// Words and lists, one a line.
    texts: Box<str>,
}

/// Where a block's rounds hold a field.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Figure(usize),
    Text(usize),
}

/// Gathers one round's fields, and adds to the block's names any that earlier rounds lacked.
pub(super) struct Gatherer<'a> {
    names: &'a mut FieldNames,
    figures: Vec<f64>,
    texts: Vec<String>,
}

impl FieldNames {
    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, Place)> {
        let figures = self.figures.iter().enumerate().map(|(at, it)| (&**it, Place::Figure(at)));
        figures.chain(self.texts.iter().enumerate().map(|(at, it)| (&**it, Place::Text(at))))
    }

    pub(crate) fn figure(&self, name: &str) -> Option<usize> {
        self.figures.iter().position(|it| it == name)
    }
}

impl Fields {
    pub(crate) fn figure(&self, at: usize) -> Option<f64> {
        self.figures.get(at).copied().filter(|it| *it != ABSENT)
    }

    pub(crate) fn text(&self, at: usize) -> Option<&str> {
        self.texts.split('\n').nth(at)
    }
}

impl<'a> Gatherer<'a> {
    pub fn new(names: &'a mut FieldNames) -> Self {
        Self { figures: Vec::with_capacity(names.figures.len()), texts: Vec::new(), names }
    }

    /// Names each part of `value` by its path. A list stays whole, as JSON.
    pub fn add(&mut self, name: &str, value: &Value) {
        self.add_at(&mut name.to_owned(), value);
    }

    fn add_at(&mut self, path: &mut String, value: &Value) {
        match value {
            Value::Null => {}
            Value::Number(number) => self.add_figure(path, number.as_f64().unwrap_or(ABSENT)),
            Value::Bool(flag) => self.add_figure(path, f64::from(*flag)),
            Value::String(text) => self.add_text(path, text.replace('\n', " ")),
            Value::Array(_) => self.add_text(path, json_text(value)),
            Value::Object(fields) => {
                let stem = path.len();
                for (name, field) in fields {
                    path.extend(["_", name]);
                    self.add_at(path, field);
                    path.truncate(stem);
                }
            }
        }
    }

    pub fn add_figure(&mut self, name: &str, value: f64) {
        if let Some(at) = place(&mut self.names.figures, name) {
            self.figures.resize(self.figures.len().max(at + 1), ABSENT);
            self.figures[at] = value;
        }
    }

    fn add_text(&mut self, name: &str, text: String) {
        if let Some(at) = place(&mut self.names.texts, name) {
            self.texts.resize(self.texts.len().max(at + 1), String::new());
            self.texts[at] = text;
        }
    }

    pub fn finish(self) -> Fields {
        Fields { figures: self.figures[..].into(), texts: self.texts.join("\n").into() }
    }
}

/// JSON in which 1 and 1.0 are spelt alike, since other programs save one as the other.
pub(crate) fn json_text(value: &Value) -> String {
    let mut text = String::new();
    spell(value, &mut text);
    text
}

fn spell(value: &Value, text: &mut String) {
    match value {
        Value::Array(items) => {
            text.push('[');
            for (at, item) in items.iter().enumerate() {
                text.push_str(if at == 0 { "" } else { "," });
                spell(item, text);
            }
            text.push(']');
        }
        Value::Object(fields) => {
            text.push('{');
            for (at, (name, field)) in fields.iter().enumerate() {
                _ = write!(text, "{}{}:", if at == 0 { "" } else { "," }, Value::from(&**name));
                spell(field, text);
            }
            text.push('}');
        }
        Value::Number(number) if number.is_f64() => {
            text.push_str(number.to_string().trim_end_matches(".0"));
        }
        _ => _ = write!(text, "{value}"),
    }
}

fn place(names: &mut Vec<String>, name: &str) -> Option<usize> {
    let known = names.iter().position(|it| it == name);
    known.or_else(|| {
        (names.len() < MAX_FIELDS).then(|| {
            names.push(name.to_owned());
            names.len() - 1
        })
    })
}
