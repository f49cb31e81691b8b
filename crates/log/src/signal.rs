//! Where readings of a player's body come from.

use crate::Setup;

/// A sensor that the page can listen to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignalSource<'a> {
    /// A Bluetooth heart-rate strap.
    Strap,
    /// The address of a WebSocket on the player's own computer.
    Relay(&'a str),
}

impl<'a> SignalSource<'a> {
    /// The director whose setting `source` this is.
    pub const DIRECTOR: &'static str = "signal";
    /// The name in results of the share of play that had readings.
    pub const SHARE: &'static str = "signal_share";
    /// The strap's name.
    pub const BLUETOOTH: &'static str = "bluetooth";
    /// What to write in place of a source that cannot be read.
    pub const CURE: &'static str =
        "use `bluetooth`, or a WebSocket on the player's computer, such as ws://127.0.0.1:8765";

    /// No other computer can be named.
    pub fn read(text: &'a str) -> Option<Self> {
        let port = text.strip_prefix("ws://127.0.0.1:").or(text.strip_prefix("ws://localhost:"));
        let is_port = |it: &str| !it.starts_with('+') && it.parse::<u16>().is_ok();
        (port.is_some_and(is_port).then_some(Self::Relay(text)))
            .or((text == Self::BLUETOOTH).then_some(Self::Strap))
    }

    /// The one that a session would listen to. A bot or a recording needs none.
    pub fn of(setup: &'a Setup) -> Option<Self> {
        let is_recorded = setup.settings.get("recording").is_some_and(|it| !it.is_null());
        let is_live = setup.director == Self::DIRECTOR && setup.bot.is_none() && !is_recorded;
        Self::read(setup.settings.get("source").filter(|_| is_live)?.as_str()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_port_of_this_computer_is_a_relay() {
        assert_eq!(
            SignalSource::read("ws://localhost:9"),
            Some(SignalSource::Relay("ws://localhost:9"))
        );
        for text in [
            "ws://a.example:1",
            "ws://127.0.0.1:1@a.example",
            "ws://localhost:1 *",
            "ws://localhost",
            "wss://127.0.0.1:1",
        ] {
            assert_eq!(SignalSource::read(text), None, "{text}");
        }
    }
}
