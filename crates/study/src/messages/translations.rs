//! A researcher's texts, in which `{name}` stands for an argument and all else is plain text.

use std::{collections::BTreeMap, fmt::Write};

/// By key: a message's id, followed by `[few]` or `[1]` where the text is for some counts only.
pub type Translations = BTreeMap<String, String>;

/// The argument that picks a plural form.
pub const COUNT: &str = "count";
/// The form for any count that has none of its own.
pub const OTHER: &str = "other";

/// The id and the plural form in a key.
pub fn split_key(key: &str) -> (&str, Option<&str>) {
    match key.strip_suffix(']').and_then(|it| it.split_once('[')) {
        Some((id, form)) => (id, Some(form)),
        None => (key, None),
    }
}

/// The text before each `{name}`, with that name, and then the text after the last.
pub fn split_text(text: &str) -> (Vec<(&str, &str)>, &str) {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (open, _) in text.match_indices('{') {
        let name = text[open + 1..].split(|it: char| !it.is_ascii_lowercase()).next().unwrap_or("");
        let close = open + 1 + name.len();
        if !name.is_empty() && text[close..].starts_with('}') {
            parts.push((&text[start..open], name));
            start = close + 1;
        }
    }
    (parts, &text[start..])
}

/// The name in each `{name}`, in order.
pub fn names(text: &str) -> Vec<&str> {
    split_text(text).0.into_iter().map(|(_, name)| name).collect()
}

/// The same messages as a Fluent file.
pub fn to_fluent(translations: &Translations) -> String {
    let mut messages: BTreeMap<&str, BTreeMap<&str, String>> = BTreeMap::new();
    for (key, text) in translations {
        let (id, form) = split_key(key);
        messages.entry(id).or_default().insert(form.unwrap_or(OTHER), pattern(text));
    }
    let mut file = String::new();
    for (id, mut forms) in messages {
        let Some(other) = forms.remove(OTHER) else { continue };
        if forms.is_empty() {
            _ = writeln!(file, "{id} = {other}");
        } else {
            // Fluent takes the first that fits, and exact counts sort before names.
            let forms =
                String::from_iter(forms.iter().map(|(form, it)| format!(" [{form}] {it}\n")));
            _ = writeln!(file, "{id} = {{ ${COUNT} ->\n{forms} *[{OTHER}] {other}\n}}");
        }
    }
    file
}

fn pattern(text: &str) -> String {
    let (parts, end) = split_text(text);
    let parts = parts.iter().map(|(before, name)| format!("{}{{ ${name} }}", literal(before)));
    String::from_iter(parts) + &literal(end)
}

fn literal(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' | '\n' | '\r' => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("{{ \"{}\" }}", String::from_iter(text.chars().map(escape)))
}
