//! Replaces English phrases with a protocol's own.
//!
//! In a phrase, `{}` stands for a part that varies. In its replacement, `{}` is the next such part
//! and `{2}` the second. The parts are replaced in their turn.

use std::collections::BTreeMap;

/// `text` in the protocol's `words`, or as it is where they have nothing for it.
pub fn translate(text: &str, words: &BTreeMap<String, String>) -> String {
    let phrase = text.trim();
    let fitting =
        words.iter().filter_map(|(english, ours)| Some((english, ours, parts(english, phrase)?)));
    let closest = fitting.max_by_key(|(english, ..)| english.replace("{}", "").len());
    let translated = match (closest, first_sentence(phrase)) {
        (Some((_, ours, parts)), _) => {
            (1..).zip(parts).fold(ours.clone(), |ours, (number, part)| {
                let (part, numbered) = (translate(part, words), format!("{{{number}}}"));
                if ours.contains(&numbered) {
                    ours.replace(&numbered, &part)
                } else {
                    ours.replacen("{}", &part, 1)
                }
            })
        }
        (None, Some((first, rest))) => translate(first, words) + &translate(rest, words),
        (None, None) => return text.to_owned(),
    };
    text.replacen(phrase, &translated, 1)
}

/// What each `{}` of `english` stands for in `phrase`. No part runs over the end of a sentence.
fn parts<'a>(english: &str, phrase: &'a str) -> Option<Vec<&'a str>> {
    let mut fixed = english.split("{}").peekable();
    let (mut rest, mut parts) = (phrase.strip_prefix(fixed.next()?)?, Vec::new());
    while let Some(next) = fixed.next() {
        let (part, after) = match fixed.peek() {
            Some(_) => rest.split_once(next)?,
            None => (rest.strip_suffix(next)?, ""),
        };
        let is_part = (1..phrase.len()).contains(&part.len()) && first_sentence(part).is_none();
        parts.push(is_part.then_some(part)?);
        rest = after;
    }
    rest.is_empty().then_some(parts)
}

fn first_sentence(text: &str) -> Option<(&str, &str)> {
    let end = [". ", "! ", "? "].into_iter().filter_map(|end| text.find(end)).min()?;
    Some(text.split_at(end + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_translated_and_may_change_places() {
        let words = [
            ("Round {}", "Manche {}"),
            ("Round {} of {}", "Sur {2}, manche {1}"),
            ("{} to jump.", "{} pour sauter."),
            ("Press {}", "Appuyez sur {}"),
            ("Space", "Espace"),
            ("{}", "never"),
        ];
        let words = words.map(|(english, ours)| (english.to_owned(), ours.to_owned())).into();
        for (english, ours) in [
            (" Round 2 ", " Manche 2 "),
            ("Round 2 of 10", "Sur 10, manche 2"),
            ("Well done! Press Space to jump.", "Well done! Appuyez sur Espace pour sauter."),
            ("", ""),
        ] {
            assert_eq!(translate(english, &words), ours);
        }
    }
}
