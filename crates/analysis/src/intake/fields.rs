//! A round's `plan`, `measures` and evidence as flat fields, whatever a game puts in them.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Keeps a table's width in bounds, whatever a log holds. The games have up to 50.
const MAX_FIELDS: usize = 128;
/// Stands for a figure that a round lacks, in half the room of an `Option`.
const ABSENT: f64 = f64::MIN;

/// The names of a block's fields, in the order that each of its rounds holds them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FieldNames {
    /// Each followed by a line break. One string takes far less memory than a list of them.
    figures: String,
    texts: String,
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
        let figures = lines(&self.figures).enumerate().map(|(at, it)| (it, Place::Figure(at)));
        figures.chain(lines(&self.texts).enumerate().map(|(at, it)| (it, Place::Text(at))))
    }

    pub(crate) fn figure(&self, name: &str) -> Option<usize> {
        lines(&self.figures).position(|it| it == name)
    }

    pub(super) fn shrink(&mut self) {
        self.figures.shrink_to_fit();
        self.texts.shrink_to_fit();
    }
}

impl Fields {
    pub(crate) fn figure(&self, at: usize) -> Option<f64> {
        self.figures.get(at).copied().filter(|it| *it != ABSENT)
    }

    pub(crate) fn text(&self, at: usize) -> Option<&str> {
        lines(&self.texts).nth(at)
    }
}

impl<'a> Gatherer<'a> {
    pub fn new(names: &'a mut FieldNames) -> Self {
        Self { names, figures: Vec::new(), texts: Vec::new() }
    }

    /// Names each part of `value` by its path. A list stays whole, as JSON.
    pub fn add(&mut self, path: &str, value: &Value) {
        match value {
            Value::Null => {}
            Value::Number(number) => self.add_figure(path, number.as_f64().unwrap_or(ABSENT)),
            Value::Bool(flag) => self.add_figure(path, f64::from(*flag)),
            Value::String(text) => self.add_text(path, text.replace('\n', " ")),
            Value::Array(_) => self.add_text(path, json_text(value)),
            Value::Object(fields) => {
                for (name, field) in fields {
                    self.add(&[path, "_", &name.replace('\n', " ")].concat(), field);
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

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator('\n')
}

fn place(names: &mut String, name: &str) -> Option<usize> {
    let mut count = 0;
    for known in lines(names) {
        if known == name {
            return Some(count);
        }
        count += 1;
    }
    (count < MAX_FIELDS).then(|| {
        names.extend([name, "\n"]);
        count
    })
}
