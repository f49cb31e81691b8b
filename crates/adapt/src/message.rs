//! Sentences as data, so that whoever shows them can pick the language.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// Something to be said: the id of its text, and the parts of that text which vary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Message {
    /// Names a text, in any language.
    pub id: String,
    /// Each is a number, a text, another message or a list of them. `count` picks a plural form.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub arguments: Map<String, Value>,
}

/// Why a director did something. Any string is one, which then cannot be translated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// In plain words.
    pub english: String,
    /// The same, a message for each sentence.
    pub sentences: Vec<Message>,
}

impl Message {
    /// One with no arguments yet.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), arguments: Map::new() }
    }

    /// Adds an argument.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.arguments.insert(name.to_owned(), value.into());
        self
    }

    fn in_english(&self, texts: &[&str]) -> String {
        let mut lines = texts.iter().flat_map(|it| it.lines());
        let text = lines.find_map(|line| line.strip_prefix(&*self.id)?.strip_prefix(" = "));
        self.arguments.iter().fold(text.unwrap_or(&self.id).to_owned(), |text, (name, value)| {
            text.replace(&format!("{{ ${name} }}"), &argument_in_english(value, texts))
        })
    }
}

fn argument_in_english(value: &Value, texts: &[&str]) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            Vec::from_iter(parts.iter().map(|part| argument_in_english(part, texts))).join(", ")
        }
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        _ => Message::deserialize(value).map(|it| it.in_english(texts)).unwrap_or_default(),
    }
}

impl From<&str> for Message {
    fn from(id: &str) -> Self {
        Self::new(id)
    }
}

impl From<Message> for Value {
    fn from(message: Message) -> Self {
        json!(message)
    }
}

impl Reason {
    /// Finds each sentence's English in `texts`, which are [Fluent](https://projectfluent.org)
    /// files. It must be one line with no choice in it: `id = Text with { $argument }.`
    pub fn new(sentences: impl IntoIterator<Item = Message>, texts: &[&str]) -> Self {
        let sentences = Vec::from_iter(sentences);
        let english = Vec::from_iter(sentences.iter().map(|it| it.in_english(texts))).join(" ");
        Self { english, sentences }
    }
}

impl<T: Into<String>> From<T> for Reason {
    fn from(english: T) -> Self {
        Self { english: english.into(), sentences: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lists_and_inner_messages_are_filled_in() {
        let texts =
            ["won-by = Wrong.\nwon = You won { $count }: { $what }.", "cup = a cup\nend = Bye."];
        let what = vec![Value::from(Message::new("cup")), "praise".into()];
        let sentences = [Message::new("won").with("count", 2.0).with("what", what), "end".into()];
        assert_eq!(Reason::new(sentences, &texts).english, "You won 2: a cup, praise. Bye.");
    }
}
