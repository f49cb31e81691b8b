//! Hides recruiters' ids where they stray: in the names of files, in messages and in answers.
//!
//! A damaged file may not say whose it is, so a name also loses whatever looks like an id.

use std::{borrow::Cow, collections::BTreeSet, ops::Range};

use super::Source;

const HIDDEN: &str = "[id]";
/// In a sentence, anything shorter is more likely a number or a word than an id.
const SHORTEST_IN_PROSE: usize = 4;
/// From this length, an id is found even when it is run together with other letters.
const SHORTEST_INSIDE_WORD: usize = 6;

#[derive(Default)]
pub struct Mask {
    is_on: bool,
    /// Each known id, folded.
    ids: BTreeSet<Vec<char>>,
    /// The same with every digit as 0, so that knowing `P017` hides `P018` too.
    shapes: BTreeSet<Vec<char>>,
    lengths: BTreeSet<usize>,
}

impl Mask {
    pub(super) fn none() -> Self {
        Self::default()
    }

    pub(crate) fn of<'a>(ids: impl IntoIterator<Item = &'a String>) -> Self {
        let ids = ids.into_iter().map(|id| id.trim_matches(|it: char| !it.is_alphanumeric()));
        let ids = BTreeSet::from_iter(ids.filter(|id| !id.is_empty()).map(folded));
        let shapes = ids.iter().map(|id| shape(id)).collect();
        Self { is_on: true, lengths: ids.iter().map(Vec::len).collect(), ids, shapes }
    }

    pub fn source(&self, source: &Source) -> String {
        let file = self.hide(&source.file, |name| {
            let shaped = shape(&folded(&source.file));
            let mut spans = self.known(&source.file, 1);
            spans.extend(self.spans(name.len()).filter(|span| {
                is_whole_words(name, span) && self.shapes.contains(&shaped[span.clone()])
            }));
            spans.extend(
                runs(name, char::is_alphanumeric).filter(|it| looks_like_id(&name[it.clone()])),
            );
            let parts = runs(name, |it| !matches!(it, '/' | '\\' | ' '));
            spans.extend(parts.filter(|it| name[it.clone()].contains(&'@')));
            spans
        });
        Source { file: file.into_owned(), log: source.log }.to_string()
    }

    pub fn message(&self, message: &str) -> String {
        self.hide(message, |_| self.known(message, SHORTEST_IN_PROSE)).into_owned()
    }

    /// What a participant typed, less these `ids` of their own.
    pub(crate) fn answer<'a, 'b>(
        &self,
        text: &'a str,
        ids: impl Iterator<Item = &'b String>,
    ) -> Cow<'a, str> {
        self.hide(text, |_| Self::of(ids).known(text, SHORTEST_IN_PROSE))
    }

    fn known(&self, text: &str, shortest: usize) -> Vec<Range<usize>> {
        let letters = folded(text);
        let is_id = |span: &Range<usize>| {
            span.len() >= shortest
                && (span.len() >= SHORTEST_INSIDE_WORD || is_whole_words(&letters, span))
                && self.ids.contains(&letters[span.clone()])
        };
        self.spans(letters.len()).filter(is_id).collect()
    }

    /// Every place in a text of `count` letters that is as long as some id.
    fn spans(&self, count: usize) -> impl Iterator<Item = Range<usize>> {
        let lengths = self.lengths.range(..=count);
        lengths.flat_map(move |length| (0..=count - length).map(move |at| at..at + length))
    }

    fn hide<'a>(
        &self,
        text: &'a str,
        find: impl FnOnce(&[char]) -> Vec<Range<usize>>,
    ) -> Cow<'a, str> {
        if !self.is_on {
            return text.into();
        }
        let letters = Vec::from_iter(text.chars());
        let mut is_hidden = vec![false; letters.len()];
        for span in find(&letters) {
            is_hidden[span].fill(true);
        }
        let mut shown = String::new();
        for (at, letter) in letters.into_iter().enumerate() {
            if !is_hidden[at] {
                shown.push(letter);
            } else if at == 0 || !is_hidden[at - 1] {
                shown.push_str(HIDDEN);
            }
        }
        shown.into()
    }
}

/// Without the case and the punctuation, which change when an id is made into a file's name.
fn folded(text: &str) -> Vec<char> {
    let fold = |it: char| it.to_lowercase().next().filter(|_| it.is_alphanumeric()).unwrap_or('_');
    text.chars().map(fold).collect()
}

fn shape(letters: &[char]) -> Vec<char> {
    letters.iter().map(|it| if it.is_ascii_digit() { '0' } else { *it }).collect()
}

/// Whether `span` neither begins nor ends inside a word or a number.
fn is_whole_words(letters: &[char], span: &Range<usize>) -> bool {
    let is_edge = |at: usize| match letters.get(at.saturating_sub(1)..=at) {
        Some([a, b]) => {
            !(a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric())
        }
        _ => true,
    };
    is_edge(span.start) && is_edge(span.end)
}

fn runs(letters: &[char], is_in: fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    letters.split(move |it| !is_in(*it)).map(move |run| {
        let start = end;
        end += run.len() + 1;
        start..end - 1
    })
}

/// SONA's ids are numbers, Prolific's are hex digits, and MTurk's are capitals and digits.
fn looks_like_id(word: &[char]) -> bool {
    let digits = word.iter().filter(|it| it.is_ascii_digit()).count();
    match word {
        // A pilot's number, a year, and the id of one of our own logs.
        ['0', _, _, _] | ['2', '0', _, _] => false,
        _ if word.len() == 16 && word.iter().all(|it| matches!(it, '0'..='9' | 'a'..='f')) => false,
        ['A', ..] if word.len() >= 12 && word.iter().all(char::is_ascii_uppercase) => true,
        _ => digits == word.len() && digits >= 4 || digits > 0 && word.len() >= 8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_known_ids_their_like_and_whatever_looks_like_one() {
        let known = ["P017", "ann.lee@uni.edu", "marigold"].map(String::from);
        for (name, shown) in [
            ("logs/p017.json", "logs/[id].json"),
            ("P018/log.json", "[id]/log.json"),
            ("ANN_LEE_uni_edu.json", "[id].json"),
            ("frommarigold.json", "from[id].json"),
            ("all.zip/5f8d0d55b54764421b7156c3_log.json", "all.zip/[id]_log.json"),
            ("A3KXQ9ZT0LM2PW (1).json", "[id] (1).json"),
            ("sona-48213.json", "sona-[id].json"),
            ("mail/bo@uni.edu.json", "mail/[id]"),
            ("wave2/2026/s-0007.json", "wave2/2026/s-0007.json"),
            ("s-ef46db3751d8e999.json", "s-ef46db3751d8e999.json"),
        ] {
            assert_eq!(Mask::of(&known).source(&Source::file(name)), shown);
            assert_eq!(Mask::none().source(&Source::file(name)), name);
        }
    }
}
