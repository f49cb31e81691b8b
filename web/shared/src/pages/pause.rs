use maud::{Markup, html};
use tightrope_log::{InterruptionKind, Log};

use super::{controls, settings};
use crate::{dom, input::Control, messages::say};

pub fn show(log: &Log, controls: &[Control], other_actions: Markup) {
    let cause = log.interruptions.iter().nth_back(1).map(|interruption| interruption.kind);
    let page = html! {
        section.card.pause role="dialog" aria-labelledby="title" {
            div {
                h1 #title { @if cause == Some(InterruptionKind::Reloaded) { (say("page-welcome-back")) } @else { (say("page-paused")) } }
                div.actions.stacked {
                    button.primary data-action="resume" data-focus { (say("page-carry-on")) }
                    (other_actions)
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
