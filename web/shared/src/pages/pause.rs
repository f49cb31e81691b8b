use maud::html;
use tightrope_log::{InterruptionKind, Log};

use super::{controls, settings};
use crate::{dom, play::Host, views::Control};

pub fn show(log: &Log, controls: &[Control], host: &dyn Host) {
    let cause = log.interruptions.iter().nth_back(1).map(|interruption| interruption.kind);
    let page = html! {
        section.card.pause role="dialog" aria-labelledby="title" {
            div {
                h1 #title { @if cause == Some(InterruptionKind::Reloaded) { "Welcome back" } @else { "Paused" } }
                div.actions.stacked {
                    button.primary data-action="resume" data-focus { "Carry on" }
                    (host.pause_actions())
                }
            }
            div {
                (settings::switches())
                (controls::table(controls))
                (controls::rebinding(controls))
            }
        }
    };
    dom::show("paused", page);
}
