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

    /// Its text in `files`, which are [Fluent](https://projectfluent.org) files of English.
    ///
    /// This needs no Fluent library, so it reads only what such a file needs: texts of one line,
    /// arguments as `{ $name }`, and a choice between `[one]` and `*[other]` by `$count`.
    pub fn in_english(&self, files: &[&str]) -> Option<String> {
        let mut lines = files.iter().flat_map(|it| it.lines());
        let mut text = lines.find_map(|line| line.strip_prefix(&*self.id)?.strip_prefix(" ="))?;
        if text.is_empty() {
            let is_one = self.arguments.get("count").and_then(Value::as_f64) == Some(1.0);
            let form = if is_one { "[one]" } else { "*[other]" };
            text = lines.find_map(|line| line.trim_ascii_start().strip_prefix(form))?;
        }
        let mut parts = text.trim_ascii().split("{ $");
        let start = parts.next()?.to_owned();
        parts.try_fold(start, |said, part| {
            let (name, rest) = part.split_once(" }")?;
            Some(said + &argument_in_english(self.arguments.get(name)?, files)? + rest)
        })
    }
}

fn argument_in_english(value: &Value, files: &[&str]) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Array(parts) => {
            let parts = parts.iter().map(|part| argument_in_english(part, files));
            Some(parts.collect::<Option<Vec<_>>>()?.join(", "))
        }
        Value::Number(number) => Some(number.as_f64()?.to_string()),
        _ => Message::deserialize(value).ok()?.in_english(files),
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
    /// Takes each sentence's English from `files`, as [`Message::in_english`] does.
    pub fn new(sentences: impl IntoIterator<Item = Message>, files: &[&str]) -> Self {
        let sentences = Vec::from_iter(sentences);
        let say = |it: &Message| it.in_english(files).unwrap_or_else(|| it.id.clone());
        let english = Vec::from_iter(sentences.iter().map(say)).join(" ");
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
