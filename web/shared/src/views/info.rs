use maud::Markup;
use serde_json::Value;
use tightrope_adapt::Difficulty;
use tightrope_games::{Buttons, Game};
use tightrope_log::RoundRecord;

use super::{Control, View};
use crate::{
    messages::{Message, say, try_to_say},
    pages::choose::Glimpse,
};

/// What pages need from a [`View`], with its type hidden.
#[derive(Clone, Copy)]
pub struct GameInfo {
    pub name: &'static str,
    pub controls: &'static [Control],
    /// The button that the keys for up press.
    pub up_key: Buttons,
    pub describe: fn(&Value) -> Message,
    pub glimpse: fn(Difficulty, u32) -> Glimpse,
    pub guide: fn() -> Markup,
    pub recap: fn(&RoundRecord) -> Option<Message>,
    pub journey_record: fn(&[RoundRecord]) -> Markup,
}

impl GameInfo {
    pub fn of<V: View>() -> Self {
        Self {
            name: V::Game::NAME,
            controls: V::CONTROLS,
            up_key: if V::UP_KEY_IS_A { Buttons::A } else { Buttons::UP },
            describe: V::describe,
            recap: V::recap,
            journey_record: V::journey_record,
            glimpse: Glimpse::of::<V>,
            guide: V::guide,
        }
    }

    pub fn title(&self) -> String {
        title(self.name)
    }

    /// How a round ended. A `cause` that only another version had stays as the log has it.
    pub fn verdict(&self, cause: &str) -> String {
        let id = format!("{}-ended-{}", self.name, cause.replace(' ', "-"));
        try_to_say(&Message::new(id)).unwrap_or_else(|| cause.to_owned())
    }
}

pub fn title(game: &str) -> String {
    say(Message::new(format!("{game}-title")))
}
