//! Keyboard, touch and gamepad, merged into the one pad that games read, and the pointer.

mod gamepad;
mod guard;
mod keyboard;
pub mod keys;
mod leftovers;
mod menus;
mod mouse;
mod touch;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use macroquad::math::IVec2;
use tightrope_games::Buttons;
use web_sys::PointerEvent;

pub use self::{guard::guard_pages, menus::drive_menus};
use crate::{dom, screen, views::Control};

/// What the player used last, so that hints can match it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Touch,
    Gamepad,
}

impl Device {
    /// How to tell the player to move.
    pub fn steering(self) -> &'static str {
        match self {
            Self::Keyboard => "Use the arrow keys",
            Self::Touch => "Drag anywhere",
            Self::Gamepad => "Use the stick",
        }
    }

    /// How to tell the player to press a control.
    pub fn pressing(self, control: &Control) -> String {
        match self {
            Self::Keyboard => format!("Press {}", keys::name(control)),
            Self::Gamepad => format!("Press {}", control.gamepad()),
            Self::Touch if control.has_pad() => format!("Tap {}", control.label),
            Self::Touch => format!("Tap the {}", control.label.to_ascii_lowercase()),
        }
    }

    fn name(self) -> &'static str {
        ["keyboard", "touch", "gamepad"][self as usize]
    }
}

/// Where the mouse is, or where a finger has just tapped. Lengths are in virtual pixels.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub at: IVec2,
    pub screen: IVec2,
    pub is_click: bool,
}

/// One thing that can hold buttons down.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Key(String),
    Finger(i32),
    Gamepad,
}

#[derive(Clone)]
pub struct Input(Rc<RefCell<State>>);

struct State {
    held: BTreeMap<Source, Buttons>,
    /// Pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Buttons,
    mouse: Option<Pointer>,
    click: Option<Pointer>,
    /// The game's action buttons. Any beyond A and B take over some of a gamepad's.
    controls: Buttons,
    device: Device,
    /// While a page is showing, keys belong to the page.
    listening: bool,
}

impl Input {
    /// Starts listening. The overlay's touch controls must be in the page.
    pub fn attach(up_key: Buttons, controls: &[Control]) -> Self {
        let device =
            if dom::matches_media("(pointer: coarse)") { Device::Touch } else { Device::Keyboard };
        dom::mark_body("device", device.name());
        let state = State {
            held: BTreeMap::new(),
            tapped: Buttons::NONE,
            mouse: None,
            click: None,
            controls: controls.iter().fold(Buttons::NONE, |all, control| all | control.button),
            device,
            listening: false,
        };
        let input = Self(Rc::new(RefCell::new(state)));
        keyboard::attach(&input, up_key);
        mouse::attach(&input);
        touch::attach(&input);
        input
    }

    /// Turns listening on or off. Either way everything is let go, as its release may go unheard.
    pub fn set_listening(&self, listening: bool) {
        let mut state = self.0.borrow_mut();
        state.held.clear();
        (state.mouse, state.click) = (None, None);
        (state.tapped, state.listening) = (Buttons::NONE, listening);
    }

    /// Gamepads send no events, so call this once a frame.
    pub fn poll(&self) {
        self.hold(Source::Gamepad, gamepad::read(&gamepad::poll(), self.controls()));
    }

    /// The buttons for one tick.
    pub fn take(&self) -> Buttons {
        let mut state = self.0.borrow_mut();
        let tapped = std::mem::take(&mut state.tapped);
        state.held.values().fold(tapped, |all, buttons| all | *buttons)
    }

    /// The click since the last tick if there was one, or else where the mouse is.
    pub fn take_pointer(&self) -> Option<Pointer> {
        let mut state = self.0.borrow_mut();
        state.click.take().or(state.mouse)
    }

    pub fn device(&self) -> Device {
        self.0.borrow().device
    }

    fn release_keys(&self) {
        self.0.borrow_mut().held.retain(|source, _| !matches!(source, Source::Key(_)));
    }

    fn is_listening(&self) -> bool {
        self.0.borrow().listening
    }

    fn controls(&self) -> Buttons {
        self.0.borrow().controls
    }

    fn point(&self, event: &PointerEvent, is_click: bool) {
        let (at, screen) = screen::locate(event.client_x(), event.client_y());
        let (pointer, mut state) = (Pointer { at, screen, is_click }, self.0.borrow_mut());
        match is_click {
            _ if !state.listening => {}
            true if event.pointer_type() == "mouse" => state.click(pointer, Device::Keyboard),
            true => state.click(pointer, Device::Touch),
            false => state.mouse = Some(pointer),
        }
    }

    fn hold(&self, source: Source, buttons: Buttons) {
        let mut state = self.0.borrow_mut();
        if buttons == Buttons::NONE || !state.listening {
            state.held.remove(&source);
            return;
        }
        let device = match source {
            Source::Key(_) => Device::Keyboard,
            Source::Finger(_) => Device::Touch,
            Source::Gamepad => Device::Gamepad,
        };
        state.use_device(device);
        state.mouse = None;
        let before = state.held.insert(source, buttons).unwrap_or_default();
        state.tapped = state.tapped | buttons.without(before);
    }
}

impl State {
    fn click(&mut self, pointer: Pointer, device: Device) {
        self.click = Some(pointer);
        self.use_device(device);
    }

    fn use_device(&mut self, device: Device) {
        if std::mem::replace(&mut self.device, device) != device {
            dom::mark_body("device", device.name());
        }
    }
}

/// The directions of a stick that is pushed to (`x`, `y`), where 1 is the edge of its dead zone.
fn tilt(x: f64, y: f64) -> Buttons {
    // Diagonals are narrower than the axes, so that a rough push still goes straight.
    let axis = |along: f64, across: f64, negative: Buttons, positive: Buttons| match along {
        _ if along.abs() < 1.0_f64.max(0.7 * across.abs()) => Buttons::NONE,
        ..0.0 => negative,
        _ => positive,
    };
    axis(x, y, Buttons::LEFT, Buttons::RIGHT) | axis(y, x, Buttons::UP, Buttons::DOWN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_a_dead_zone_and_narrow_diagonals() {
        assert_eq!(tilt(0.9, -0.9), Buttons::NONE);
        assert_eq!(tilt(3.0, -1.8), Buttons::RIGHT);
        assert_eq!(tilt(-2.0, 2.0), Buttons::LEFT | Buttons::DOWN);
    }
}
