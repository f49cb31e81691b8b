//! The markup of the place where a study is written.

use std::collections::BTreeSet;

use maud::{Markup, html};
use tightrope_shared::dom;
use tightrope_study::ready_made::PROTOCOLS;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::{draft::Draft, work::Verdict};

pub fn markup() -> Markup {
    html! {
        section #design.card data-design {
            h2 { "Make a study" }
            div.actions {
                label { "Ready-made" select #ready-made { @for (file, _) in PROTOCOLS { option value=(file) { (file.trim_end_matches(".toml")) } } } }
                button.primary data-action="ready-made" { "Start from this" }
                label.button { "Add your own files" input #study-files type="file" multiple data-change="add-to-study"; }
                label.button { "Add a folder" input #study-folder type="file" webkitdirectory data-change="add-to-study"; }
                small { "or drop them here" }
            }
            div #workspace hidden {
                label { "File" select #draft-file {} }
                div.editor {
                    div #line-numbers aria-hidden="true" {}
                    textarea #draft-text aria-label="The file's text" wrap="off" spellcheck="false" autocapitalize="off" autocomplete="off" {}
                }
                div #verdict aria-live="polite" {}
                div.actions {
                    label { "Condition" select #rehearsal-place {} }
                    label { input #rehearsal-bot type="checkbox"; "A bot plays the rounds" }
                    button data-action="rehearse" data-needs-no-mistakes { "Click through it" }
                }
                div #rehearsal {}
                div.actions {
                    button.primary data-action="download-site" data-needs-no-mistakes { "Download the static site" }
                    button.primary data-action="download-jatos" data-needs-no-mistakes { "Download the JATOS archive" }
                    button data-action="download-sources" { "Download my files" }
                }
                small { "This browser keeps your texts, but not your pictures or games. Download your files to keep them all." }
            }
            p #design-status role="status" {}
        }
    }
}

pub fn editor() -> HtmlTextAreaElement {
    dom::element("draft-text").unchecked_into()
}

pub fn tell(message: &str) {
    dom::fill("design-status", html! { (message) });
}

/// Opens the text at `path`.
pub fn show_file(draft: &Draft, path: &str) {
    dom::element("workspace").set_hidden(false);
    let options = html! {
        @for name in draft.texts.keys() { option value=(name) selected[name == path] { (name) } }
        @for name in draft.others.keys().take(50) { option disabled { (name) } }
    };
    dom::fill("draft-file", options);
    editor().set_value(draft.texts.get(path).map_or("", String::as_str));
    editor().set_scroll_top(0);
}

pub fn number_lines(wrong: &BTreeSet<usize>) {
    let lines = editor().value().split('\n').count();
    let runs = Vec::from_iter(1..=lines);
    let runs = runs.chunk_by(|a, b| wrong.contains(a) == wrong.contains(b));
    let numbers = html! { @for run in runs { div.wrong[wrong.contains(&run[0])] { @for line in run { (line) "\n" } } } };
    dom::fill("line-numbers", numbers);
    follow_scroll();
}

pub fn follow_scroll() {
    dom::element("line-numbers").set_scroll_top(editor().scroll_top());
}

pub fn select_line(line: usize) {
    let (editor, text) = (editor(), editor().value());
    let lengths = Vec::from_iter(text.split('\n').map(|it| it.encode_utf16().count() as u32));
    let start: u32 = lengths.iter().take(line - 1).map(|it| it + 1).sum();
    _ = editor.focus();
    _ = editor.set_selection_range(start, start + lengths.get(line - 1).unwrap_or(&0));
    editor.set_scroll_top(
        editor.scroll_height() / lengths.len() as i32 * line as i32 - editor.client_height() / 2,
    );
}

pub fn show_verdict(Verdict { mistakes, notes, places, .. }: &Verdict, place: Option<usize>) {
    let verdict = html! {
        @if mistakes.is_empty() {
            p.won { "No mistakes." @if places.len() > 1 { " It is balanced for any multiple of " (places.len()) " participants." } }
        } @else {
            ul.mistakes {
                @for (at, (line, mistake)) in mistakes.iter().enumerate() {
                    @let (words, picture) = mistake.split_once('\n').unwrap_or((mistake, ""));
                    li { button data-action="show-mistake" data-subject=(at) { "Line " (line) } div { (words) @if !picture.is_empty() { pre { (picture) } } } }
                }
            }
        }
        @for note in notes { small { (note) "." } }
    };
    dom::fill("verdict", verdict);
    if mistakes.is_empty() {
        dom::fill(
            "rehearsal-place",
            html! { @for (at, name) in places.iter().enumerate() { option value=(at) selected[place == Some(at)] { (name) } } },
        );
    }
    for button in dom::find_all("[data-needs-no-mistakes]") {
        _ = button.toggle_attribute_with_force("disabled", !mistakes.is_empty());
    }
}

/// With no `address`, the rehearsal is closed.
pub fn show_rehearsal(address: Option<&str>) {
    let frame = html! {
        @if let Some(address) = address {
            div.actions { small { "This is what a participant sees. Nothing is kept or sent." } button data-action="end-rehearsal" { "Close" } }
            iframe title="The study, as a participant sees it" src=(address) allow="fullscreen; autoplay; gamepad" {}
        }
    };
    dom::fill("rehearsal", frame);
    if address.is_some() {
        dom::element("rehearsal").scroll_into_view();
    }
}
