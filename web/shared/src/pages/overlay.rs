//! The words and touch controls that lie over the game.

use maud::{Markup, html};
use tightrope_adapt::Decision;
use tightrope_log::RoundRecord;

use super::{percent, plot};
use crate::{dom, views::Control};

/// How many rounds the live panel plots.
const RECENT_ROUNDS: usize = 15;

pub struct Overlay {
    hint: Option<String>,
    message: Option<String>,
    has_thumbs: bool,
}

impl Overlay {
    pub fn new(controls: &[Control]) -> Self {
        let overlay = html! {
            div #touch aria-hidden="true" {
                div #stick {}
                @for Control { button, label, .. } in controls.iter().filter(|it| it.has_pad()) {
                    div.pad data-button=(button.bits()) { (label) }
                }
            }
            div #corner {
                div #status {}
                button data-action="pause" aria-label="Pause" {}
            }
            aside #live aria-label="What the director is doing" {}
            div #banner role="status" {}
            div #words { div #rating {} div #hint role="status" {} div #message role="status" {} }
        };
        dom::fill("overlay", overlay);
        Self { hint: None, message: None, has_thumbs: false }
    }

    pub fn show_hint(&mut self, hint: Option<String>) {
        if hint != self.hint {
            dom::fill("hint", html! { @if let Some(hint) = &hint { p { (hint) } } });
            self.hint = hint;
        }
    }

    pub fn show_message(&mut self, message: Option<&str>) {
        if message != self.message.as_deref() {
            dom::fill("message", html! { @if let Some(message) = message { p { (message) } } });
            self.message = message.map(str::to_owned);
        }
    }

    /// Shows or hides the thumbs. They never hold play up.
    pub fn offer_thumbs(&mut self, is_offered: bool) {
        if std::mem::replace(&mut self.has_thumbs, is_offered) == is_offered {
            return;
        }
        let thumbs = html! {
            @if is_offered {
                span { "Like that level?" }
                @for (action, label, key, pad) in [("like", "Thumbs up", "Y", "RB"), ("dislike", "Thumbs down", "N", "LB")] {
                    button data-action=(action) aria-label=(label) {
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
            p.won[round.won] { strong { (verdict) } span { "+" (round.score) " points" } }
        };
        dom::fill("banner", banner);
    }
}

/// Fills the corner: the round out of `all`, and whatever the host has to `add`.
pub fn show_status(round: usize, all: Option<u32>, is_simulated: bool, add: Markup) {
    let status = html! {
        strong { "Round " (round) @if let Some(all) = all { " of " (all) } }
        @if is_simulated { span { "Simulated player" } }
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
            strong { @if let Some(name) = director { code { (name) } " " } "Difficulty " (percent(decision.difficulty.get())) }
            @if rounds.len() > 1 { (plot::difficulty(&rounds[rounds.len().saturating_sub(RECENT_ROUNDS)..])) }
            p { (decision.reason) }
        }
    };
    dom::fill("live", panel);
}
