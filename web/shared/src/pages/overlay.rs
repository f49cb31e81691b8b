//! The words and touch controls that lie over the game.

use maud::{Markup, html};
use tightrope_adapt::Decision;
use tightrope_log::RoundRecord;

use super::{panels::Panels, plot};
use crate::{
    art::Area,
    dom,
    input::Control,
    messages::{Message, explain, say, say_all},
    play::Standing,
};

/// How many rounds the live panel plots.
const RECENT_ROUNDS: usize = 15;

/// The parts of the overlay that hold a few sentences.
#[derive(Clone, Copy)]
pub enum Line {
    /// What the player did in the last round, and what changes.
    News,
    Goal,
    /// What play is waiting for.
    Prompt,
    Hint,
    /// What has just happened.
    Remarks,
}

const LINE_IDS: [&str; 5] = ["news", "goal", "prompt", "hint", "message"];

/// It remembers what it shows, so that the page is touched only when that changes.
pub struct Overlay {
    lines: [Vec<Message>; LINE_IDS.len()],
    card: String,
    thumbs: Option<Thumbs>,
    panels: Panels,
}

/// The offer of a thumbs up or down.
#[derive(Clone, Copy, PartialEq)]
pub struct Thumbs {
    pub given: Option<bool>,
}

impl Overlay {
    pub fn new(controls: &[Control]) -> Self {
        let overlay = html! {
            div #safe-area {}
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
            aside #live.panel aria-label=(say("page-director")) {}
            div #banner.panel role="status" {}
            div #intro.panel role="status" { div #news {} div #goal {} div #prompt {} }
            div #words.panel { div #hint role="status" {} div #message role="status" {} }
            div #rating.panel {}
        };
        dom::fill("overlay", overlay);
        Self {
            lines: Default::default(),
            card: String::new(),
            thumbs: None,
            panels: Panels::find(),
        }
    }

    pub fn show(&mut self, line: Line, sentences: Vec<Message>) {
        let shown = &mut self.lines[line as usize];
        if sentences != *shown {
            let text = html! { @if !sentences.is_empty() { p { (say_all(&sentences)) } } };
            dom::fill(LINE_IDS[line as usize], text);
            *shown = sentences;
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
    pub fn offer_thumbs(&mut self, thumbs: Option<Thumbs>) {
        if std::mem::replace(&mut self.thumbs, thumbs) == thumbs {
            return;
        }
        let choices = [
            (true, "like", "page-thumbs-up", "Y", "RB"),
            (false, "dislike", "page-thumbs-down", "N", "LB"),
        ];
        let offer = html! {
            @if let Some(Thumbs { given }) = thumbs {
                span { (say("page-like")) }
                @for (liked, action, label, key, pad) in choices {
                    button data-action=(action) aria-label=(say(label)) aria-pressed=(given == Some(liked)) {
                        svg viewBox="0 0 11 11" { path d="M0 5h2v6H0zM3 5h1V3h1V0h2v4h4v3h-1v3H9v1H3z" {} }
                        kbd.keyboard { (key) } kbd.gamepad { (pad) }
                    }
                }
            }
        };
        dom::fill("rating", offer);
    }

    /// Says how `round` ended and what it scored for, until [`Self::clear_banner`].
    pub fn announce(&self, verdict: &str, round: &RoundRecord, tally: Vec<(Message, u32)>) {
        let parts = Vec::from_iter(tally.into_iter().filter(|(_, points)| *points > 0));
        let banner = html! {
            div.won[round.won] {
                strong { (verdict) }
                @if parts.len() > 1 {
                    dl { @for (part, points) in parts { div { dt { (say(part)) } dd { (points) } } } }
                }
                @if round.score > 0 { span { (say(Message::new("page-points-gained").with("count", round.score))) } }
            }
        };
        dom::fill("banner", banner);
    }

    pub fn clear_banner(&self) {
        dom::fill("banner", html! {});
    }

    /// Moves the words off these parts of the picture.
    pub fn keep_off(&mut self, play: &[Area]) {
        self.panels.keep_off(play);
    }
}

/// Fills the corner: the `place` on a journey or else the round out of `all`, and whatever the
/// host has to `add`.
pub fn show_status(standing: &Standing, round: usize, all: Option<u32>, add: Markup) {
    let count = all
        .map_or(Message::new("page-round"), |all| Message::new("page-round-of").with("all", all));
    let status = html! {
        strong { (say(standing.place.clone().unwrap_or(count.with("round", round)))) }
        @if standing.setup.bot.is_some() { span { (say("page-simulated")) } }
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
