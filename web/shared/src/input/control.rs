use tightrope_games::Buttons;

/// An action button, and what it does in a game.
pub struct Control {
    pub button: Buttons,
    /// The id of its name.
    pub label: &'static str,
    /// Which of the button's keys to tell the player about, as a `KeyboardEvent.code`.
    pub key: &'static str,
}

impl Control {
    /// Its name on a gamepad.
    pub fn gamepad(&self) -> &'static str {
        match Buttons::ITEMS.iter().position(|item| *item == self.button) {
            Some(item) => ["X", "Y", "B", "RT"][item],
            None if self.button == Buttons::A => "A",
            None if self.button == Buttons::C => "Y",
            None => "B",
        }
    }

    /// Whether a touch screen shows a button for it. Items are tapped where the view draws them.
    pub fn has_pad(&self) -> bool {
        !Buttons::ITEMS.contains(&self.button)
    }
}
