use maud::html;
use tightrope_session::{InterruptionKind, Log};

use super::controls_table;
use crate::{dom, storage::Preferences, views::Control};

pub fn show(log: &Log, controls: &[Control], preferences: &Preferences) {
    let cause = log.interruptions.iter().nth_back(1).map(|interruption| interruption.kind);
    let page = html! {
        section.card.narrow role="dialog" aria-labelledby="title" {
            h1 #title { @if cause == Some(InterruptionKind::Reloaded) { "Welcome back" } @else { "Paused" } }
            div.actions.stacked {
                button.primary data-action="resume" data-focus { "Carry on" }
                button data-action="finish" { "Finish and see the summary" }
                button data-action="download" { "Download log" }
                a.button href="./" { "Back to the arcade" }
            }
            label { input type="checkbox" data-action="sound" checked[preferences.sound]; "Sound" }
            label {
                input type="checkbox" data-action="live-panel" checked[preferences.live_panel];
                "Show how the game adapts as I play"
            }
            (controls_table(controls))
        }
    };
    dom::show("paused", page);
}
