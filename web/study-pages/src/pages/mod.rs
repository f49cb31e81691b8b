//! The pages before and after a protocol's steps.

mod after;
mod before;

use maud::{Markup, html};

pub use self::{after::*, before::*};
use tightrope_shared::dom;

/// Paragraphs are parted by empty lines, and lines that begin with `- ` make a list.
pub fn prose(text: &str) -> Markup {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let parts = lines
        .chunk_by(|above, line| !line.is_empty() && !line.starts_with("- ") && !above.is_empty());
    let parts = Vec::from_iter(parts.map(|lines| lines.join(" ")).filter(|part| !part.is_empty()));
    html! {
        div.prose {
            @for run in parts.chunk_by(|a, b| a.starts_with("- ") && b.starts_with("- ")) {
                @if run[0].starts_with("- ") { ul { @for item in run { li data-verbatim { (item[2..]) } } } } @else { p data-verbatim { (run[0]) } }
            }
        }
    }
}

fn show(screen: &str, title: &str, body: Markup) {
    show_titled(screen, title, false, body);
}

/// A title that `is_verbatim` is the researcher's.
fn show_titled(screen: &str, title: &str, is_verbatim: bool, body: Markup) {
    let page = html! { section.card.study { h1 data-focus data-verbatim[is_verbatim] tabindex="-1" { (title) } (body) } };
    dom::show(screen, page);
}
