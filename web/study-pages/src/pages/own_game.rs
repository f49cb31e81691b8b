//! What is shown round a researcher's own game, and in its place.

use maud::{Markup, html};
use tightrope_shared::{
    dom,
    messages::{Message, say},
};

use crate::layout::{for_researcher, show};

/// Why a game is not going on.
#[derive(Clone, PartialEq)]
pub enum GameTrouble {
    Silent,
    Overdue,
    /// With what is wrong, for its maker.
    Nonsense(String),
}

pub fn game_paused(other_actions: Markup) {
    let page = html! {
        section.card.narrow role="dialog" aria-labelledby="title" {
            h1 #title { (say("page-paused")) }
            div.actions.stacked {
                button.primary data-action="resume" data-focus { (say("page-carry-on")) }
                button data-action="restart-game" { (say("study-game-restart")) }
                (other_actions)
            }
        }
    };
    dom::show("paused", page);
}

pub fn game_trouble(trouble: &GameTrouble) {
    let (title, problem) = match trouble {
        GameTrouble::Silent => {
            ("study-game-silent", r#"the game has not sent {tightrope: "ready"}"#)
        }
        GameTrouble::Overdue => {
            ("study-game-overdue", r#"the game has not sent {tightrope: "result"}"#)
        }
        GameTrouble::Nonsense(problem) => ("study-game-nonsense", problem.as_str()),
    };
    let may_wait = !matches!(trouble, GameTrouble::Nonsense(_));
    let body = html! {
        p { (say(Message::new(format!("{title}-cure")))) }
        p { (say("study-game-kept")) }
        div.actions {
            @if may_wait { button.primary data-action="resume" { (say("page-carry-on")) } }
            button.primary[!may_wait] data-action="restart-game" { (say("study-game-again")) }
            button data-action="download" { (say("page-download")) }
            button.quiet data-action="withdraw" { (say("study-withdraw")) }
        }
        (for_researcher(problem))
    };
    show("error", &say(title), body);
}
