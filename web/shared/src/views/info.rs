use serde_json::{Value, json};
use tightrope_adapt::Difficulty;
use tightrope_games::{Buttons, Game};

use super::{Control, View};

/// What pages need from a [`View`], with its type hidden.
#[derive(Clone, Copy)]
pub struct GameInfo {
    pub title: &'static str,
    pub controls: &'static [Control],
    /// The button that the keys for up press.
    pub up_key: Buttons,
    pub verdict: fn(&str) -> &'static str,
    pub describe: fn(&Value) -> String,
    pub plan_chosen: fn(Difficulty) -> Value,
}

impl GameInfo {
    pub fn of<V: View>() -> Self {
        Self {
            title: V::TITLE,
            controls: V::CONTROLS,
            up_key: if V::UP_KEY_IS_A { Buttons::A } else { Buttons::UP },
            verdict: V::verdict,
            describe: V::describe,
            plan_chosen: |difficulty| json!(V::Game::plan_chosen(difficulty)),
        }
    }
}
