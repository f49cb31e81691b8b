use maud::html;
use tightrope_session::{InterruptionKind, Log};

use super::controls;
use crate::{dom, play::Host, storage::Preferences, views::Control};

pub fn show(log: &Log, controls: &[Control], preferences: &Preferences, host: &dyn Host) {
    let cause = log.interruptions.iter().nth_back(1).map(|interruption| interruption.kind);
    let page = html! {
        section.card.narrow role="dialog" aria-labelledby="title" {
            h1 #title { @if cause == Some(InterruptionKind::Reloaded) { "Welcome back" } @else { "Paused" } }
            div.actions.stacked {
                button.primary data-action="resume" data-focus { "Carry on" }
                (host.pause_actions())
            }
            label { input type="checkbox" data-action="sound" checked[preferences.sound]; "Sound" }
            @if host.block().is_none() {
                label {
                    input type="checkbox" data-action="live-panel" checked[preferences.live_panel];
                    "Show how the game adapts as I play"
                }
            }
            (controls::with_rebinding(controls))
        }
    };
    dom::show("paused", page);
}
