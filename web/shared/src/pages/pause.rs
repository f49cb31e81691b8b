use maud::{Markup, html};
use tightrope_log::{InterruptionKind, Log, Mode};

use super::{controls, settings};
use crate::{dom, messages::say, views::GameInfo};

pub fn show(log: &Log, game: GameInfo, other_actions: Markup) {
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
            ((game.guide)())
            div {
                (settings::switches())
                (controls::table(game.controls))
                (controls::rebinding(game.controls))
            }
            @if log.setup.mode == Mode::Journey { div.journey { ((game.journey_record)(&log.rounds)) } }
        }
    };
    dom::show("paused", page);
}
