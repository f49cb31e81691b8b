//! Warnings that lie over any screen and never stop play.

use maud::html;

use crate::{dom, messages::say, settings};

#[derive(Clone, Copy)]
pub enum Notice {
    NotSaved,
    NotResumed,
    Moved,
    Damaged,
    SettingsNotSaved,
}

impl Notice {
    pub fn show(self) {
        self.hide();
        let notice = html! {
            div.notice id=(self.id()) {
                p { (self.text()) }
                @match self {
                    Self::NotSaved => button data-action="download" { (say("page-download")) },
                    Self::SettingsNotSaved => {},
                    _ => a.button href="?page=logs" { "See logs" },
                }
                button data-action="dismiss" data-subject=(self.id()) aria-label=(say("page-dismiss")) { "×" }
            }
        };
        _ = dom::element("notices").insert_adjacent_html("beforeend", &notice.0);
        make_room();
    }

    pub fn hide(self) {
        remove(self.id());
    }

    fn id(self) -> &'static str {
        ["not-saved", "not-resumed", "moved", "damaged", "settings-not-saved"][self as usize]
    }

    /// A study shows only those that are messages.
    fn text(self) -> String {
        let english = match self {
            Self::NotSaved => return say("page-not-saved"),
            Self::SettingsNotSaved => return say("page-settings-not-saved"),
            Self::NotResumed => {
                "Your stored game is damaged or comes from another release. It has been kept, and this is a new game."
            }
            Self::Moved => {
                "This game's stored log was changed elsewhere, or damaged. That has been left alone, and play is saved as a new copy."
            }
            Self::Damaged => "A stored log is damaged. It has been kept as it was found.",
        };
        english.to_owned()
    }
}

/// After a change to the settings.
pub fn warn_if_not_stored() {
    if settings::is_stored() {
        Notice::SettingsNotSaved.hide()
    } else {
        Notice::SettingsNotSaved.show()
    }
}

pub fn allow_dismissal() {
    dom::on_action(|action, id| {
        if action == "dismiss" {
            remove(id);
        }
    });
}

fn remove(id: &str) {
    if let Some(notice) = dom::find(&format!("#{id}")) {
        notice.remove();
    }
    make_room();
}

/// Lifts the page and the touch controls clear of the notices.
fn make_room() {
    let height = format!("{}px", dom::element("notices").offset_height());
    for id in ["page", "overlay"] {
        _ = dom::element(id).style().set_property("bottom", &height);
    }
}
