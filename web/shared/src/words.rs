//! Puts a study's words in place of our own.
//!
//! The text just inside an element with `data-verbatim` is a researcher's or a participant's, and is left alone.

use std::{cell::RefCell, collections::BTreeMap};

use maud::{Markup, html};
use tightrope_study::words::translate;

const VERBATIM: &str = " data-verbatim";
const LABEL: &str = " aria-label=\"";

thread_local! {
    static WORDS: RefCell<BTreeMap<String, String>> = RefCell::default();
}

/// Has every later page use a study's `words`.
pub fn adopt(words: &BTreeMap<String, String>) {
    let escape = |text: &String| html! { (text) }.into_string();
    WORDS.set(words.iter().map(|(english, ours)| (escape(english), escape(ours))).collect());
}

/// The markup with a study's words in its text and labels. In markup, text never holds `<` or `>`.
pub fn localise(markup: Markup) -> String {
    WORDS.with_borrow(|words| {
        if words.is_empty() {
            return markup.0;
        }
        let (mut localised, mut is_verbatim) = (String::new(), false);
        for piece in markup.0.split_inclusive('>') {
            let (text, tag) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
            localised += &if is_verbatim { text.to_owned() } else { translate(text, words) };
            localised += &localise_label(tag, words).unwrap_or_else(|| tag.to_owned());
            is_verbatim = tag.contains(VERBATIM);
        }
        localised
    })
}

fn localise_label(tag: &str, words: &BTreeMap<String, String>) -> Option<String> {
    let (before, rest) = tag.split_once(LABEL)?;
    let (label, after) = rest.split_once('"')?;
    Some(format!("{before}{LABEL}{}\"{after}", translate(label, words)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_words_are_replaced() {
        adopt(&[("Round {}".to_owned(), "Manche {}".to_owned())].into());
        let page = html! { p data-verbatim { "Round 3" } p aria-label="Round 1" { "Round 2" } };
        assert_eq!(
            localise(page),
            r#"<p data-verbatim>Round 3</p><p aria-label="Manche 1">Manche 2</p>"#
        );
    }
}
