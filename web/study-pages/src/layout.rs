//! What every page of a study is made of.

use maud::{Markup, PreEscaped, html};
use tightrope_shared::{
    dom,
    messages::{Message, say},
};
use tightrope_study::{markdown, protocol::Protocol};

/// One of the protocol's texts, which are Markdown.
pub fn prose(protocol: &Protocol, text: &str) -> Markup {
    html! { div.prose { (PreEscaped(markdown::to_html(text, &protocol.pictures))) } }
}

pub fn show(screen: &str, title: &str, body: Markup) {
    let page = html! { section.card.study { h1 data-focus tabindex="-1" { (title) } (body) } };
    dom::show(screen, page);
}

/// A `problem` in the researcher's own files, which is always in English.
pub fn for_researcher(problem: &str) -> Markup {
    html! { small { (say(Message::new("study-for-researcher").with("problem", problem))) } }
}
