//! The words and touch controls that lie over the game.

use maud::{Markup, html};
use tightrope_adapt::Decision;
use tightrope_log::RoundRecord;

use super::plot;
use crate::{
    dom,
    input::Control,
    messages::{Message, explain, say, say_all},
};

/// How many rounds the live panel plots.
const RECENT_ROUNDS: usize = 15;

pub struct Overlay {
    hint: Option<Message>,
    prompt: Option<Message>,
    remarks: Vec<Message>,
    card: String,
    has_thumbs: bool,
}

impl Overlay {
    pub fn new(controls: &[Control]) -> Self {
        let overlay = html! {
            div #touch aria-hidden="true" {
                div #stick {}
                @for Control { button, label, .. } in controls.iter().filter(|it| it.has_pad()) {
                    div.pad data-button=(button.bits()) { (say(*label)) }
                }
            }
            div #card {}
            div #corner {
                div #status {}
                button data-action="pause" aria-label=(say("page-pause")) {}
            }
            aside #live aria-label=(say("page-director")) {}
            div #banner role="status" {}
            div #prompt role="status" {}
            div #words { div #rating {} div #hint role="status" {} div #message role="status" {} }
        };
        dom::fill("overlay", overlay);
        Self {
            hint: None,
            prompt: None,
            remarks: Vec::new(),
            card: String::new(),
            has_thumbs: false,
        }
    }

    pub fn show_hint(&mut self, hint: Option<Message>) {
        if hint != self.hint {
            dom::fill("hint", html! { @if let Some(hint) = &hint { p { (say(hint.clone())) } } });
            self.hint = hint;
        }
    }

    pub fn show_prompt(&mut self, prompt: Option<Message>) {
        if prompt != self.prompt {
            dom::fill(
                "prompt",
                html! { @if let Some(prompt) = &prompt { p { (say(prompt.clone())) } } },
            );
            self.prompt = prompt;
        }
    }

    pub fn show_remarks(&mut self, remarks: Vec<Message>) {
        if remarks != self.remarks {
            dom::fill("message", html! { @if !remarks.is_empty() { p { (say_all(&remarks)) } } });
            self.remarks = remarks;
        }
    }

    pub fn show_card(&mut self, card: Option<Markup>) {
        let card = card.unwrap_or_default();
        if card.0 != self.card {
            self.card.clone_from(&card.0);
            dom::fill("card", card);
        }
    }

    /// Shows or hides the thumbs. They never hold play up.
    pub fn offer_thumbs(&mut self, is_offered: bool) {
        if std::mem::replace(&mut self.has_thumbs, is_offered) == is_offered {
            return;
        }
        let thumbs = html! {
            @if is_offered {
                span { (say("page-like")) }
                @for (action, label, key, pad) in [("like", "page-thumbs-up", "Y", "RB"), ("dislike", "page-thumbs-down", "N", "LB")] {
                    button data-action=(action) aria-label=(say(label)) {
                        svg viewBox="0 0 11 11" { path d="M0 5h2v6H0zM3 5h1V3h1V0h2v4h4v3h-1v3H9v1H3z" {} }
                        kbd.keyboard { (key) } kbd.gamepad { (pad) }
                    }
                }
            }
        };
        dom::fill("rating", thumbs);
    }

    pub fn announce(&self, verdict: &str, round: &RoundRecord) {
        let banner = html! {
            p.won[round.won] { strong { (verdict) } span { (say(Message::new("page-points-gained").with("count", round.score))) } }
        };
        dom::fill("banner", banner);
    }
}

/// Fills the corner: the round out of `all`, and whatever the host has to `add`.
pub fn show_status(round: usize, all: Option<u32>, is_simulated: bool, add: Markup) {
    let place = all
        .map_or(Message::new("page-round"), |all| Message::new("page-round-of").with("all", all));
    let status = html! {
        strong { (say(place.with("round", round))) }
        @if is_simulated { span { (say("page-simulated")) } }
        (add)
    };
    dom::fill("status", status);
}

/// With no `decision`, the panel is hidden. A study does not name the `director`.
pub fn show_live_panel(
    director: Option<&str>,
    decision: Option<&Decision>,
    rounds: &[RoundRecord],
) {
    let panel = html! {
        @if let Some(decision) = decision {
            strong { @if let Some(name) = director { code { (name) } " " } (say(Message::new("page-difficulty").with("percent", (100.0 * decision.difficulty.get()).round()))) }
            @if rounds.len() > 1 { (plot::difficulty(&rounds[rounds.len().saturating_sub(RECENT_ROUNDS)..])) }
            p { (explain(decision)) }
        }
    };
    dom::fill("live", panel);
}
