use super::{control::Control, keys};
use crate::messages::Message;

/// What the player used last, so that hints can match it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Touch,
    Gamepad,
}

impl Device {
    /// The message `id`, which tells the player how to `steer`.
    pub fn steering(self, id: &str) -> Message {
        Message::new(id).with("steer", self.how_to_steer())
    }

    pub fn how_to_steer(self) -> Message {
        match (self == Self::Keyboard).then(keys::chosen_movement).flatten() {
            Some(keys) => Message::new("page-steer-chosen").with("keys", keys),
            None => Message::new(format!("page-steer-{}", self.name())),
        }
    }

    /// The message `id`, which tells the player how to `press` a control.
    pub fn pressing(self, id: &str, control: &Control) -> Message {
        let press = match self {
            Self::Keyboard => {
                Message::new("page-press").with("key", keys::name(control.button, control.key))
            }
            Self::Gamepad => Message::new("page-press").with("key", control.gamepad()),
            Self::Touch if control.has_pad() => {
                Message::new("page-tap").with("button", Message::new(control.label))
            }
            Self::Touch => Message::new("page-tap-icon")
                .with("icon", Message::new(format!("{}-icon", control.label))),
        };
        Message::new(id).with("press", press)
    }

    pub(crate) fn name(self) -> &'static str {
        ["keyboard", "touch", "gamepad"][self as usize]
    }
}
