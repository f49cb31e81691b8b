//! What every page of a study is made of.

use maud::{Markup, html};
use tightrope_shared::{
    dom,
    messages::{Message, say},
};

/// Paragraphs are parted by empty lines, and lines that begin with `- ` make a list.
pub fn prose(text: &str) -> Markup {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let parts = lines
        .chunk_by(|above, line| !line.is_empty() && !line.starts_with("- ") && !above.is_empty());
    let parts = Vec::from_iter(parts.map(|lines| lines.join(" ")).filter(|part| !part.is_empty()));
    html! {
        div.prose {
            @for run in parts.chunk_by(|a, b| a.starts_with("- ") && b.starts_with("- ")) {
                @if run[0].starts_with("- ") { ul { @for item in run { li { (item[2..]) } } } } @else { p { (run[0]) } }
            }
        }
    }
}

pub fn show(screen: &str, title: &str, body: Markup) {
    let page = html! { section.card.study { h1 data-focus tabindex="-1" { (title) } (body) } };
    dom::show(screen, page);
}

/// A `problem` in the researcher's own files, which is always in English.
pub fn for_researcher(problem: &str) -> Markup {
    html! { small { (say(Message::new("study-for-researcher").with("problem", problem))) } }
}
