//! Keyboard, mouse, touch and gamepad, in games and on pages.

mod card;
mod control;
mod device;
mod gamepad;
mod guard;
mod keyboard;
pub mod keys;
mod leftovers;
mod menus;
mod merged;
mod mouse;
mod stick;
mod touch;

use tightrope_games::Buttons;

use self::merged::Source;
pub use self::{
    control::Control,
    device::Device,
    guard::guard_pages,
    menus::drive_menus,
    merged::{Input, Pointer},
};

impl Input {
    /// Starts listening. The overlay's touch controls must be in the page.
    pub fn attach(up_key: Buttons, controls: &[Control]) -> Self {
        let input = Self::new(controls);
        keyboard::attach(&input, up_key);
        card::attach(&input);
        mouse::attach(&input);
        touch::attach(&input);
        input
    }

    /// Gamepads send no events, so call this once a frame.
    pub fn poll(&self) {
        self.hold(Source::Gamepad, gamepad::read(&gamepad::poll(), self.controls()));
    }
}
