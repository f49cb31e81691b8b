//! The frame of every picture that `--plot` draws.

use maud::{Markup, html};
use tightrope_analysis::plot::INK;

/// Whether `text` is in this frame and has a `label` that marks one command's picture.
pub fn is_picture_with(text: &str, label: &str) -> bool {
    text.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#)
        && text.contains(&format!("{label}</text>"))
        && text.lines().count() == 1
}

/// The text of an SVG file with `body` on white.
pub fn svg([width, height]: [u32; 2], body: Markup) -> String {
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) font-family="sans-serif" font-size="13" fill=(INK) {
            rect width="100%" height="100%" fill="white" {}
            (body)
        }
    };
    picture.into_string() + "\n"
}
