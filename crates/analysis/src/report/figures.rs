//! Numbers the figures as they are shown, and keeps each as a file with its caption apart.

use std::{cell::RefCell, fmt::Write};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use maud::{Markup, PreEscaped, html};
use tightrope_study::markdown::escaped;

use crate::plot::Plot;

pub const FOLDER: &str = "figures";

#[derive(Default)]
pub(super) struct Figures {
    /// Each one's name and SVG.
    files: RefCell<Vec<(String, String)>>,
    captions: RefCell<String>,
}

impl Figures {
    pub fn show(&self, is_simulated: bool, plots: impl IntoIterator<Item = Plot>) -> Markup {
        html! { div.plots { @for plot in plots { (self.one(is_simulated, &plot)) } } }
    }

    /// Each one's path in the results, and its text.
    pub fn into_files(self) -> Vec<(String, String)> {
        let captions = ("captions.md".to_owned(), format!("# Captions\n{}", self.captions.take()));
        self.files
            .take()
            .into_iter()
            .chain([captions])
            .map(|(name, text)| (format!("{FOLDER}/{name}"), text))
            .collect()
    }

    fn one(&self, is_simulated: bool, plot: &Plot) -> Markup {
        let (number, svg) = (self.files.borrow().len() + 1, plot.svg(is_simulated));
        // A primary result's figure is not shown again among the exploratory ones.
        let shown = self.files.borrow().iter().position(|it| it.1 == svg);
        if let Some(at) = shown {
            return html! { p.note { (plot.title) ": see Figure " (at + 1) "." } };
        }
        let words =
            plot.title.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let name =
            format!("{number:02}-{:.60}.svg", Vec::from_iter(words).join("-").to_lowercase());
        let note =
            format!("{}{}", if is_simulated { "Simulated: bots played. " } else { "" }, plot.note);
        let (title, remark) = (escaped(&plot.title), escaped(&note));
        _ = write!(
            self.captions.borrow_mut(),
            "\n**Figure {number}** (`{name}`)\n\n*{title}*\n\n*Note.* {remark}\n"
        );
        let figure = html! {
            figure.narrow[plot.is_narrow()] {
                (PreEscaped(&svg))
                figcaption {
                    b { "Figure " (number) ". " } i { (plot.title) ". " } (note) " "
                    a download=(name) href={ "data:image/svg+xml;base64," (BASE64.encode(&svg)) } { "Save as SVG" }
                }
            }
        };
        self.files.borrow_mut().push((name, svg));
        figure
    }
}
