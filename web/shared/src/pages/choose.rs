//! Asks the player for a difficulty.

use maud::{Markup, html};
use tightrope_adapt::Difficulty;
use tightrope_log::RoundRecord;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

use super::figures::percent;
use crate::{
    dom,
    messages::{Message, say},
    views::GameInfo,
};

const FIRST_OFFER: f64 = 0.3;

pub fn show(game: GameInfo, rounds: &[RoundRecord], other_actions: Markup) {
    let offer = rounds.last().map_or(FIRST_OFFER, |round| round.difficulty);
    let page = html! {
        section.card.narrow {
            h1 { (say(Message::new("page-round").with("round", rounds.len() + 1))) }
            @if let Some(last) = rounds.last() { p { (say(Message::new("page-last-round").with("result", game.verdict(&last.cause)))) } }
            label for="choice" { (say("page-how-hard")) }
            input #choice type="range" min="0" max="100" value=((100.0 * offer).round()) data-focus;
            output #preview for="choice" {}
            div.actions {
                button.primary #go data-action="choose" { (say("page-play")) }
                (other_actions)
            }
        }
    };
    dom::show("choosing", page);
    preview(game);
    dom::listen(&dom::element("choice"), "input", move |_| preview(game));
    dom::listen(&dom::element("choice"), "keydown", |event| {
        if event.dyn_ref::<KeyboardEvent>().is_some_and(|key| key.key() == "Enter") {
            dom::element("go").click();
        }
    });
}

pub fn chosen() -> Option<Difficulty> {
    let slider: HtmlInputElement = dom::find("#choice")?.unchecked_into();
    Some(Difficulty::nearest(slider.value_as_number() / 100.0))
}

fn preview(game: GameInfo) {
    if let Some(difficulty) = chosen() {
        let plan = say((game.describe)(&(game.plan_chosen)(difficulty)));
        dom::fill("preview", html! { strong { (percent(difficulty.get())) } " " (plan) });
    }
}
